"""The places on a screen that change by themselves: a clock, a webcam's inset, a playing video."""

import numpy as np

from prism_video.actions.boxes import Box
from prism_video.actions.tape import Tape

GRID = 16  # pixels
REACH = 3  # cells around a change that count as its place
SECONDS = 8  # for which a place must keep changing
BUSY = 3  # changes in a second


def without_live(tape: Tape, unit: float) -> list[list[Box]]:
    """Each tick's changes, but for those."""
    changes = [tick.changes for tick in tape.ticks]
    shape = int(tape.times[-1]) + 1, tape.height // GRID + 1, tape.width // GRID + 1
    ticking, counts = np.zeros(shape, bool), np.zeros(shape, np.uint8)
    for time, boxes in zip(tape.times, changes, strict=True):
        moving = np.zeros(shape[1:], np.uint8)
        for box in boxes:
            if box.height > 2.6 * unit:
                _cells(box).grown(REACH).of(moving)[:] = 1
            elif box.width > unit / 3:  # a caret is none, and typing moves on
                _cells(box).of(moving)[:] = 1
                _cells(box).of(ticking[int(time)])[:] = True
        counts[int(time)] += moving
    live = np.zeros(shape, bool)
    for start in range(shape[0] - SECONDS + 1):
        run = slice(start, start + SECONDS)
        live[run] |= ticking[run].all(axis=0)
        live[max(0, start - SECONDS) : run.stop + SECONDS] |= (counts[run] >= BUSY).mean(axis=0) >= 0.85
    return [
        [box for box in boxes if _cells(box).of(live[int(time)]).mean() < 0.6]
        for time, boxes in zip(tape.times, changes, strict=True)
    ]


def _cells(box: Box) -> Box:
    return Box(box.left // GRID, box.top // GRID, (box.right - 1) // GRID + 1, (box.bottom - 1) // GRID + 1)
