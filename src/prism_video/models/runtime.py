"""Where PyTorch models run, and in which number type."""

import ctypes
import os
import platform
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import metadata
from typing import Any, TypeVar

import numpy as np

from prism_video.errors import SettingsError
from prism_video.types import Floats

Item = TypeVar("Item")
Value = TypeVar("Value")

# transformers imports lazily and patches torch while it loads, so two loads must not overlap.
LOADING = threading.RLock()


def cpu_threads() -> int:
    """The cores this process may use; OMP_NUM_THREADS lowers it."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores, int(asked)) if asked.isdecimal() and int(asked) else cores


def release_memory() -> None:
    """glibc keeps what each thread has freed, over a gigabyte after speech recognition, until it is asked."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def side_by_side(work: Callable[[Item], Value], items: Sequence[Item]) -> list[Value]:
    """One item a core, for small models that gain little from splitting one item among threads."""
    with ThreadPoolExecutor(cpu_threads()) as pool:
        return list(pool.map(work, items))


@dataclass(frozen=True)
class Runtime:
    device: Any
    dtype: Any

    def for_weights(self, trained_in: Any) -> "Runtime":
        """A language model that was trained in bfloat16, as Gemma 3 was, can overflow float16."""
        import torch

        overflows = self.dtype == torch.float16 and trained_in == torch.bfloat16
        return Runtime(self.device, torch.float32) if overflows else self

    def place(self, inputs: Any) -> dict[str, Any]:
        """A processor's tensors on the device, those that hold real numbers in our type."""
        return {
            name: value.to(self.device, self.dtype if value.is_floating_point() else None)
            for name, value in inputs.items()
        }


def on_cpu(device: str | None) -> bool:
    """Importing PyTorch takes a second, so it is asked only on a machine that may have a GPU for it."""
    if device == "cpu" or (device is None and not _may_have_gpu()):
        return True
    return bool(choose_runtime(device).device.type == "cpu")


def _may_have_gpu() -> bool:
    from ctranslate2 import get_cuda_device_count

    build = metadata.version("torch").partition("+")[2]
    return sys.platform == "darwin" or build.startswith(("rocm", "xpu")) or get_cuda_device_count() > 0


def choose_runtime(device: str | None) -> Runtime:
    """The named device or the fastest present, with the fastest number type it really has."""
    import torch

    accelerator = torch.accelerator.current_accelerator(check_available=True)
    try:
        chosen = torch.device(device or accelerator or "cpu")
    except RuntimeError:
        raise SettingsError(f"There is no device called {device}; use cpu, cuda, cuda:N or mps.") from None
    if chosen.type == "cpu":
        # Without these instructions bfloat16 is emulated, and slower than float32.
        has = torch.cpu.get_capabilities()
        native = has.get("avx512_bf16") or has.get("amx_bf16")
        capped = torch.backends.cpu.get_cpu_capability() != "AVX512"
        return Runtime(chosen, torch.bfloat16 if native and not capped else torch.float32)
    if accelerator is None or accelerator.type != chosen.type:
        raise SettingsError(f"The device {device} is not present on this machine.")
    native = chosen.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return Runtime(chosen, torch.bfloat16 if native else torch.float16)


def quiet_transformers() -> Any:
    """The transformers module, with its own bars and advice off."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def to_array(tensor: Any) -> Floats:
    return np.asarray(tensor.float().cpu().numpy())


def unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12), np.float32)
