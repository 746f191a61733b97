"""Stage 1, third part: choose the frames that later stages look at.

Both thresholds are squared distances between `Scan.points`, counted beyond the video's usual change from one
sample to the next. So they keep their meaning for any encoder, and camera noise does not count as change.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from prism_video.settings import Settings
from prism_video.types import Floats
from prism_video.vision.scan import Scan

SEED = 0


@dataclass(frozen=True)
class Selection:
    """Indices of samples, in order."""

    candidates: tuple[int, ...]  # matched against labels
    representatives: tuple[int, ...]  # the candidates that are worth a caption


def select_frames(scan: Scan, segments: Sequence[range], settings: Settings) -> Selection:
    """The paper's frame filter and adaptive sampling."""
    if len(scan) == 0:
        return Selection((), ())
    if not settings.filters_frames:
        return Selection(tuple(range(len(scan))), tuple(range(len(scan))))
    noise = float(np.median(scan.jumps))
    candidates = [
        index
        for segment in segments
        for index in _candidates(scan, segment, noise + settings.change_threshold)
    ]
    representatives = [
        index
        for start in range(0, len(candidates), settings.group_size)
        for index in _representatives(
            scan.points, candidates[start : start + settings.group_size], noise + settings.spread_threshold
        )
    ]
    if settings.sampling != "adaptive":
        candidates = _baseline(range(len(scan)), len(candidates), settings.sampling)
        representatives = _baseline(candidates, len(representatives), settings.sampling)
    return Selection(tuple(candidates), tuple(representatives))


def _distances(points: Floats, point: Floats) -> Floats:
    return np.asarray(np.square(points - point).sum(axis=-1))


def _candidates(scan: Scan, segment: range, threshold: float) -> list[int]:
    """The segment's best frame, and outwards from it each frame that moved from the last one kept."""
    shown = [index for index in segment if not scan.blank[index]]
    if not shown:
        return []
    middle = shown.index(_best_frame(scan, shown))
    kept = [shown[middle]]
    for side in (shown[:middle][::-1], shown[middle + 1 :]):
        last = shown[middle]
        for index in side:
            if _distances(scan.points[index], scan.points[last]) > threshold:
                kept.append(last := index)
    return sorted(kept)


def _best_frame(scan: Scan, frames: list[int]) -> int:
    """The sharpest among the more typical half of the frames, away from the ends where fades are."""
    inside = np.array(frames[1:-1] or frames)
    distances = _distances(scan.points[inside], scan.points[inside].mean(axis=0))
    typical = inside[distances <= np.median(distances) + 1e-6]
    sharpest = typical[scan.sharpness[typical] == scan.sharpness[typical].max()]
    return int(sharpest[len(sharpest) // 2])


def _representatives(points: Floats, group: Sequence[int], threshold: float) -> list[int]:
    """The one frame nearest to all of a uniform group, or the two that best cover a varied one."""
    members = points[list(group)]
    distances = np.array([_distances(members, member) for member in members])
    firsts, seconds = np.triu_indices(len(group), 1)
    if len(group) == 1 or np.median(distances[firsts, seconds]) < threshold:
        return [group[int(distances.sum(axis=1).argmin())]]
    pair = int(np.minimum(distances[firsts], distances[seconds]).sum(axis=1).argmin())
    return [group[firsts[pair]], group[seconds[pair]]]


def _baseline(pool: Sequence[int], count: int, sampling: str) -> list[int]:
    """`count` of the pool, chosen without looking at the pictures."""
    if sampling == "even":
        return [pool[(2 * place + 1) * len(pool) // (2 * count)] for place in range(count)]
    return sorted(pool[place] for place in np.random.default_rng(SEED).permutation(len(pool))[:count])
