"""Pick the picture for a step."""

from collections.abc import Sequence

import numpy as np

from prism_video.types import Floats
from prism_video.vision.scan import Scan

MIN_POOL = 3
TOLD_BONUS = 0.5  # in match margins, for a frame shown as the main action is told
SHARPNESS_WEIGHT = 1.0


def keyframe_pool(scan: Scan, inside: Sequence[int], seen: Sequence[int], told: range) -> list[int]:
    """The frames of a step that were looked at already, topped up with sharp ones from where it is told."""
    shown = [frame for frame in inside if not scan.blank[frame]] or list(inside)
    pool = set(seen) & set(shown)
    during = [frame for frame in shown if frame in told] or shown
    wanted = max(MIN_POOL - len(pool), not pool & set(during))
    fresh = np.array([frame for frame in during if frame not in pool], int)
    for part in np.array_split(fresh, wanted) if wanted > 0 else []:
        if len(part):
            pool.add(int(part[scan.sharpness[part].argmax()]))
    return sorted(pool)


def choose_keyframe(scan: Scan, pool: Sequence[int], margins: Floats, told: range) -> int:
    """`margins` is pool × the step's actions, the main one first: that is the one its title names."""
    sharpness = scan.sharpness[list(pool)]
    merit = (
        (2 * margins[:, 0] + margins.max(axis=1)) / 3
        + TOLD_BONUS * np.array([frame in told for frame in pool])
        + SHARPNESS_WEIGHT * sharpness / max(float(sharpness.max()), 1e-6)
    )
    return pool[int(merit.argmax())]
