"""Divide the time that no words explain into scenes, and find two frames that stand for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prism_video.vision.scan import Scan

VLM_SHARE = 0.04  # of the sampled frames, which a generative model may see from five minutes on
LONGEST_STRIP = 5  # pictures
UNLIKE = 0.25  # of the mean squared distance between a video's frames
PAIR_SECONDS = 1.0  # between the two frames of a scene: the same action, but not the same pixels


@dataclass(frozen=True)
class Scene:
    span: range
    frames: tuple[int, ...]  # the first is its keyframe


def scene_seconds(duration: float) -> float:
    """From five minutes on, two captions a scene stay under 4% of the sampled frames."""
    return float(np.interp(duration, [30, 60, 300], [4, 6, 52]))


def without_blank_ends(scan: Scan, gap: range) -> range:
    shown = np.flatnonzero(~scan.blank[gap.start : gap.stop])
    return gap[shown[0] : shown[-1] + 1] if len(shown) else range(0)


def find_scenes(scan: Scan, segments: Sequence[range], gap: range, count: int, shortest: int) -> list[range]:
    """Stage 1's segments inside the gap, the most alike joined until `count` remain and none is too short."""
    cuts = [
        gap.start,
        *(segment.start for segment in segments if gap.start < segment.start < gap.stop),
        gap.stop,
    ]
    sums = np.concatenate(
        [np.zeros((1, scan.embeddings.shape[1])), np.cumsum(scan.embeddings[gap.start : gap.stop], axis=0)]
    )
    while len(cuts) > 2:
        sizes = np.diff(cuts)
        means = np.diff(sums[np.array(cuts) - gap.start], axis=0) / sizes[:, None]
        cost = np.square(np.diff(means, axis=0)).sum(axis=1) / (1 / sizes[1:] + 1 / sizes[:-1])  # Ward's
        if len(sizes) <= count:
            too_short = np.minimum(sizes[1:], sizes[:-1]) < shortest
            if not too_short.any():
                break
            cost[~too_short] = np.inf
        del cuts[int(cost.argmin()) + 1]
    return [range(start, stop) for start, stop in pairwise(cuts)]


def settled_frame(scan: Scan, scene: range) -> int | None:
    """A sharp, typical frame that is no moment of a cut or of a quick movement."""
    shown = np.array([frame for frame in scene if not scan.blank[frame]], int)
    if not len(shown):
        return None
    vectors, after = scan.embeddings[shown], np.minimum(shown + 1, len(scan) - 1)
    qualities = (
        vectors @ vectors.mean(axis=0),
        scan.sharpness[shown],
        -scan.motion[shown] - scan.motion[after],
    )
    return int(shown[_ranks(qualities).sum(axis=0).argmax()])


def strip_of(scan: Scan, segments: Sequence[range], scene: range, fps: float) -> list[int]:
    """A settled frame for each part of a scene that looks unlike the one before."""
    strip: list[int] = []
    for part in find_scenes(scan, segments, scene, LONGEST_STRIP, round(fps)):
        frame = settled_frame(scan, part)
        if frame is not None and (
            not strip or np.square(scan.points[frame] - scan.points[strip[-1]]).sum() > UNLIKE
        ):
            strip.append(frame)
    return strip


def scene_frames(scan: Scan, scene: range, fps: float) -> list[int]:
    """A sharp, typical frame with movement in it, then its likest changed neighbour, if any."""
    shown = np.array([frame for frame in scene if not scan.blank[frame]], int)
    if not len(shown):
        return []
    vectors = scan.embeddings[shown]
    qualities = (vectors @ vectors.mean(axis=0), scan.sharpness[shown], scan.motion[shown] > 0.005)
    ranks = _ranks(qualities)
    best = int(shown[(2 * ranks[0] + ranks[1] + 2 * ranks[2]).argmax()])
    step = max(1, round(PAIR_SECONDS * fps))
    near = [
        frame
        for frame in (best + step, best - step)
        if frame in shown and not np.array_equal(scan.embeddings[frame], scan.embeddings[best])
    ]
    return [best, *sorted(near, key=lambda frame: -scan.embeddings[frame] @ scan.embeddings[best])[:1]]


def _ranks(qualities: Sequence[NDArray[Any]]) -> NDArray[np.intp]:
    return np.array([np.searchsorted(np.sort(quality), quality) for quality in qualities])
