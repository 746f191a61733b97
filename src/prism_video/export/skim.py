"""Which seconds of the video make its skim."""

from prism_video.guide import Guide, Kind, Step
from prism_video.intervals import Interval, gaps

CLIP_SECONDS = 3.0  # of a step in which nothing is said
SPEECH_MARGIN = 0.15  # recognized word times are rough
REMOVAL_MARGIN = 0.3


def skim_spans(guide: Guide) -> list[Interval]:
    """A few seconds of every step, which may overlap. Nothing is shown that the user blurred or took out."""
    hidden = [removal.interval for removal in guide.removed if removal.source == "screen"]
    hidden += [
        step.interval
        for step in guide.steps
        if any(mark.kind == "blur" for picture in step.pictures for mark in picture.marks)
    ]
    return [part for step in guide.steps for clip in _clips(step) for part in gaps(clip, hidden)]


def muted_spans(guide: Guide) -> list[Interval]:
    """Where the narrator says words that the user took out."""
    spoken = (removal for removal in guide.removed if removal.source == "speech")
    return [(removal.start - REMOVAL_MARGIN, removal.end + REMOVAL_MARGIN) for removal in spoken]


def _clips(step: Step) -> list[Interval]:
    """The words nearest the keyframe and every spoken warning, whole: a cut could lose a "not"."""
    moment = step.keyframe.time if step.keyframe else step.start
    speech = {
        quote: sentence.kind
        for sentence in step.sentences
        for quote in sentence.evidence
        if quote.source == "speech" and quote.start < step.end and quote.end > step.start
    }
    if not speech:
        start = max(step.start, min(moment - CLIP_SECONDS / 2, step.end - CLIP_SECONDS))
        return [(start, min(step.end, start + CLIP_SECONDS))]
    nearest = min(speech, key=lambda words: max(words.start - moment, moment - words.end))
    kept = [words for words, kind in speech.items() if words is nearest or kind is Kind.WARNING]
    return [(words.start - SPEECH_MARGIN, words.end + SPEECH_MARGIN) for words in kept]
