"""Stage 1, first part: one streaming pass that reduces each sampled frame to a few numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from prism_video.protocols import ImageEncoder
from prism_video.types import Floats, Frame, Image

BATCH_SIZE = 16
WORKING_SIDE = 480  # pixels; one typed letter of a screen recording still shows at this size
NOISE_LEVEL = 16  # of 255: compression alone seldom moves a pixel further
MIN_CHANGED_PIXELS = 3
MIN_DRIFT = 2.0  # of 255, averaged over the picture: a fade
MIN_DETAIL = 0.0005  # the share of pixels that must stand out for a picture not to be blank


@dataclass(frozen=True)
class Scan:
    """One row per sampled frame."""

    times: NDArray[np.float64]
    embeddings: Floats  # unit length; an unchanged frame repeats the row before it
    sharpness: Floats  # comparable only between similar pictures
    blank: NDArray[np.bool_]  # black, white or one flat colour
    motion: Floats  # the share of pixels that changed since the sample before

    def __len__(self) -> int:
        return len(self.times)

    @cached_property
    def points(self) -> Floats:
        """The embeddings, scaled so that squared distances mean the same for every encoder.

        0 is the same picture, and 1 is the mean distance between two frames of this video.
        """
        shown = self.embeddings if self.blank.all() else self.embeddings[~self.blank]
        spread = float(np.sqrt(2 * shown.var(axis=0, dtype=np.float64).sum()))
        return np.asarray(self.embeddings / max(spread, 1e-3), np.float32)

    @cached_property
    def jumps(self) -> NDArray[np.float64]:
        """Each point's squared distance from the one before."""
        return np.asarray(np.square(np.diff(self.points, axis=0, prepend=self.points[:1])).sum(1), np.float64)


def scan_frames(frames: Iterable[Frame], encoder: ImageEncoder) -> Scan:
    """Measure every frame and embed those that changed, holding one small batch of pictures at a time."""
    times, sharpness, blank, motion, rows = [], [], [], [], []
    batches: list[Floats] = []
    waiting: list[Image] = []
    previous = embedded = None
    row = -1
    for frame in frames:
        small = _shrink(frame.image)
        gray = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
        if embedded is None or _differs(small, embedded):
            waiting.append(frame.image)
            embedded, row = small, row + 1
        if len(waiting) == BATCH_SIZE:
            batches.append(encoder.embed_images(waiting))
            waiting = []
        times.append(frame.time)
        rows.append(row)
        sharpness.append(cv2.meanStdDev(cv2.Laplacian(gray, cv2.CV_16S))[1].item())
        blank.append(_is_blank(gray))
        motion.append(0.0 if previous is None else _changed_share(gray, previous))
        previous = gray
    if waiting:
        batches.append(encoder.embed_images(waiting))
    return Scan(
        times=np.array(times, np.float64),
        embeddings=np.concatenate(batches)[rows] if batches else np.zeros((0, 0), np.float32),
        sharpness=np.array(sharpness, np.float32),
        blank=np.array(blank, np.bool_),
        motion=np.array(motion, np.float32),
    )


def _shrink(image: Image) -> Image:
    height, width = image.shape[:2]
    factor = round(max(height, width) / WORKING_SIDE)  # a whole factor takes OpenCV's fast path
    if factor <= 1:
        return image
    size = max(1, width // factor), max(1, height // factor)
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA))


def _differs(picture: Image, other: Image) -> bool:
    if picture.shape != other.shape:
        return True
    difference = cv2.absdiff(picture, other)
    changed = np.count_nonzero(difference > NOISE_LEVEL)
    return bool(changed >= 3 * MIN_CHANGED_PIXELS or max(cv2.mean(difference)) > MIN_DRIFT)


def _changed_share(gray: Image, other: Image) -> float:
    if gray.shape != other.shape:
        return 1.0
    return float(np.count_nonzero(cv2.absdiff(gray, other) > NOISE_LEVEL) / gray.size)


def _is_blank(gray: Image) -> bool:
    detail = np.count_nonzero(cv2.absdiff(gray, float(np.median(gray[::8, ::8]))) > NOISE_LEVEL)
    return bool(detail <= MIN_DETAIL * gray.size)
