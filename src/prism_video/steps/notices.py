"""What a reader must know about the guide itself."""

from collections.abc import Iterator, Sequence

from prism_video.evidence.lines import Evidence
from prism_video.evidence.plan import Plan
from prism_video.guide import Step
from prism_video.intervals import Interval
from prism_video.text.clock import clock
from prism_video.text.sentences import is_punctuated
from prism_video.types import Transcript
from prism_video.vision.frames import Frames

MISSING_END = 2.0  # seconds that may be absent from the end of a whole file
SPANS_NAMED = 10
UNCLEAR = "Unclear at "
_WEAK = "steps rest on weak evidence. Watch those parts before you act."


def notices_of(transcript: Transcript, frames: Frames, steps: Sequence[Step]) -> Iterator[str]:
    duration = frames.media.duration
    track, end = ("picture", frames.end) if frames.media.has_video else ("sound", transcript.sound_end)
    if end is not None and duration - end > MISSING_END:
        yield (
            f"The {track} stops at {clock(end)} of {clock(duration)}: the file may be cut short or damaged, "
            "and later steps may be missing."
        )
    if transcript.cues and transcript.cues[-1].start > duration + MISSING_END:
        yield (
            f"The subtitles run to {clock(transcript.cues[-1].end)}, past the end at {clock(duration)}. "
            "They may belong to another cut, so times and pictures may be wrong."
        )
    if transcript.gaps:
        yield f"The file has no sound at {_spans(transcript.gaps)}. If it is damaged, steps may be missing."
    if transcript.unclear:
        yield (
            f"A voice at {_spans(transcript.unclear)} could not be made out. "
            "It may be singing; if it is speech, the guide lacks it."
        )
    if steps and not is_punctuated(transcript.cues):
        yield "The narration has no punctuation, so PRISM has worked out where its sentences end."
    if not steps:
        yield "No step of a procedure was found."


def _spans(spans: Sequence[tuple[float, float]]) -> str:
    named = ", ".join(f"{clock(start)}–{clock(end)}" for start, end in spans[:SPANS_NAMED])
    return named + (f" and in {len(spans) - SPANS_NAMED} more places" if len(spans) > SPANS_NAMED else "")


def writing_notices(replaced: Sequence[float], unwritten: Sequence[Interval], whole: bool) -> Iterator[str]:
    """Where a writer's words were not used. `whole` says that none of them were."""
    if unwritten:
        yield (
            f"The writer gave no draft{'' if whole else f' of {_spans(unwritten)}'} that could be trusted, "
            "so the steps keep the video's own words. Its server may have filtered the request, "
            "or the model may be too weak."
        )
    if replaced:
        times = ", ".join(map(clock, replaced[:SPANS_NAMED])) + " and later" * (len(replaced) > SPANS_NAMED)
        yield f"At {times} the writer's wording failed the check, so the video's own words stand there."


def unread_notices(times: Sequence[float]) -> Iterator[str]:
    if times:
        yield (
            f"Text on screen could not be read, first at {clock(times[0])} and last at {clock(times[-1])}. "
            "It may be in a script that PRISM cannot read, and the guide lacks what it says."
        )


def secret_notices(times: Sequence[float]) -> Iterator[str]:
    if times:
        yield (
            f"A password or a key is hidden in this guide, first at {clock(min(times))}. "
            "The video still has it. To show it here too, summarize again with --keep-secrets."
        )


def unclear_notices(plan: Plan, evidence: Evidence) -> Iterator[str]:
    for note in plan.unclear:
        yield f"{UNCLEAR}{clock(evidence.cited(note.cites)[0].start)}: {note.text}"


def weak_notices(steps: Sequence[Step]) -> tuple[str, ...]:
    return (weak_warning(steps),) if 2 * sum(step.weak for step in steps) > len(steps) else ()


def weak_warning(steps: Sequence[Step]) -> str:
    return f"{sum(step.weak for step in steps)} of {len(steps)} {_WEAK}"


def recounted(notices: Sequence[str], steps: Sequence[Step]) -> tuple[str, ...]:
    """The notices, with the one that counts weak steps brought up to date."""
    now = weak_warning(steps) if any(step.weak for step in steps) else ""
    return tuple(filter(None, (now if notice.endswith(_WEAK) else notice for notice in notices)))
