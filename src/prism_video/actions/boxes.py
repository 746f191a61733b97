"""Rectangles in pixels, and where two pictures differ."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from prism_video.types import Image

Point = tuple[int, int]

FAINT, STRONG = 16, 56  # of 255: a tint differs by the first, and letters by the second
CELL = 4  # pixels


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, point: Point, across: float, down: float) -> "Box":
        return cls(*point, *point).grown(across, down)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def of(self, image: Image) -> Image:
        return image[self.top : self.bottom, self.left : self.right]

    def grown(self, across: float, down: float | None = None) -> "Box":
        across, down = round(across), round(across if down is None else down)
        return Box(
            max(0, self.left - across), max(0, self.top - down), self.right + across, self.bottom + down
        )

    def moved(self, origin: "Box") -> "Box":
        """From the coordinates of a crop to those of its picture."""
        return Box(
            self.left + origin.left, self.top + origin.top, self.right + origin.left, self.bottom + origin.top
        )

    def distance(self, point: Point) -> int:
        x, y = point
        return max(self.left - x, x - self.right, self.top - y, y - self.bottom, 0)

    def overlap(self, other: "Box") -> int:
        width = min(self.right, other.right) - max(self.left, other.left)
        return max(0, width) * max(0, min(self.bottom, other.bottom) - max(self.top, other.top))

    def inside(self, other: "Box") -> bool:
        return self.overlap(other) >= 0.9 * self.area


def apart(one: Point, other: Point) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def blocks(boxes: Iterable[Box], gap: float) -> list[Box]:
    """The boxes, joined wherever less than `gap` parts them."""
    joined: list[Box] = []
    for box in boxes:
        while near := [other for other in joined if other.overlap(box.grown(gap))]:
            joined = [other for other in joined if other not in near]
            box = union([box, *near])
        joined.append(box)
    return joined


def differences(picture: Image, other: Image, gap: float = CELL) -> list[Box]:
    """The regions that differ, joined where less than `gap` parts them. Specks of compression are none."""
    if not picture.size:
        return []
    difference = cv2.absdiff(picture, other)
    mask = cv2.threshold(difference, FAINT, 255, cv2.THRESH_BINARY)[1]
    left, top, width, height = cv2.boundingRect(mask)
    if not width:
        return []
    whole = Box(left, top, left + width, top + height)
    difference, mask = whole.of(difference), whole.of(mask)
    padded = cv2.copyMakeBorder(mask, 0, -height % CELL, 0, -width % CELL, cv2.BORDER_CONSTANT)
    cells = (
        cv2.resize(padded, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA) > 255 * 2.5 / CELL**2
    )
    reach = 1 + round(gap / CELL)
    joined = cv2.dilate(cells.astype(np.uint8), np.ones((reach, reach), np.uint8))
    boxes = []
    for x, y, across, down, _ in cv2.connectedComponentsWithStats(joined)[2][1:].tolist():
        region = Box(x * CELL, y * CELL, (x + across) * CELL, (y + down) * CELL).grown(CELL / 2)
        strong = np.count_nonzero(region.of(difference) > STRONG)
        x, y, across, down = cv2.boundingRect(region.of(mask))
        if strong >= 4 or (min(across, down) >= 8 and 2 * cv2.countNonZero(region.of(mask)) > across * down):
            boxes.append(Box(x, y, x + across, y + down).moved(region).moved(whole))
    return boxes


def strong_change(picture: Image, other: Image) -> int:
    """How many pixels differ by more than a tint."""
    return int(np.count_nonzero(cv2.absdiff(picture, other) > STRONG)) if picture.size else 0
