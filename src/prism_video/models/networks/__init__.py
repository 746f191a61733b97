"""Run a PyTorch module as a function of arrays: compiled on a CPU, or as it is on a GPU."""

from prism_video.models.networks.blueprint import Blueprint, Inputs, Network, example_images
from prism_video.models.networks.eager import eager_network
from prism_video.models.runtime import choose_runtime, on_cpu

__all__ = ["Blueprint", "Inputs", "Network", "example_images", "has_fast_floats", "load_network"]


def load_network(blueprint: Blueprint, device: str | None) -> Network:
    if on_cpu(device):
        from prism_video.models.networks.compiled import compiled_network

        if network := compiled_network(blueprint):
            return network
    return eager_network(blueprint, choose_runtime(device))


def has_fast_floats(device: str | None) -> bool:
    """Whether networks run in 16 bits there."""
    if not on_cpu(device):
        return True
    from prism_video.models.networks.compiled import has_bfloat16

    return has_bfloat16()
