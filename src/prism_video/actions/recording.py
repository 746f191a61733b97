"""A screen recording, with the pointer and all that moves by itself told apart from the other changes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from prism_video.actions.boxes import Box, Point, apart, blocks, differences
from prism_video.actions.ink import line_height
from prism_video.actions.live import without_live
from prism_video.actions.pointer import follow
from prism_video.actions.tape import WHOLE_EVERY, Tape
from prism_video.types import Image

SHORTEST_REST = 0.17  # seconds
SETTLING = 0.25  # seconds without a change, after which the screen has settled
BLINK = 0.4  # seconds, about, between those of a caret
LONGEST_BURST = 1.5  # seconds
LONGEST_LOOK = 30.0  # seconds back for which a menu can have been open
TALL = 4.6  # lines; a change this tall is a window, a menu or a page


@dataclass(frozen=True)
class Rest:
    """A time in which the pointer stands still."""

    point: Point
    start: float
    end: float


class Recording:
    def __init__(self, tape: Tape) -> None:
        self.tape = tape
        wholes = range(0, len(tape.ticks), WHOLE_EVERY)
        # The height of a line of text, by which all sizes go.
        self.unit = line_height(tape.played_to(tick) for tick in wholes[:: 1 + len(wholes) // 6])
        caused = without_live(tape, self.unit)
        self.track = follow(tape, caused)
        self.changes = [
            [box for box in boxes if not self._is_pointer(box, tick)] for tick, boxes in enumerate(caused)
        ]
        # The same without a caret's blinks, and with the parts of one window or menu joined.
        self.blocks = [
            blocks([box for box in boxes if not self._is_caret(box, index)], self.unit)
            for index, boxes in enumerate(self.changes)
        ]

    def rests(self) -> Iterator[Rest]:
        since, point, times = 0.0, None, self.tape.times
        for tick, seen in enumerate(self.track):
            moved = apart(point, seen.point) if point and seen else math.inf
            # Where a change gives it another shape, its tip seems to jump.
            jumps = (
                self.blocks[tick]
                and times[tick] - since >= SHORTEST_REST
                and self.track[tick + 1 : tick + 2] == [seen]
            )
            if moved <= (1.5 if jumps else 0.6) * self.unit:
                point = seen.point if seen and jumps else point
                continue
            if point and times[tick] - since >= SHORTEST_REST:
                yield Rest(point, since, times[tick])
            since, point = times[tick], seen.point if seen else None
        if point:
            yield Rest(point, since, times[-1] + 1)

    def bursts(self, start: float, end: float) -> Iterator[range]:
        """The runs of ticks at which things change, that begin in this time."""
        times, reached = self.tape.times, 0
        for first in self.tape.between(start, end):
            if first >= reached and self.blocks[first]:
                reached = first + 1
                for later in self.tape.between(
                    times[first], min(times[first] + LONGEST_BURST, end + SETTLING)
                ):
                    if self.blocks[later] and times[later] - times[reached - 1] <= SETTLING:
                        reached = later + 1
                yield range(first, reached)

    def pair(self, one: int, other: int, region: Box) -> tuple[Image, Image]:
        """A region at two ticks, made alike wherever the pointer is."""
        first, second = (region.of(self.tape.frame(tick)).copy() for tick in (one, other))
        for seen in filter(None, (self.track[one], self.track[other])):
            place = seen.box.grown(4).moved(Box(-region.left, -region.top, 0, 0))
            place = Box(*(max(0, edge) for edge in place))
            place.of(second)[:] = place.of(first)
        return first, second

    def difference(self, one: int, other: int, region: Box) -> list[Box]:
        return [box.moved(region) for box in differences(*self.pair(one, other, region), self.unit / 2)]

    def birth(self, point: Point, tick: int) -> tuple[int, Box] | None:
        """When the window or the menu came that is at this point, and where it is."""
        for earlier in range(tick, max(0, self.tape.at(self.tape.times[tick] - LONGEST_LOOK)), -1):
            for box in self.blocks[earlier]:
                if (
                    not box.distance(point)
                    and box.height >= self._least_height(box, earlier)
                    and box.width >= 3 * self.unit
                ):
                    return earlier, box
        return None

    def _least_height(self, box: Box, tick: int) -> float:
        """Of a new window or menu. A highlight that follows the pointer changes a few rows too."""
        before, now = self.track[tick - 1], self.track[tick]
        if not now or not box.left <= now.point[0] <= box.right:
            return TALL / 2 * self.unit
        lately = self.tape.times[tick] - self.tape.times[tick - 1] < 0.15
        earlier = self.track[max(0, tick - 2)] if lately else before
        if not earlier or apart(earlier.point, now.point) > self.unit / 2:
            return 2 * TALL * self.unit
        return (
            TALL / 2 if box.distance(now.point) or now.point[1] - box.top < self.unit else TALL
        ) * self.unit

    def _is_caret(self, box: Box, index: int) -> bool:
        if box.height > 2 * self.unit or box.width > self.unit:
            return False
        if box.width <= 4:
            return True
        time = self.tape.times[index]
        blinks = {
            round(self.tape.times[tick] / BLINK)
            for tick in self.tape.between(time - 2, time + 2)
            if any(box.inside(other.grown(1)) and other.inside(box.grown(1)) for other in self.changes[tick])
        }
        return len(blinks) >= 3

    def _is_pointer(self, box: Box, index: int) -> bool:
        before, now = self.track[index - 1], self.track[index]
        if before == now:
            return bool(now and box.inside(now.box.grown(3)) and 2 * box.area > now.box.area)  # it was hidden
        places = [seen.box.grown(4) for seen in (before, now) if seen]
        return any(box.inside(place) for place in places) or (
            len(places) == 2
            and box.area <= 1.5 * sum(place.area for place in places)
            and all(map(box.overlap, places))
        )
