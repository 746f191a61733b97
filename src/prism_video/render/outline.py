"""What every rendering of a guide shares: numbering, chapters, wording and links."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote

from prism_video.guide import WEAK_CONFIDENCE, Chapter, Finding, Guide, Span, Step
from prism_video.text.clock import clock

PictureUrl = Callable[[str], str | None]  # from a keyframe's path; None leaves the picture out

_STATUS_NAMES = {
    "seen": "Seen",
    "out_of_order": "Out of order",
    "missing": "Not seen",
    "cannot_tell": "Cannot tell",
}
WEAK_NOTE = "Weak evidence: check this step against the video."
NO_STEPS_NOTE = "No steps were found in this recording."
NOTICE = "Drafted from the recording by PRISM. Check it against the recording before you rely on it."


@dataclass(frozen=True)
class Section:
    chapter: Chapter | None
    steps: list[tuple[int, Step]]  # with their numbers, from 1


def status_name(finding: Finding) -> str:
    """A finding's status, with how far its evidence and its time can be trusted."""
    name = _STATUS_NAMES[finding.status]
    if finding.status == "cannot_tell":
        return name if finding.start is None else f"{name}, time estimated"
    weak = finding.status != "missing" and finding.confidence < WEAK_CONFIDENCE
    return f"{name}, weak evidence" if weak else name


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


def passages(text: str, cautions: Iterable[str]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is one of the cautions."""
    longest_first = sorted(filter(None, cautions), key=len, reverse=True)
    if not longest_first:
        return [(text, False)]
    pieces = re.split(f"({'|'.join(map(re.escape, longest_first))})", text)
    return [(piece, index % 2 == 1) for index, piece in enumerate(pieces) if piece]


def relative_url(path: str) -> str:
    """A link to a file, which no file name can turn into a link to another site or a script."""
    return quote(path.lstrip("/"), errors="replace")
