"""The evidence as a writer is shown it, in chapters that each fit one request."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from prism_video.evidence.check import is_essential
from prism_video.evidence.lines import Evidence, Line, Reason, Still
from prism_video.evidence.plan import Plan
from prism_video.evidence.remarks import Deed
from prism_video.text.clock import clock

EARLIER_LINES = 2  # of the chapter before, which tell what its first "it" means
FEWEST_FULL = 0.5  # how full a chapter must be before it may end at the start of a step

_SHOWN_ANYWAY = (None, Reason.CARD, Reason.NOTHING_NEW)  # of the text on screen
_SOURCES = {"speech": "", "screen": "on screen: ", "vision": "a guess from a picture: "}


@dataclass(frozen=True)
class Brief:
    """The writer knows a line by its place here, from 1."""

    numbers: tuple[int, ...]  # in the evidence, in order of time
    earlier: str = ""
    part: tuple[int, int] = (1, 1)  # which of how many

    def numbered(self, places: Iterable[int]) -> tuple[int, ...]:
        known = sorted({place for place in places if 0 < place <= len(self.numbers)})
        return tuple(self.numbers[place - 1] for place in known)

    def places(self, numbers: Iterable[int]) -> list[int]:
        return [self.numbers.index(number) + 1 for number in numbers]

    def stills(self, evidence: Evidence) -> list[Still]:
        return [line for line in evidence.cited(self.numbers) if isinstance(line, Still)]

    def without(self, stills: Sequence[Still], evidence: Evidence) -> "Brief":
        return replace(self, numbers=tuple(at for at in self.numbers if evidence.lines[at] not in stills))

    def listing(self, evidence: Evidence) -> str:
        stills = self.stills(evidence)
        rows = [
            row_of(place, line, stills.index(line) + 1 if isinstance(line, Still) else 0)
            for place, line in enumerate(evidence.cited(self.numbers), 1)
        ]
        return "\n".join([f"(Told earlier: {self.earlier})"] * bool(self.earlier) + rows)


def row_of(place: int, line: Line, picture: int = 0) -> str:
    source = "done on screen: " if isinstance(line, Deed) else _SOURCES[line.quote.source]
    words = f"picture {picture}" if isinstance(line, Still) else source + line.meant
    return f"{place}{'!' * is_essential(line)} {clock(line.start)} {' '.join(words.split())}"


def make_briefs(evidence: Evidence, plan: Plan, room: int, cost: Callable[[Line], int]) -> list[Brief]:
    """Chapters of like size, each costing at most `room`. They part where the steps of `plan` do."""
    numbers = sorted(
        (number for number, line in enumerate(evidence.lines) if _is_shown(line)),
        key=lambda number: evidence.lines[number].start,
    )
    chapters = list(_chapters(numbers, evidence, plan, room, cost))
    briefs = []
    for part, (before, chapter) in enumerate(zip([[], *chapters], chapters, strict=False), 1):
        said = [line.meant for line in evidence.cited(tuple(before)) if line.quote.source == "speech"]
        briefs.append(Brief(tuple(chapter), " ".join(said[-EARLIER_LINES:])[-200:], (part, len(chapters))))
    return briefs


def _is_shown(line: Line) -> bool:
    """All speech is, as the writer judges it anew. The check itself adds what is disputed."""
    if line.quote.source == "speech":
        return not line.disputes
    return line.left_out in _SHOWN_ANYWAY and not line.disputes


def _chapters(
    numbers: Sequence[int], evidence: Evidence, plan: Plan, room: int, cost: Callable[[Line], int]
) -> Iterator[list[int]]:
    costs = [cost(evidence.lines[number]) for number in numbers]
    places = {number: place for place, number in enumerate(numbers)}
    inside: set[int] = set()  # the places before which a cut would part a step
    for step in plan.steps:
        if own := [places[number] for number in step.cites if number in places]:
            inside.update(range(min(own) + 1, max(own) + 1))
    start = 0
    while start < len(numbers):
        left = sum(costs[start:])
        even = left / math.ceil(left / room)
        spent, ends = 0, dict[int, tuple[bool, float]]()
        for end in range(start + 1, len(numbers) + 1):
            if (spent := spent + costs[end - 1]) > room and ends:
                break
            ends[end] = (end not in inside and spent >= FEWEST_FULL * even, -abs(spent - even))
        end = max(ends, key=ends.__getitem__)
        yield list(numbers[start:end])
        start = end
