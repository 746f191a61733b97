"""The shape of a guide's importance curve."""

import math
from collections.abc import Sequence

MAX_POINTS = 240


def importance_outline(scores: Sequence[float], fps: float, duration: float) -> str:
    """SVG polygon points in a 100 × 100 box, with time across and the highest score at the top."""
    peak = max(scores, default=0)
    if peak <= 0 or fps <= 0 or duration <= 0:
        return ""
    stride = math.ceil(len(scores) / MAX_POINTS)

    def across(sample: int) -> float:
        return min(100, 100 * sample / fps / duration)

    def down(run: Sequence[float]) -> float:
        return 100 - 100 * max(0, sum(run) / len(run)) / peak

    points = [(across(at), down(scores[at : at + stride])) for at in range(0, len(scores), stride)]
    end = across(len(scores))
    return " ".join(f"{x:.1f},{y:.0f}" for x, y in [(0, 100), *points, (end, points[-1][1]), (end, 100)])
