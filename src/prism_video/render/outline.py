"""What every rendering of a guide shares: numbering, chapters, wording and links."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote

from prism_video.guide import WEAK_CONFIDENCE, Chapter, Finding, Guide, Kind, Span, Step
from prism_video.guide.sentences import spaced
from prism_video.text.clock import clock

PictureUrl = Callable[[str], str | None]  # from a picture's shown path; None leaves the picture out

_STATUS_NAMES = {
    "seen": "Seen",
    "out_of_order": "Out of order",
    "missing": "Not seen",
    "cannot_tell": "Cannot tell",
}
_KIND_LABELS = {Kind.ACTION: "", Kind.WARNING: "Warning", Kind.TIP: "Tip", Kind.CHECK: "Check"}
WEAK_NOTE = "Weak evidence: check this step against the video."
NO_STEPS_NOTE = "No steps were found in this recording."
NOTICE = "Drafted from the recording by PRISM. Check it against the recording before you rely on it."


@dataclass(frozen=True)
class Section:
    chapter: Chapter | None
    steps: list[tuple[int, Step]]  # with their numbers, from 1


@dataclass(frozen=True)
class Paragraph:
    kind: Kind
    text: str

    @property
    def label(self) -> str:
        """The word that sets it apart, unless its writer has opened it with that word."""
        label = _KIND_LABELS[self.kind]
        return "" if self.text.casefold().startswith(f"{label.casefold()}:") else label


def status_name(finding: Finding) -> str:
    """A finding's status, with how far its evidence and its time can be trusted."""
    if finding.said_otherwise or finding.unseen_parts:
        return "Said otherwise" if finding.said_otherwise else "Seen only in part"
    name = _STATUS_NAMES[finding.status]
    if finding.status == "cannot_tell":
        return name if finding.start is None else f"{name}, time estimated"
    weak = finding.status != "missing" and finding.confidence < WEAK_CONFIDENCE
    return f"{name}, weak evidence" if weak else name


def finding_detail(finding: Finding) -> str:
    """What the video says instead, or what it lacks."""
    if finding.unseen_parts:
        return f"Not seen: {'; '.join(finding.unseen_parts)}."
    said = " ".join(quote.text for quote in finding.evidence).strip()
    return f"The video says: “{said}”" if finding.said_otherwise and said else ""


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
            found[-1] = Paragraph(sentence.kind, found[-1].text + space + sentence.text)
        elif sentence.text:
            found.append(Paragraph(sentence.kind, sentence.text))
    return found


def repeats_title(step: Step) -> bool:
    """Whether the title says all that the step does."""
    return step.text.rstrip(".。") == step.title and not step.cautions


def relative_url(path: str) -> str:
    """A link to a file, which no file name can turn into a link to another site or a script."""
    return quote(path.lstrip("/"), errors="replace")
