"""From one value a video to a mean with its interval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import bootstrap

RESAMPLES = 2000

Value = float | tuple[float, ...] | None  # None: this video could not be scored


@dataclass(frozen=True)
class Estimate:
    mean: float | None
    low: float | None  # a 95% interval, from resampling videos
    high: float | None
    scored: int
    missing: int
    absent_as_zero: float | None  # the mean if every annotated video with no result scores zero


@dataclass(frozen=True)
class Column:
    """One measure, for each video in turn."""

    values: Sequence[Value]
    combine: Callable[..., float] = float  # turns the means of a value's parts into the measure
    scale: float = 100
    is_quality: bool = True  # false for costs, faults and baselines, where zero is no penalty

    def per_video(self) -> list[float | None]:
        return [None if value is None else self._measure(*np.atleast_1d(value)) for value in self.values]

    def estimate(self, absent: int = 0) -> Estimate:
        """`absent` counts the annotated videos that have no result."""
        known = [np.atleast_1d(value) for value in self.values if value is not None]
        missing = len(self.values) - len(known) + absent
        if not known:
            return Estimate(None, None, None, 0, missing, None)
        parts = tuple(np.array(known, dtype=float).T)
        mean, low, high = self._measure(*parts), None, None
        if len(known) > 1:
            resampled = bootstrap(
                parts,
                self._measure,
                paired=True,
                vectorized=False,
                n_resamples=RESAMPLES,
                batch=100,
                method="percentile",
                rng=0,
            )
            low, high = map(float, resampled.confidence_interval)
        diluted = mean * len(known) / (len(known) + absent) if self.is_quality else None
        return Estimate(mean, low, high, len(known), missing, diluted)

    def _measure(self, *parts: Sequence[float]) -> float:
        return self.scale * self.combine(*(float(np.mean(part)) for part in parts))


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
