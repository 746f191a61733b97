"""Estimate when each phase of a long procedure happens, from its usual length and from the pictures."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from prism_video.domains import Item
from prism_video.guide import Span
from prism_video.types import Floats

BINS = 200  # no fewer than a checklist's items
PICTURE_WEIGHT = 7.0  # against the squared log ratio of each phase's length to its usual share
MIN_SHARE_OF_USUAL = 0.2  # a shorter video is an excerpt, of which usual lengths say nothing
MIN_MARGIN = 0.7  # of the phases in a typical frame; below it, this is another kind of video


def estimate_phases(items: Sequence[Item], times: Floats, margins: Floats, duration: float) -> list[Span]:
    """A span for every item, together covering the video, or none.

    `margins` is frames × items, counted from the average generic description.
    """
    usual = np.array([60 * (item.minutes or 0) for item in items])
    if not usual.all() or duration < MIN_SHARE_OF_USUAL * usual.sum():
        return []
    if np.median(margins.mean(axis=1)) < MIN_MARGIN:
        return []
    # Some frames suit every description and some descriptions every frame; what is left tells phases apart.
    scores = margins - margins.mean(axis=1, keepdims=True)
    scores -= scores.mean(axis=0)
    scores /= max(float(scores.std()), 1e-6)
    nearest = np.searchsorted((times[:-1] + times[1:]) / 2, (np.arange(BINS) + 0.5) * duration / BINS)
    gains, shares = PICTURE_WEIGHT * scores[nearest] / BINS, usual / usual.sum()

    order = list(range(len(items)))
    best, edges = _align(gains, shares, order)
    for place in (place for place in order[1:] if items[place].anytime):
        swapped = [*order[: place - 1], order[place], order[place - 1], *order[place + 1 :]]
        total, moved = _align(gains, shares, swapped)
        if total > best:
            best, edges, order = total, moved, swapped
    seconds = [min(round(edge * duration / BINS, 2), duration) for edge in edges]
    return [Span(start=seconds[place], end=seconds[place + 1]) for place in np.argsort(order)]


def _align(gains: Floats, shares: NDArray[np.float64], order: list[int]) -> tuple[float, list[int]]:
    """The best score, and its edges in bins, for the phases in this order."""
    sums = np.pad(gains.cumsum(axis=0), ((1, 0), (0, 0)))
    lengths = np.arange(BINS + 1) - np.arange(BINS + 1)[:, None]  # start × stop
    log_shares = np.log(lengths.clip(1) / BINS)
    best = np.where(np.arange(BINS + 1) == 0, 0, -np.inf)
    starts = []
    for phase in order:
        fit = sums[:, phase] - sums[:, phase, None] - (log_shares - np.log(shares[phase])) ** 2
        totals = np.where(lengths > 0, best[:, None] + fit, -np.inf)
        starts.append(totals.argmax(axis=0))
        best = totals.max(axis=0)
    edges = [BINS]
    for start in reversed(starts):
        edges.append(int(start[edges[-1]]))
    return float(best[BINS]), edges[::-1]
