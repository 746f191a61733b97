"""Put the transcript into the paper's steps, with no trained reader."""

from collections.abc import Iterator, Sequence, Set

from prism_video.evidence.lines import Evidence, Line, Reason
from prism_video.evidence.plan import Plan, PlannedSentence, PlannedStep
from prism_video.guide import Kind, Quote, Step
from prism_video.text.english import FUNCTION_WORDS, bare
from prism_video.text.facts import quantities
from prism_video.text.negation import prohibits
from prism_video.text.sentences import as_sentence, ends_sentence, is_punctuated, join_words, timed_words
from prism_video.text.stems import content_stems
from prism_video.text.titles import short_title
from prism_video.text.verbs import known_base
from prism_video.types import Cue

QUOTED_CONFIDENCE = 0.6
SHORTEST_STEP = 3.0  # seconds


def is_relevant(sentence: str, seen: Set[str]) -> bool:
    """Whether it gives a measure, warns, opens with an action, or has a stem of what the pictures show."""
    measures = any(quantity.unit for quantity in quantities(sentence))
    return (
        measures
        or prohibits(sentence)
        or _opens_with_action(sentence)
        or bool(content_stems(sentence) & seen)
    )


def plan_narrated(windows: Sequence[Step], cues: Sequence[Cue]) -> tuple[Evidence, Plan]:
    """A step for each told action. A window's description joins the first during it, or stands alone."""
    seen = content_stems(" ".join(window.text for window in windows))
    lines = [
        Line(
            quote=quote,
            warns=prohibits(quote.text),
            left_out=None if is_relevant(quote.text, seen) else Reason.CHATTER,
        )
        for quote in _sentences(cues)
    ]
    groups: list[list[PlannedSentence]] = []
    starts: list[float] = []
    for number, line in enumerate(lines):
        if not line.left_out:
            acts = _opens_with_action(line.meant) and not line.warns
            if not groups or (acts and line.start - starts[-1] >= SHORTEST_STEP):
                groups.append([])
                starts.append(line.start)
            kind = Kind.WARNING if line.warns else Kind.ACTION
            groups[-1].append(PlannedSentence(as_sentence(line.meant), kind, (number,), QUOTED_CONFIDENCE))
    alone = []
    for window in windows:
        lines.append(
            Line(
                quote=Quote(
                    source="vision",
                    start=window.start,
                    end=window.end,
                    text=window.text,
                    score=window.confidence,
                )
            )
        )
        during = [
            group
            for group in groups
            if lines[group[0].cites[0]].start < window.end
            and window.start < max(lines[one.cites[0]].end for one in group if one.kind is not Kind.TIP)
        ]
        described = PlannedSentence(
            window.text, Kind.TIP if during else Kind.ACTION, (len(lines) - 1,), window.confidence
        )
        if during:
            during[0].append(described)
        else:
            alone.append(PlannedStep(window.title, (described,)))
    steps = [PlannedStep(short_title(group[0].text), tuple(group)) for group in groups] + alone
    return Evidence(tuple(lines)), Plan(tuple(sorted(steps, key=lambda step: lines[step.cites[0]].start)))


def _opens_with_action(sentence: str) -> bool:
    """Whether its first word that is no grammar is a verb in its base form."""
    words = (bare(word) for word in sentence.split())
    first = next((word for word in words if word not in FUNCTION_WORDS and word not in ("want", "need")), "")
    return bool(first) and first != "please" and known_base(first) == first


def _sentences(cues: Sequence[Cue]) -> Iterator[Quote]:
    """Captions without punctuation count as a sentence each."""
    words, run = timed_words(cues) if is_punctuated(cues) or " " not in cues[0].text else list(cues), []
    for word, following in zip(words, [*words[1:], None], strict=True):
        run.append(word)
        if not following or " " in word.text or ends_sentence(word.text, following.text):
            text = join_words([one.text for one in run])
            yield Quote(
                source="speech",
                start=round(run[0].start, 2),
                end=round(word.end, 2),
                text=text,
                score=QUOTED_CONFIDENCE,
            )
            run = []
