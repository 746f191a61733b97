"""How much each sampled frame matters: Appendix E of the paper."""

from collections.abc import Mapping, Sequence

import numpy as np

from prism_video.paper.windows import Window
from prism_video.types import Floats
from prism_video.vision.scan import Scan
from prism_video.vision.select import Selection


def frame_importance(
    scan: Scan, selection: Selection, matches: Mapping[int, float], windows: Sequence[Window]
) -> Floats:
    """The mean of four scores from 0 to 1. A frame scores 0 at each stage that it does not reach.

    `matches` holds each anchored frame's best score.
    """
    change, within_group, match, agreement = scores = np.zeros((4, len(scan)), np.float32)
    change[1:] = np.linalg.norm(np.diff(scan.embeddings, axis=0), axis=1)
    change[scan.blank] = 0
    change[:] = _share_of_largest(change)
    for group in _neighbourhoods(selection):
        within_group[group] = _share_of_largest(change[group])
    match[list(matches)] = list(matches.values())
    for window in windows:
        agreement[list(window.frames)] = [
            window.labels.count(label) / len(window.labels) for label in window.labels
        ]
    return np.asarray(scores.mean(axis=0))


def _share_of_largest(values: Floats) -> Floats:
    return values / values.max() if values.any() else values


def _neighbourhoods(selection: Selection) -> list[list[int]]:
    """The candidates, grouped by their nearest representative."""
    candidates, representatives = np.array(selection.candidates, int), np.array(selection.representatives)
    borders = np.searchsorted(candidates, (representatives[:-1] + representatives[1:]) / 2)
    return [group.tolist() for group in np.split(candidates, borders)]
