"""The paper's Stage 3, first half: anchored frames in windows, each described from one grid picture."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import PIL.Image
import PIL.ImageOps

from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.settings import Settings
from prism_video.types import Image, Progress, Request, no_progress
from prism_video.vision.anchor import Anchor
from prism_video.vision.select import Selection
from prism_video.writing.requests import clip, without_echo

GRID_SIDE = 1024  # the most pixels on a grid's longer side
GUTTER = 4
BATCH_WINDOWS = 16  # grids in memory at once
WINDOW_TOKENS = 96
LABEL_SHARE = 8  # a label takes at most this part of the context
TIE = "; "


@dataclass(frozen=True)
class Window:
    frames: tuple[int, ...]
    labels: tuple[str, ...]  # one a frame

    @property
    def label(self) -> str:
        """The commonest label wins; ties join."""
        counts = Counter(filter(None, self.labels))
        return TIE.join(label for label, count in counts.items() if count == max(counts.values()))


def make_windows(frames: Sequence[int], labels: Sequence[str], size: int) -> list[Window]:
    """Consecutive runs of `size` frames, the last maybe shorter."""
    runs = (slice(start, start + size) for start in range(0, len(frames), size))
    return [Window(tuple(frames[run]), tuple(labels[run])) for run in runs]


def windows_of(selection: Selection, anchors: Mapping[int, Anchor], settings: Settings) -> list[Window]:
    """Of the anchored frames, or without Stage 2 of all candidates."""
    frames = sorted(anchors) if settings.anchors_labels else selection.candidates
    labels = [anchors[frame].label if anchors else "" for frame in frames]
    return make_windows(frames, labels, settings.frames_per_window)


def describe_windows(
    windows: Sequence[Window],
    image_of: Callable[[int], Image],
    captioner: Generator,
    prompts: Prompts,
    progress: Progress = no_progress,
) -> list[str]:
    """One description a window, or its label where the model said nothing. Frames are asked for in order."""
    texts: list[str] = []
    for start in range(0, len(windows), BATCH_WINDOWS):
        progress("windows", start, len(windows))
        batch = windows[start : start + BATCH_WINDOWS]
        requests = [
            Request(_prompt(window, captioner, prompts), WINDOW_TOKENS, grid([*map(image_of, window.frames)]))
            for window in batch
        ]
        for window, request, reply in zip(batch, requests, captioner.generate(requests), strict=True):
            texts.append(without_echo(reply, request) or (window.label and f"{window.label}."))
    progress("windows", len(windows), len(windows))
    return texts


def grid(images: Sequence[Image]) -> Image:
    """The pictures in reading order on the squarest grid that holds them: 2×2 for four."""
    columns = math.ceil(math.sqrt(len(images)))
    rows = math.ceil(len(images) / columns)
    height, width = images[0].shape[:2]
    scale = min(1.0, (GRID_SIDE - GUTTER * (columns - 1)) / max(width * columns, height * rows))
    width, height = max(1, int(width * scale)), max(1, int(height * scale))
    sheet = PIL.Image.new("RGB", ((width + GUTTER) * columns - GUTTER, (height + GUTTER) * rows - GUTTER))
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        cell = PIL.ImageOps.pad(PIL.Image.fromarray(image), (width, height))
        sheet.paste(cell, (column * (width + GUTTER), row * (height + GUTTER)))
    return np.array(sheet)


def _prompt(window: Window, captioner: Generator, prompts: Prompts) -> str:
    count = len(window.frames)
    layout = {1: "on its own", 2: "left then right"}.get(count, "in rows from top left to bottom right")
    label = clip(window.label, captioner.context_size // LABEL_SHARE, captioner.count_tokens)
    return prompts.render("window", count=count, layout=layout, label=label or "unknown")
