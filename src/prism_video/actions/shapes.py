"""The pointer's shapes are learned from the recording, as the small things that move whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import cv2
import numpy as np

from prism_video.actions.boxes import FAINT, Box, Point
from prism_video.actions.tape import Tape
from prism_video.types import Image

SIDES = range(9, 130)  # of a pointer's longer side in pixels, with any halo
ALIKE = 0.8  # the fit at which two patches show one shape
MOST_SHAPES, MOST_LESSONS = 6, 400


@dataclass
class Shape:
    patch: Image
    outline: Image  # 1 for its pixels and for those beside them
    sightings: int = 1

    @cached_property
    def mask(self) -> Image:
        """The pixels beside it vary with the ground, so they count only if it is plain without them."""
        inner = cv2.erode(self.outline, np.ones((3, 3), np.uint8), borderValue=0)
        varied = inner.sum() > 20 and self.patch[inner > 0].var() >= 0.5 * self.patch[self.outline > 0].var()
        return np.asarray(inner if varied else self.outline)

    @cached_property
    def upper(self) -> "Shape":
        """What is left of it at the foot of the screen."""
        return Shape(self.patch[: len(self.patch) // 2], self.outline[: len(self.patch) // 2])

    @property
    def tip(self) -> Point:
        """An arrow or a hand points with its top, and a symmetric shape with its middle."""
        mask = self.outline > 0
        shades = self.patch[mask].astype(np.float32), self.patch[::-1, ::-1][mask]
        if (mask & mask[::-1, ::-1]).sum() > 0.8 * mask.sum() and np.corrcoef(*shades)[0, 1] > 0.4:
            return mask.shape[1] // 2, mask.shape[0] // 2
        return int(np.flatnonzero(mask[np.flatnonzero(mask.any(axis=1))[0] + 1]).mean()), 2

    def find(self, picture: Image, region: Box) -> tuple[float, Box]:
        """How well it fits anywhere in the region, and where."""
        part, (height, width) = region.of(picture), self.patch.shape
        if part.shape[0] < height or part.shape[1] < width:
            return 0.0, region
        x, y = cv2.minMaxLoc(cv2.matchTemplate(part, self.patch, cv2.TM_SQDIFF, mask=self.mask))[2]
        ours, theirs = self.patch[self.mask > 0], part[y : y + height, x : x + width][self.mask > 0]
        error = np.square(ours.astype(np.float32) - theirs).mean()
        return float(1 - error / (2 * max(ours.var(), 1))), Box(x, y, x + width, y + height).moved(region)


def learn_shapes(tape: Tape, changes: Sequence[Sequence[Box]]) -> list[Shape]:
    """From the ticks at which one patch goes and the same appears elsewhere."""
    lessons = [
        (index, small)
        for index, boxes in enumerate(changes[:-1])
        if len(small := [box for box in boxes if may_be_pointer(box)]) in (2, 3)
    ]
    shapes: list[Shape] = []
    for index, boxes in lessons[:: 1 + len(lessons) // MOST_LESSONS]:
        before = {box: box.grown(3).of(tape.played_to(index - 1)).copy() for box in boxes}
        soon = tape.times[index + 1] - tape.times[index] < 1.6 * tape.interval
        for old, new in permutations(boxes, 2):
            picture = tape.played_to(index)
            clutter = before[new].std() / max(new.grown(3).of(picture).std(), 1)
            # Over clutter a letter could pass for it, so there it must move on at once.
            moves_on = (
                soon and len(changes[index]) <= 3 and any(new.overlap(box) for box in changes[index + 1])
            )
            shape = (
                _shape(new.grown(3).of(picture), before[new])
                if clutter < (1.1 if moves_on else 0.5)
                else None
            )
            fit = shape.find(before[old], Box(0, 0, *before[old].shape[::-1]))[0] if shape else 0
            if shape and fit >= (0.9 if clutter < 0.5 else 1.1) * ALIKE:
                _count(shapes, shape, picture, new.grown(3))
    common = sorted((shape for shape in shapes if shape.sightings >= 2), key=lambda shape: -shape.sightings)
    return common[:MOST_SHAPES]


def may_be_pointer(box: Box) -> bool:
    return max(box.width, box.height) in SIDES and min(box.width, box.height) >= 4


def _shape(picture: Image, before: Image) -> Shape | None:
    """What has come over its ground, with the pixel around it that a pale outline would take."""
    changed = (cv2.absdiff(picture, before) > 2.5 * FAINT).astype(np.uint8)
    outlines = cv2.findContours(
        cv2.dilate(changed, np.ones((3, 3), np.uint8)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )[0]
    if not outlines or changed.sum() < 12 or picture[changed > 0].std() < FAINT:
        return None
    x, y, width, height = cv2.boundingRect(outline := max(outlines, key=cv2.contourArea))
    mask = cv2.drawContours(np.zeros_like(changed), [outline], 0, 1, cv2.FILLED)
    box = Box(x, y, x + width, y + height)
    is_block = changed.sum() > 0.8 * (width - 2) * (height - 2)  # a caret moves whole too
    return (
        Shape(box.of(picture).copy(), box.of(mask).copy())
        if max(width, height) in SIDES and not is_block
        else None
    )


def _count(shapes: list[Shape], shape: Shape, picture: Image, region: Box) -> None:
    for known in shapes:
        alike_size = max(abs(a - b) for a, b in zip(known.patch.shape, shape.patch.shape, strict=True)) <= 3
        if alike_size and known.find(picture, region)[0] >= ALIKE:
            known.sightings += 1
            return
    shapes.append(shape)
