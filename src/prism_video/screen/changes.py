"""On a computer screen the surest account of a scene is the text that it brings up."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from prism_video.evidence.lines import Line
from prism_video.guide import Quote
from prism_video.media import fetch_frames
from prism_video.screen.reading import Screen
from prism_video.types import Image
from prism_video.vision.scan import NOISE_LEVEL
from prism_video.vision.scenes import Scene

MIN_LINE_SCORE = 0.93


def read_changes(screen: Screen, scenes: Sequence[Scene]) -> Iterator[tuple[Scene, Line]]:
    frames, reader = screen.frames, screen.reader
    seen: set[str] = set()
    before = None
    pictures = fetch_frames(frames.media, [frames.scan.times[scene.frames[0]] for scene in scenes])
    for (scene,), picture in zip(frames.meter.batches("screen", scenes, 1), pictures, strict=True):
        boxes = reader.read([_changed_part(picture, before)], closely=True)[0]
        new = [
            box
            for box in boxes
            if box.score >= MIN_LINE_SCORE and sum(map(str.isalpha, box.text)) > 3 and box.text not in seen
        ]
        seen.update(box.text for box in boxes)
        if new and (before is not None or len(boxes) <= 2):  # in the first scene everything is new
            box, (start, end) = (
                min(new, key=lambda box: (" " not in box.text, box.top)),
                frames.span(scene.span),
            )
            yield (
                scene,
                Line(
                    quote=Quote(
                        source="screen",
                        start=start,
                        end=end,
                        text=screen.discreet(box.text),
                        score=round(box.score, 2),
                    )
                ),
            )
        before = picture


def _changed_part(picture: Image, before: Image | None) -> Image:
    """The largest region that differs, or the whole picture."""
    if before is None or before.shape != picture.shape:
        return picture
    changed = (cv2.absdiff(picture, before).max(axis=2) > 2 * NOISE_LEVEL).astype(np.uint8)
    reach = max(picture.shape) // 25
    regions = cv2.connectedComponentsWithStats(cv2.dilate(changed, np.ones((reach, reach), np.uint8)))[2][1:]
    if not len(regions):
        return picture
    left, top, width, height, _ = regions[regions[:, 4].argmax()]
    return picture[top : top + height, left : left + width]
