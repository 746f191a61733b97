"""Equation 1 of the paper: each frame takes its best label, if that label is good enough."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from prism_video.guide import Label
from prism_video.types import Floats


class Anchor(NamedTuple):
    """A frame's best label."""

    label: str
    score: float


def anchor_frames(
    frames: Sequence[int],
    times: NDArray[np.float64],
    labels: Sequence[Label],
    scores: Floats,
    threshold: float,
) -> tuple[dict[int, Anchor], list[Label]]:
    """Each frame's anchor, and the labels with every frame they match, secondary ones too.

    `scores` is frames × labels. A label that matches no frame is dropped.
    """
    matches = (scores >= threshold) & np.array([label.kept for label in labels], bool)
    anchors = {}
    for frame, row, allowed in zip(frames, scores, matches, strict=True):
        if allowed.any():
            best = int(np.where(allowed, row, -1).argmax())
            anchors[frame] = Anchor(labels[best].text, float(row[best]))
    judged = []
    for label, column, matched in zip(labels, scores.T, matches.T, strict=True):
        shown = tuple(float(times[frame]) for frame, match in zip(frames, matched, strict=True) if match)
        label = label.model_copy(update={"score": round(float(column.max(initial=0)), 2), "frames": shown})
        judged.append(label.dropped("no frame matches it") if label.kept and not shown else label)
    return anchors, judged
