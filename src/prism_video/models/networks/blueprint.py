"""What a network is made from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prism_video.models.runtime import LOADING
from prism_video.types import Floats

Inputs = tuple[NDArray[Any], ...]
Network = Callable[..., Floats]  # threads may share one


@dataclass(frozen=True)
class Blueprint:
    folder: Path
    tower: str  # the name of a class in towers.py
    examples: tuple[Inputs, Inputs]  # an axis whose length differs between the two may have any length
    exact: bool = False  # run in float32 everywhere
    arguments: tuple[int, ...] = ()  # for that class, after the folder and the number type
    version: str = ""  # of any weights that come from outside the folder

    def build(self, dtype: Any) -> Any:
        with LOADING:
            from prism_video.models.networks import towers

            return getattr(towers, self.tower)(self.folder, dtype, *self.arguments).to(dtype).eval()


def example_images(height: int, width: int) -> tuple[Inputs, Inputs]:
    noise = np.random.default_rng(0).integers(0, 256, (3, height, width, 3), np.uint8)
    return (noise[:2],), (noise[2:],)
