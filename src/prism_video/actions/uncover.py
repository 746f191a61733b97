"""See what the pointer covers, from moments at which it stood elsewhere."""

import cv2
import numpy as np
from numpy.typing import NDArray

from prism_video.actions.boxes import Box, Point
from prism_video.actions.labels import Label, Labels
from prism_video.actions.recording import LONGEST_LOOK, Recording
from prism_video.types import Image


def clearest(recording: Recording, point: Point, tick: int) -> int:
    """The latest tick that shows the same at a point, with the pointer least in the way."""
    place = _label_place(point, recording.unit)

    def covered(tick: int) -> float:
        seen = recording.track[tick]
        return seen.box.overlap(place) / (recording.unit + abs(seen.point[0] - point[0])) if seen else 0

    return min(_same_view(recording, point, tick), key=covered)


def label_at(
    recording: Recording, labels: Labels, point: Point, tick: int, within: Box | None = None
) -> Label | None:
    """Where no moment is clear of the pointer, the surest and fullest of two readings."""
    clear = clearest(recording, point, tick)
    if not _cover(recording, clear, _label_place(point, recording.unit)).any():
        return labels.at(recording.tape.frame(clear), point, within)
    pictures = _mended(recording, point, tick, clear), recording.tape.frame(tick)
    read = filter(None, (labels.at(picture, point, within) for picture in pictures))
    return max(read, key=lambda label: label.score + 0.03 * len(label.name), default=None)


def _mended(recording: Recording, point: Point, tick: int, clear: int) -> Image:
    """A menu's first row is never clear of the pointer, so what one tick hides is taken from another."""
    place = _label_place(point, recording.unit)
    picture, hole = recording.tape.frame(clear).copy(), _cover(recording, clear, place)
    other = min(
        _same_view(recording, point, tick), key=lambda one: (hole & _cover(recording, one, place)).sum()
    )
    ours, theirs = (place.of(one).astype(np.float32) for one in (picture, recording.tape.frame(other)))
    ground, other_ground = (np.median(one[:, _near(hole)], axis=1, keepdims=True) for one in (ours, theirs))
    ink = abs(theirs - other_ground) * ~_cover(recording, other, place)  # a highlight may have inverted it
    mended = ground + np.sign((ours - ground)[~hole].sum()) * ink * abs(ours - ground).max() / max(
        ink.max(), 1
    )
    place.of(picture)[hole] = mended.clip(0, 255)[hole]
    return picture


def _same_view(recording: Recording, point: Point, tick: int) -> range:
    born, tape = recording.birth(point, tick), recording.tape
    return range(tick, (born[0] if born else tape.at(tape.times[tick] - LONGEST_LOOK)) - 1, -1)


def _label_place(point: Point, unit: float) -> Box:
    return Box.around(point, 7 * unit, 0.8 * unit)


def _near(hole: NDArray[np.bool_]) -> slice:
    columns = np.flatnonzero(hole.any(axis=0))
    return slice(max(0, columns[0] - 2 * len(hole)), columns[-1] + 3 * len(hole))


def _cover(recording: Recording, tick: int, place: Box) -> NDArray[np.bool_]:
    """The pixels of a place that the pointer hides."""
    seen, tape = recording.track[tick], recording.tape
    cover = np.zeros(
        (min(place.bottom, tape.height) - place.top, min(place.right, tape.width) - place.left), np.uint8
    )
    if seen and not seen.hidden and seen.box.overlap(place):
        mask = seen.shape.outline if seen.shape else np.ones((seen.box.height, seen.box.width), np.uint8)
        shift = np.array([[1, 0, seen.box.left - place.left], [0, 1, seen.box.top - place.top]], np.float32)
        cover = cv2.warpAffine(mask, shift, cover.shape[::-1])
    return cover > 0
