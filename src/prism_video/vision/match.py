"""A calibrated score for how well words describe a picture.

Raw cosines mean different things for each encoder and never come near the paper's 0.9. So a label is
scored by how far it stands above descriptions that say nothing in particular, in units of the spread
that the same encoder gives those descriptions.
"""

from typing import Literal

import numpy as np

from prism_video.types import Floats

_IDLE = ("a black screen", "a logo on a title card", "a person talking to the camera", "an empty surface")
_SCREENS = ("a computer screen", "a screenshot of a software application")
_BACKGROUND = (
    *_IDLE,
    *_SCREENS,
    "a frame from a video",
    "a blurry photo",
    "a close-up of a hand",
    "a person doing something",
    "objects on a table",
    "a room",
    "a street",
    "a landscape",
    "an animal",
    "some food",
    "a machine",
    "a medical image",
    "a drawing",
    "cooking in a kitchen",
    "repairing something with tools",
    "a craft project",
    "giving first aid",
    "a surgical operation",
    "the inside of the body, seen by an endoscope",
)
View = Literal["idle", "screen", "work"]
SHARPNESS = 2.0  # a label 1.1 spreads above the best background scores 0.9


def background_texts(about: str) -> list[str]:
    """What a label has to beat, the video's own generic description included."""
    return [*_BACKGROUND, about] if about else list(_BACKGROUND)


def match_margins(frames: Floats, labels: Floats, background: Floats) -> Floats:
    """frames × labels: how many spreads each label stands above the frame's best background text."""
    if not len(frames) or not len(labels):
        return np.zeros((len(frames), len(labels)), np.float32)
    generic = frames @ background.T
    spread = max(float(generic.std(axis=1).mean()), 1e-6)
    return np.asarray((frames @ labels.T - generic.max(axis=1, keepdims=True)) / spread, np.float32)


def match_scores(frames: Floats, labels: Floats, background: Floats) -> Floats:
    """frames × labels, from 0 to 1. At 0.5 a label is no better than a generic description."""
    return margin_scores(match_margins(frames, labels, background))


def margin_scores(margins: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(SHARPNESS * margins / 2), np.float32)


def views(frames: Floats, background: Floats) -> list[View]:
    """What each frame is most like: a title card or a talking head, a computer's screen, or anything else."""
    nearest = (frames @ background.T).argmax(axis=1)
    return [
        "idle" if best < len(_IDLE) else "screen" if best < len(_IDLE + _SCREENS) else "work"
        for best in nearest
    ]
