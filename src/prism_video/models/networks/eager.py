"""Networks run by PyTorch itself."""

from typing import Any

from numpy.typing import NDArray

from prism_video.models.networks.blueprint import Blueprint, Network
from prism_video.models.runtime import Runtime, to_array
from prism_video.types import Floats


def eager_network(blueprint: Blueprint, runtime: Runtime) -> Network:
    import torch

    module = blueprint.build(torch.float32 if blueprint.exact else runtime.dtype).to(runtime.device)

    def run(*inputs: NDArray[Any]) -> Floats:
        with torch.inference_mode():
            return to_array(module(*(torch.from_numpy(array).to(runtime.device) for array in inputs)))

    return run
