"""Step boundaries: an order-preserving alignment of labels to time, with a "nothing happening" state.

A step is pinned to the time of its own evidence. So the best path through all steps falls apart into one
small problem per gap: when the step before ends, and when the next begins.
"""

from collections.abc import Callable, Sequence

import numpy as np

from prism_video.intervals import Interval
from prism_video.types import Floats

TICK = 0.25  # seconds
LINGER = 12.0  # seconds that an action goes on after it is told, at an ordinary pace
LEAD = 1.0  # and that it may start before
PRIOR = 0.5  # the weight of those habits, where the picture's word counts from -1 to 1

Fit = Callable[[int, Floats], Floats]  # how well the picture at each time shows a step; 0 without a picture


def align(
    evidence: Sequence[Interval], stops: Sequence[float], duration: float, pace: float, fit: Fit
) -> list[Interval]:
    """One span per step, in order and not overlapping. No step is stretched over a time in `stops`."""
    starts = np.maximum.accumulate([min(start, duration) for start, _ in evidence]).tolist()
    ends = [
        max(start, min(end, limit))
        for start, (_, end), limit in zip(starts, evidence, [*starts[1:], duration], strict=False)
    ]
    for index in range(len(evidence)):
        last = index + 1 == len(evidence)
        begin, limit = ends[index], duration if last else starts[index + 1]
        times = np.arange(begin + TICK / 2, limit, TICK, dtype=np.float32)
        stop = min((time for time in stops if time >= begin - TICK), default=duration)
        staying = (
            np.where(times - begin < LINGER * pace, PRIOR, -PRIOR) + fit(index, times) - 1e3 * (times > stop)
        )
        coming = np.full(len(times), -1.0)
        if not last:
            coming = np.where(limit - times < LEAD * pace, 2 * PRIOR, -2 * PRIOR) + fit(index + 1, times)
        leave, enter = _best_split(staying, coming)
        ends[index] = min(begin + leave * TICK, limit)
        if not last and enter < len(times):
            starts[index + 1] = begin + enter * TICK
    return list(zip(starts, ends, strict=True))


def _best_split(staying: Floats, coming: Floats) -> tuple[int, int]:
    """The a ≤ b that maximise staying[:a] + coming[b:]; between them nothing is happening."""
    heads = np.concatenate([[0], np.cumsum(staying)])
    tails = np.concatenate([np.cumsum(coming[::-1])[::-1], [0]])
    enter = int((np.maximum.accumulate(heads) + tails).argmax())
    return int(heads[: enter + 1].argmax()), enter
