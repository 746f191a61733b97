"""Where a screen has writing, found without reading it."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from prism_video.actions.boxes import STRONG, Box
from prism_video.types import Image

HEIGHTS = range(7, 64)  # of a line, in pixels
RULE = 70  # pixels; a straight edge this long is a border, not a letter
USUAL_LINES = 60  # that fit a screen's height, for one with no text to go by


def ink_of(part: Image) -> NDArray[np.bool_]:
    """Where it stands out from its commonest shade."""
    return np.asarray(abs(part - (np.median(part) if part.size else 0.0)) > 0.8 * STRONG)


def text_lines(picture: Image, gap: float = 6) -> list[Box]:
    """The runs of small strokes that no more than `gap` pixels part."""
    edges = (cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > STRONG).astype(
        np.uint8
    )
    for rule in ((1, RULE), (RULE // 2, 1)):
        edges -= cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(rule, np.uint8)) & edges
    joined = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((1, round(gap) | 1), np.uint8))
    return [
        Box(x, y, x + width, y + height)
        for x, y, width, height, area in cv2.connectedComponentsWithStats(joined)[2][1:].tolist()
        if height in HEIGHTS and width > 2 * height and area > 0.35 * width * height
    ]


def line_height(pictures: Iterable[Image]) -> float:
    """Of the usual line of text, with a little room above and below."""
    heights: list[float] = []
    for picture in pictures:
        heights += [box.height for box in text_lines(picture)] or [picture.shape[0] / USUAL_LINES]
    return 1.15 * float(np.percentile(heights, 65))


def gaps_in(ink: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first column of each blank between strokes, and its width."""
    columns = np.flatnonzero(ink.any(axis=0))
    before = np.flatnonzero(np.diff(columns) > 1)
    return columns[before] + 1, np.diff(columns)[before] - 1
