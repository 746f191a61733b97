"""Stage 1's frame encoder: any timm model."""

import json
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from prism_video.models.networks import Blueprint, example_images, load_network
from prism_video.models.runtime import unit_rows
from prism_video.types import Floats, Image


class TimmEncoder:
    def __init__(self, folder: Path, device: str | None) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        _, height, width = config.get("pretrained_cfg", config)["input_size"]
        self._size = width, height
        self._network = load_network(Blueprint(folder, "Frames", example_images(height, width)), device)

    def embed_images(self, images: Sequence[Image]) -> Floats:
        # The whole frame is squeezed in: a centre crop would hide what happens at the edges.
        batch = np.stack([cv2.resize(image, self._size, interpolation=cv2.INTER_AREA) for image in images])
        return unit_rows(self._network(batch))
