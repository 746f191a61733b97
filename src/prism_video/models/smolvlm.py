"""SmolVLM spends most of its time in its vision tower, which runs twice as fast compiled."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from prism_video.models.networks import Blueprint, load_network
from prism_video.models.runtime import to_array


def compile_vision(model: Any, folder: Path) -> None:
    """Whole tiles, which are all that our pictures give, then bypass the model's own layers."""
    import torch

    config = model.config.vision_config
    shape = (2, 1, (config.image_size // config.patch_size) ** 2, config.hidden_size)
    first, second = np.random.default_rng(0).standard_normal(shape, np.float32)
    network = load_network(Blueprint(folder, "CaptionerVision", ((first,), (second,))), "cpu")

    layers = model.model.vision_model.encoder
    own = layers.forward

    def forward(inputs_embeds: Any, attention_mask: Any = None) -> Any:
        if attention_mask is not None or inputs_embeds.shape[1:] != shape[2:]:
            return own(inputs_embeds, attention_mask)
        states = np.concatenate([network(tile[None]) for tile in to_array(inputs_embeds)])
        return SimpleNamespace(last_hidden_state=torch.from_numpy(states).to(inputs_embeds.dtype))

    layers.forward = forward
