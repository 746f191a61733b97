"""Arithmetic on stretches of time."""

from collections.abc import Iterable

Interval = tuple[float, float]  # start and end, in seconds


def merged(intervals: Iterable[Interval]) -> list[Interval]:
    """In order, with those that touch joined and empty ones left out."""
    joined: list[Interval] = []
    for start, end in sorted(intervals):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        elif end > start:
            joined.append((start, end))
    return joined


def gaps(whole: Interval, taken: Iterable[Interval]) -> list[Interval]:
    """The parts of `whole` that nothing in `taken` covers."""
    first, last = whole
    inside = merged((max(start, first), min(end, last)) for start, end in taken)
    edges = [first, *(edge for interval in inside for edge in interval), last]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if end > start]


def share_covered(whole: Interval, taken: Iterable[Interval]) -> float:
    """From 0 to 1. An instant is covered or not."""
    start, end = whole
    if end <= start:
        return float(any(first <= start <= last for first, last in taken))
    return 1 - sum(last - first for first, last in gaps(whole, taken)) / (end - start)
