"""What every rendering of a guide shares: numbering, chapters, wording and links."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote

from prism_video.guide import WEAK_CONFIDENCE, Chapter, Finding, Guide, Kind, Phrase, Span, Step
from prism_video.guide.sentences import spaced
from prism_video.text.clock import clock

PictureUrl = Callable[[str], str | None]  # from a picture's shown path; None leaves the picture out

_STATUS_NAMES = {
    "seen": Phrase.SEEN,
    "out_of_order": Phrase.OUT_OF_ORDER,
    "missing": Phrase.MISSING,
    "cannot_tell": Phrase.CANNOT_TELL,
}
_KIND_LABELS = {Kind.WARNING: Phrase.WARNING, Kind.TIP: Phrase.TIP, Kind.CHECK: Phrase.CHECK}


@dataclass(frozen=True)
class Section:
    chapter: Chapter | None
    steps: list[tuple[int, Step]]  # with their numbers, from 1


@dataclass(frozen=True)
class Paragraph:
    kind: Kind
    runs: tuple[tuple[str, str], ...]  # its text in pieces, each with its style

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.runs)

    def label(self, guide: Guide) -> str:
        """The word that sets it apart, unless its writer has opened it with that word."""
        label = guide.say(_KIND_LABELS[self.kind]) if self.kind in _KIND_LABELS else ""
        return "" if self.text.casefold().startswith(f"{label.casefold()}:") else label


def status_name(finding: Finding, guide: Guide) -> str:
    """A finding's status, with how far its evidence and its time can be trusted."""
    if finding.said_otherwise or finding.unseen_parts:
        return guide.say(Phrase.SAID_OTHERWISE if finding.said_otherwise else Phrase.IN_PART)
    name = guide.say(_STATUS_NAMES[finding.status])
    if finding.status == "cannot_tell":
        return name if finding.start is None else f"{name}, {guide.say(Phrase.ESTIMATED)}"
    weak = finding.status != "missing" and finding.confidence < WEAK_CONFIDENCE
    return f"{name}, {guide.say(Phrase.WEAK_FINDING)}" if weak else name


def finding_detail(finding: Finding, guide: Guide) -> str:
    """What the video says instead, or what it lacks."""
    if finding.unseen_parts:
        return f"{guide.say(Phrase.MISSING)}: {'; '.join(finding.unseen_parts)}."
    said = " ".join(quote.text for quote in finding.evidence).strip()
    return f"{guide.say(Phrase.VIDEO_SAYS)}: “{said}”" if finding.said_otherwise and said else ""


def weak_note(step: Step, guide: Guide) -> str:
    return guide.say(Phrase.SEEN_ONLY if step.seen_only else Phrase.WEAK) if step.weak else ""


def step_count(guide: Guide) -> str:
    """We know no other language's plurals."""
    count = len(guide.steps)
    return f"{guide.say(Phrase.STEPS)}: {count}" if guide.phrases else counted(count, "step")


def step_name(number: int, guide: Guide) -> str:
    return f"{guide.say(Phrase.STEP) if guide.phrases else 'step'} {number}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def time_span(span: Span) -> str:
    return f"{clock(span.start)}–{clock(span.end)}"


def sections(guide: Guide) -> list[Section]:
    """Every step once, in order, under the last chapter that starts at or before it."""
    chapters = sorted(guide.chapters, key=lambda chapter: chapter.start)
    starts = [chapter.start for chapter in chapters]
    runs = groupby(enumerate(guide.steps, 1), lambda item: max(0, bisect_right(starts, item[1].start) - 1))
    return [Section(chapters[index] if chapters else None, list(steps)) for index, steps in runs]


def numbered_cautions(guide: Guide) -> dict[str, list[int]]:
    """Each warning with the numbers of the steps that give it."""
    numbers: dict[str, list[int]] = {}
    for number, step in enumerate(guide.steps, 1):
        for caution in dict.fromkeys(step.cautions):
            numbers.setdefault(caution, []).append(number)
    return numbers


def paragraphs(step: Step) -> list[Paragraph]:
    """A step's sentences in order. Actions run on, and each other kind is set apart."""
    found: list[Paragraph] = []
    for space, sentence in spaced(step.sentences):
        if found and found[-1].kind is sentence.kind:
            found[-1] = Paragraph(sentence.kind, (*found[-1].runs, (space, ""), *sentence.runs()))
        elif sentence.text:
            found.append(Paragraph(sentence.kind, tuple(sentence.runs())))
    return found


def repeats_title(step: Step) -> bool:
    """Whether the title says all that the step does."""
    return step.text.rstrip(".。") == step.title and not step.cautions


def relative_url(path: str) -> str:
    """A link to a file, which no file name can turn into a link to another site or a script."""
    return quote(path.lstrip("/"), errors="replace")
