"""Plain data that passes between media, models and stages."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]  # height × width × RGB, upright, square pixels
Floats = NDArray[np.float32]
SAMPLE_RATE = 16_000  # of all audio, which is mono float32

# Called with (stage, done, total or None). An exception raised in it ends the run and writes nothing.
Progress = Callable[[str, float, float | None], None]


def no_progress(stage: str, done: float, total: float | None) -> None:
    """Report nothing."""


@dataclass(frozen=True)
class Frame:
    time: float  # this picture's own presentation time
    image: Image


@dataclass(frozen=True)
class Cue:
    """Words with the time they were said or shown."""

    start: float
    end: float
    text: str
    confidence: float = 1.0
    heard: str = ""  # what the recogniser gave, where `text` mends it
    rival: str = ""  # what another source has here, where that is another amount or differs by a "not"


@dataclass(frozen=True)
class Transcript:
    """What was said. Recognised speech has one cue a word."""

    cues: tuple[Cue, ...] = ()
    language: str | None = None
    unclear: tuple[tuple[float, float], ...] = ()  # spans with a voice but no trustworthy words
    gaps: tuple[tuple[float, float], ...] = ()  # spans whose sound is missing from the file
    sound_end: float | None = None  # how far the sound could be read


@dataclass(frozen=True)
class TextBox:
    """A line of text in a picture. Edges are fractions of the picture's width and height.

    `text` is empty for the small lines of a crowded picture, which are found but not read.
    """

    text: str
    score: float
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Request:
    """One question to a generative model."""

    prompt: str
    max_tokens: int
    image: Image | None = None
    system: str = ""
    schema: dict[str, Any] | None = None  # a JSON schema; back ends that can enforce it do
    frames: tuple[Image, ...] = ()  # pictures that the prompt refers to by number, from 1

    @property
    def pictures(self) -> tuple[Image, ...]:
        return self.frames if self.image is None else (self.image, *self.frames)

    def labelled_pictures(self) -> Iterator[str | Image]:
        """What goes before the prompt. Models lose count of pictures, so each frame follows its number."""
        yield from () if self.image is None else (self.image,)
        for number, frame in enumerate(self.frames, 1):
            yield from (f"Picture {number}:", frame)


@dataclass(frozen=True)
class Reply:
    """A model's answer, without its thinking. `text` is empty when it gave nothing usable."""

    text: str
    prompt_tokens: int = 0
    completion_tokens: int = 0
    complete: bool = True  # false when it was cut off or looped
    declined: bool = False  # a server's filter or fault stopped it, so another day may give another reply
