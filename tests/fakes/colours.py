"""A toy world for the whole pipeline: videos of coloured scenes, and models that know colours."""

import re

import av
import numpy as np

from prism_video.api import Summarizer
from prism_video.settings import Settings
from tests.fakes.generator import FakeGenerator
from tests.fakes.tagger import ToyTagger

COLOURS = {"red": (220, 30, 30), "green": (30, 220, 30), "blue": (30, 30, 220), "yellow": (220, 220, 30)}
RATE = 4


def write_video(path, scenes):
    """`scenes` are (colour, seconds). A bar sweeps across, so that the picture changes within a scene."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", RATE, width=96, height=64, options={"crf": "10"})
        for colour, seconds in scenes:
            for tick in range(seconds * RATE):
                image = np.full((64, 96, 3), COLOURS[colour], np.uint8)
                image[:20, : 4 + 92 * tick // (seconds * RATE)] = 255
                container.mux(stream.encode(av.VideoFrame.from_ndarray(image, format="rgb24")))
        container.mux(stream.encode())
    return path


def write_subtitles(path, lines):
    """`lines` are (start, end, text)."""

    def stamp(time):
        return (
            f"{int(time) // 3600:02}:{int(time) // 60 % 60:02}:{int(time) % 60:02},{int(time % 1 * 1000):03}"
        )

    blocks = [
        f"{n}\n{stamp(start)} --> {stamp(end)}\n{text}\n" for n, (start, end, text) in enumerate(lines, 1)
    ]
    path.write_text("\n".join(blocks), encoding="utf-8")
    return path


def colour_of(image):
    pixel = image[-1, 0].astype(int)
    return min(COLOURS, key=lambda name: np.abs(pixel - COLOURS[name]).sum())


def unit(rows):
    rows = np.array(rows, np.float32)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


class PixelEncoder:
    def embed_images(self, images):
        return unit([image[::8, ::4].ravel() + 1.0 for image in images])


class ColourMatcher:
    """A picture matches words that name its colour, better as the bar grows. Other words are all vague."""

    def embed_images(self, images):
        rows = []
        for image in images:
            strength = 0.6 + 0.4 * (image[0, :, :].min(axis=1) > 200).mean()
            rows.append([strength * (colour_of(image) == name) for name in COLOURS] + [0.5, 0])
        return unit(rows)

    def embed_texts(self, texts):
        rows = [[float(name in text.lower()) for name in COLOURS] for text in texts]
        vague = {"a frame from a video": 3.0, "a room": -3.0, "a street": -3.0}
        return unit(
            [
                [*row, vague.get(text, 0.0), 0.0 if any(row) else 1.0]
                for row, text in zip(rows, texts, strict=True)
            ]
        )


class NeutralEncoder:
    """Finds all sentences alike."""

    def embed_texts(self, texts):
        return np.ones((len(texts), 1), np.float32)


class NoText:
    def read(self, images):
        return [[] for _ in images]


def name_the_colour(request):
    if request.image is not None:
        return f"A person is painting a {colour_of(request.image)} wall."
    return " ".join(re.findall(r"<quote>(.*?)</quote>", request.prompt, re.DOTALL))


def toy_models():
    return {
        "frame_encoder": PixelEncoder(),
        "image_text_encoder": ColourMatcher(),
        "text_encoder": NeutralEncoder(),
        "screen_reader": NoText(),
        "reader": ToyTagger(),
    }


def toy_summarizer(answer=name_the_colour, models=(), **settings):
    return Summarizer(
        Settings(**settings), **toy_models() | {"captioner": FakeGenerator(answer)} | dict(models)
    )
