"""Choose the frames that a writer is shown."""

from collections.abc import Sequence

import cv2
import numpy as np

from prism_video.evidence.lines import Still
from prism_video.guide import Quote, Step
from prism_video.types import Image
from prism_video.vision.frames import Frames
from prism_video.vision.scenes import VLM_SHARE, find_scenes, settled_frame

SILENT_SECONDS = 2.5  # between the frames of a video without narration
PAUSE_SECONDS = 5.0  # and of a silence amid narration
TOLD_SECONDS = 20.0  # and of told steps, whose pictures only help with the words
FEWEST_TOLD, MOST_OF_SHORT = 3, 24
SIDE = 768  # pixels; a computer's screen keeps all that it was sampled at


def choose_stills(
    frames: Frames, told: Sequence[Step], silences: Sequence[range], software: bool
) -> list[Still]:
    """Settled frames of the silences, and the pictures of some of the steps that are told."""

    def still(frame: int, start: float, end: float) -> Still:
        quote = Quote(source="vision", start=round(start, 2), end=round(end, 2), text="", score=0.0)
        return Still(quote=quote, frame=frame, picture=lambda: _sized(frames.images[frame], software))

    duration, quiet = frames.media.duration, sum(map(len, silences)) / frames.fps
    most = max(MOST_OF_SHORT, int(VLM_SHARE * duration))
    apart = max(SILENT_SECONDS if 2 * quiet > duration else PAUSE_SECONDS, quiet / most)
    stills = [
        still(frame, *frames.span(scene))
        for gap in silences
        for scene in _scenes(frames, gap, max(1, round(len(gap) / frames.fps / apart)))
        if (frame := settled_frame(frames.scan, scene)) is not None
    ]
    pictured = (frames.at(step.keyframe.time) for step in told if step.keyframe)
    keyframes = [frame for frame in pictured if not any(frame in gap for gap in silences)]
    wanted = min(
        len(keyframes), most - len(stills), max(FEWEST_TOLD, round((duration - quiet) / TOLD_SECONDS))
    )
    for part in np.array_split(keyframes, wanted) if wanted > 0 else ():
        frame = int(part[len(part) // 2])
        stills.append(still(frame, frames.times[frame], frames.times[frame]))
    return sorted(stills, key=lambda one: one.frame)


def _sized(image: Image, software: bool) -> Image:
    scale = SIDE / max(image.shape)
    if software or scale >= 1:
        return image
    return np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))


def _scenes(frames: Frames, gap: range, count: int) -> list[range]:
    """Where there are too few shots, the longest in which something moves are halved."""
    scenes = find_scenes(frames.scan, frames.segments, gap, count, round(frames.fps))
    while len(scenes) < count:
        moving = [
            one for one in scenes if len(one) > 1 and frames.scan.motion[one.start + 1 : one.stop].any()
        ]
        if not moving:
            break
        at = scenes.index(longest := max(moving, key=len))
        scenes[at : at + 1] = longest[: len(longest) // 2], longest[len(longest) // 2 :]
    return scenes
