"""Typing is text that grows in place. This finds where, and how it stands in the end."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

import cv2
import numpy as np

from prism_video.actions.boxes import Box, strong_change
from prism_video.actions.ink import gaps_in, ink_of
from prism_video.actions.recording import Recording
from prism_video.types import Image

LONGEST_PAUSE = 8.0  # seconds between two keys
TALLEST = 3.0  # lines


@dataclass
class Run:
    """Changes along one line, one for each tick."""

    ticks: list[int]
    changes: list[Box]

    @property
    def box(self) -> Box:
        top, bottom = (
            median_low(edges) for edges in zip(*((one.top, one.bottom) for one in self.changes), strict=True)
        )
        return Box(min(one.left for one in self.changes), top, self.changes[-1].right, bottom)

    @property
    def growths(self) -> int:
        return sum(later.right > earlier.right for earlier, later in pairwise(self.changes))

    def times(self, recording: Recording) -> tuple[float, float]:
        """Its first change may be the caret's coming, long before the first key."""
        first, second, last = (
            recording.tape.times[self.ticks[at]] for at in (0, min(1, len(self.ticks) - 1), -1)
        )
        return second if second - first > 1 else first, last


def find_runs(recording: Recording) -> list[Run]:
    unit, times = recording.unit, recording.tape.times
    runs: list[Run] = []
    growing: list[Run] = []
    for tick, changes in enumerate(recording.changes):
        tall = [box for box in recording.blocks[tick] if box.height > TALLEST * unit and box.width > 2 * unit]
        growing = [
            run
            for run in growing
            if times[tick] - times[run.ticks[-1]]
            <= (LONGEST_PAUSE if _front(run, unit) == run.changes[-1] else 0.6)
            and not any(box.overlap(run.changes[-1]) for box in tall)
        ]
        for box in sorted(box for box in changes if 0.2 * unit <= box.height <= TALLEST * unit):
            continued = (run for run in growing if _continues(_front(run, unit), box, unit))
            run = max(continued, key=lambda run: len(run.ticks), default=None)
            if any(box.inside(other) for other in tall):
                continue
            if run is None:
                runs.append(Run([tick], [box]))
                growing.append(runs[-1])
            elif tick == run.ticks[-1]:
                run.changes[-1] = run.changes[-1]._replace(right=max(box.right, run.changes[-1].right))
            elif abs(box.right - _front(run, unit).right) > unit / 6:
                run.changes[-1] = _front(run, unit)
                run.ticks.append(tick)
                run.changes.append(box)
    return runs


def _front(run: Run, unit: float) -> Box:
    """A wide first change may be old text that the first key has replaced."""
    last = run.changes[-1]
    replaced = len(run.ticks) == 1 and last.width > 4 * unit
    return last._replace(right=round(last.left + unit / 2)) if replaced else last


def _continues(last: Box, box: Box, unit: float) -> bool:
    level = min(last.bottom, box.bottom) - max(last.top, box.top) >= 0.6 * min(last.height, box.height)
    return (
        level
        and box.width <= 8 * unit
        and box.left <= last.right + 1.3 * unit
        and box.right >= last.right - 3 * unit
    )


def is_new(run: Run, recording: Recording) -> bool:
    """Text that a pointer passes over, or that compression stirs, was there before."""
    box, first = run.box, run.ticks[0] - 1
    if len(run.ticks) > 2:  # its first change may be the coming of the whole page
        box, first = box._replace(left=min(run.changes[0].right, box.right)), run.ticks[0]
    was, now = (box.of(recording.tape.frame(tick)) for tick in (max(0, first), run.ticks[-1]))
    return bool(strong_change(was, now) >= 0.5 * ink_of(now).sum())


def finished(run: Run, recording: Recording) -> tuple[Image, Box]:
    """The text as it stands a moment later, if it still does: by then its last letter has surely come."""
    tape, unit, last = recording.tape, recording.unit, run.ticks[-1]
    typed = run.box.grown(1, 2 + max(0, unit - run.box.height) / 2)
    known = typed._replace(right=max(typed.left + round(unit / 2), typed.right - round(unit))).of(
        tape.frame(last)
    )
    best: tuple[int, Box] | None = None
    for tick in (
        tick for tick in tape.between(tape.times[last], tape.times[last] + 2) if recording.blocks[tick]
    ):
        picture = tape.played_to(tick)
        column = Box(typed.left, 0, typed.left + known.shape[1], typed.bottom).of(picture)
        errors = cv2.matchTemplate(column, known, cv2.TM_SQDIFF)[:, 0] / (
            known.size * max(float(known.var()), 1)
        )
        if not len(rows := np.flatnonzero(errors < 0.2)):
            break
        top = int(min(rows[rows >= rows[-1] - 3], key=errors.__getitem__))
        box = _whole(picture, typed._replace(top=top, bottom=top + typed.height), unit)
        best = (tick, box) if not best or box.right > best[1].right + unit / 3 else best
        if top < typed.top - 2:  # a terminal has scrolled
            break
    tick, box = best or (last, _whole(tape.frame(last), typed, unit))
    return tape.frame(tick), box


def _whole(picture: Image, box: Box, unit: float) -> Box:
    """Up to the next wide gap."""
    ink = ink_of(box._replace(right=box.right + round(3 * unit)).of(picture))
    starts, widths = gaps_in(ink)
    ends = [
        *starts[(starts >= box.width - 1.2 * unit) & (widths > unit)],
        *np.flatnonzero(ink.any(axis=0))[-1:] + 1,
    ]
    return _without_caret(picture, box._replace(right=box.left + int(min(ends, default=box.width)) + 1))


def _without_caret(picture: Image, box: Box) -> Box:
    """A bar or a block at the end that is taller than any letter."""
    heights = ink_of(box.of(picture)).sum(axis=0)
    columns = np.flatnonzero(heights)
    if not len(columns):
        return box._replace(right=box.left)
    solid = np.flatnonzero(heights >= 0.85 * (box.height - 4))
    solid = solid[solid > columns[-1] - 0.7 * box.height]
    return box._replace(right=box.left + max(0, int(solid[0] - 1 if len(solid) else columns[-1] + 2)))
