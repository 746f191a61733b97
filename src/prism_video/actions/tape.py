"""A screen recording as its changes, from which any moment can be rebuilt."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import cv2

from prism_video.actions.boxes import Box, differences, union
from prism_video.types import Frame, Image
from prism_video.vision.spool import Spool

WHOLE_EVERY = 40  # ticks, after which the whole picture is kept again
MOST_BOXES = 40


@dataclass(frozen=True)
class Tick:
    """A moment at which the screen changed."""

    time: float
    changes: tuple[Box, ...]
    patches: tuple[tuple[Box | None, int], ...]  # each with its place in the spool; None is the whole picture


class Tape:
    def __init__(self, frames: Iterable[Frame], spool: Spool) -> None:
        """`frames` are grey, and there is at least one."""
        self.ticks: list[Tick] = []
        self._spool, self.interval = spool, 1.0
        frames = iter(frames)
        last = next(frames)
        shown = last.image.copy()
        self.ticks.append(Tick(last.time, (), ((None, spool.add(shown)),)))
        for frame in frames:
            if frame.time > last.time:
                self.interval = min(self.interval, frame.time - last.time)
                if cv2.norm(frame.image, last.image, cv2.NORM_INF):  # most are exactly the same
                    self._record(frame, shown)
            last = frame
        self.height, self.width = shown.shape
        self.times = [tick.time for tick in self.ticks]
        self._cursor = 0, self._spool[0]
        self.frame = lru_cache(12)(self._frame)

    def at(self, time: float) -> int:
        """The tick that is on screen."""
        return max(0, bisect_right(self.times, time + 1e-6) - 1)

    def between(self, start: float, end: float) -> range:
        """The ticks after `start`, up to and with `end`."""
        return range(self.at(start) + 1, self.at(end) + 1)

    def played_to(self, index: int) -> Image:
        """The picture at a tick. The next call changes it, and is quick for a later tick."""
        done, picture = self._cursor
        whole = index - index % WHOLE_EVERY
        for tick in self.ticks[done + 1 if whole <= done <= index else whole : index + 1]:
            for box, place in tick.patches:
                (box.of(picture) if box else picture)[:] = self._spool[place]
        self._cursor = index, picture
        return picture

    def _frame(self, index: int) -> Image:
        return self.played_to(index).copy()

    def _record(self, frame: Frame, shown: Image) -> None:
        """Against what is kept, not the frame before, so that a slow fade adds up."""
        if not (changes := differences(frame.image, shown)):
            return
        parts: list[Box | None] = [
            box.grown(2) for box in (changes if len(changes) <= MOST_BOXES else [union(changes)])
        ]
        patches = []
        for box in parts if len(self.ticks) % WHOLE_EVERY else [None]:
            target, source = (box.of(shown), box.of(frame.image)) if box else (shown, frame.image)
            target[:] = source
            patches.append((box, self._spool.add(source)))
        self.ticks.append(Tick(frame.time, tuple(changes), tuple(patches)))
