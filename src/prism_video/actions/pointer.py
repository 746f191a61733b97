"""Follow the pointer: by its shape where that is known, and otherwise by the trail of changes it leaves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import cv2
import numpy as np

from prism_video.actions.boxes import STRONG, Box, Point, apart
from prism_video.actions.shapes import ALIKE, Shape, learn_shapes, may_be_pointer
from prism_video.actions.tape import Tape
from prism_video.types import Image

LARGEST_SEARCH = 160_000  # pixels
NEARBY = 120  # pixels around its last place, where it is sought in a larger change
ALIKE_NEARBY = 0.7  # the fit that is enough beside its last place
MOST_SPOTS = 4  # in one change; more are letters


@dataclass(frozen=True)
class Sighting:
    box: Box
    point: Point
    shape: Shape | None = field(default=None, compare=False)
    hidden: bool = field(default=False, compare=False)  # it was here last


def follow(tape: Tape, changes: Sequence[Sequence[Box]]) -> list[Sighting | None]:
    """Where it is at each tick, given the changes that it may have made."""
    shapes, pause = learn_shapes(tape, changes), max(0.25, 1.6 * tape.interval)
    track: list[Sighting | None] = [None]
    moved = -pause
    for index, tick in enumerate(tape.ticks[1:], 1):
        last = track[-1]
        before = {
            box: box.of(tape.played_to(index - 1)).copy()
            for box in changes[index]
            if box.area <= LARGEST_SEARCH / 4
        }
        picture = tape.played_to(index)
        disturbed = bool(last and any(box.overlap(last.box) for box in changes[index]))
        seen = _by_shape(picture, changes[index], last, shapes)
        if not seen:
            spots = [spot for box, was in before.items() for spot in _spots(was, picture, box)]
            soon = index + 1 < len(tape.ticks) and tape.times[index + 1] - tick.time <= pause
            if soon and (disturbed or not shapes or not last or last.hidden):
                seen = _leaping(spots, last, changes[index + 1])
            if not seen and last and disturbed:
                leaps = _last_leap(spots, last, track[-2]) if tick.time - moved <= pause else None
                seen = leaps or _shifted(spots, last.box)
        if seen and Box(0, 0, tape.width - 1, tape.height - 1).distance(seen.point):
            seen = None  # it has left the screen
        if seen and seen != last:
            moved = tick.time
        if not seen and last and disturbed:  # with no shape to look for, only a new window surely hides it
            covered = any(
                box.overlap(last.box) and box.height > 8 * last.box.height for box in changes[index]
            )
            seen = replace(last, hidden=last.hidden or covered or bool(last.shape))
        track.append(seen or last)
    return track


def _by_shape(
    picture: Image, changes: Sequence[Box], last: Sighting | None, shapes: Sequence[Shape]
) -> Sighting | None:
    if last and last.shape and last.shape.find(picture, last.box)[0] >= ALIKE:
        return replace(last, hidden=False) if last.hidden else last
    for shape in sorted(shapes, key=lambda shape: not last or shape is not last.shape):
        fits = [shape.find(picture, region) for region in _regions(changes, last, max(shape.patch.shape))]
        fit, box = max(fits, default=(0.0, None))
        near = (
            box
            and last
            and not last.hidden
            and 0 < box.distance(last.point) + (box != last.box) <= 2 * box.height
        )
        if (
            box
            and fit >= (ALIKE_NEARBY if near else ALIKE)
            and any(box.overlap(change) for change in changes)
        ):
            return Sighting(box, (box.left + shape.tip[0], box.top + shape.tip[1]), shape)
    lowest = [box for box in changes if box.bottom >= len(picture) - 1 and box.area <= LARGEST_SEARCH]
    for shape, change in product(shapes[:1], lowest):
        fit, box = shape.upper.find(
            picture, change._replace(top=max(0, len(picture) - len(shape.patch))).grown(4, 0)
        )
        if fit >= ALIKE:
            return Sighting(box, (box.left + shape.tip[0], box.top + shape.tip[1]), shape.upper)
    return None


def _regions(changes: Sequence[Box], last: Sighting | None, side: int) -> Iterator[Box]:
    by_nearness = sorted(changes, key=lambda box: box.distance(last.point) if last else 0)
    for box in [box for box in by_nearness if max(box.width, box.height) >= side / 3][:6]:
        if box.area <= LARGEST_SEARCH:
            yield box.grown(side / 2)
    if last and any(box.area > LARGEST_SEARCH for box in changes):
        yield last.box.grown(NEARBY)


def _spots(was: Image, picture: Image, change: Box) -> list[Box]:
    """The pointer-sized parts of a change that are more than a highlight's tint, and no solid caret."""
    strong = (cv2.absdiff(was, change.of(picture)) > 0.7 * STRONG).astype(np.uint8)
    parts = cv2.connectedComponentsWithStats(
        cv2.morphologyEx(strong, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    )[2]
    boxes = (Box(x, y, x + width, y + height) for x, y, width, height, _ in parts[1:].tolist())
    spots = [
        box
        for box in boxes
        if may_be_pointer(box) and box.width < 2.5 * box.height and box.of(strong).mean() < 0.8
    ]
    return [spot.moved(change) for spot in spots] if len(spots) <= MOST_SPOTS else []


def _leaping(spots: Sequence[Box], last: Sighting | None, coming: Sequence[Box]) -> Sighting | None:
    """A spot that goes again at once, to another place. Typing would only go on to the right."""
    for spot in spots if len(spots) <= MOST_SPOTS and len(coming) <= MOST_SPOTS else ():
        small = [box for box in coming if may_be_pointer(box) and box.area < 4 * spot.area]
        if last and spot.overlap(last.box):
            continue
        for box in (box for box in small if spot.inside(box.grown(3))):
            leaps = len(spots) > 1 and any(not other.overlap(spot.grown(3)) for other in small)
            if leaps or (box.height > spot.height + 6 and box.width < 2 * spot.width and len(spots) > 1):
                return _at(spot)
    return None


def _last_leap(spots: Sequence[Box], last: Sighting, earlier: Sighting | None) -> Sighting | None:
    speed = apart(last.point, earlier.point) if earlier else 0
    reach, old = 2 * speed + 3 * last.box.height, last.box
    fresh = [
        one
        for one in spots
        if one.distance(last.point) <= reach and not one.overlap(old) and one.area < 4 * old.area
    ]
    return _at(min(fresh, key=lambda spot: spot.distance(last.point))) if fresh else None


def _shifted(spots: Sequence[Box], old: Box) -> Sighting | None:
    """By less than its own size, so that one spot holds both its places."""
    both = max(spots, key=old.overlap, default=None)
    if not both or both.overlap(old) < old.area / 3 or both.area > 5 * old.area:
        return None
    across = both.left - old.left if both.left < old.left - 1 else max(0, both.right - old.right - 1)
    down = both.top - old.top if both.top < old.top - 1 else max(0, both.bottom - old.bottom - 1)
    return _at(old.moved(Box(across, down, 0, 0))) if across or down else None


def _at(spot: Box) -> Sighting:
    return Sighting(spot, (spot.left + spot.width // 4, spot.top + 2))
