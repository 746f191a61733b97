"""Networks that OpenVINO compiles once for this CPU. They load without PyTorch, and run faster."""

import gc
import logging
import mmap
import sys
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prism_video.cache import REVISION, cache_key
from prism_video.models.hub import converted
from prism_video.models.networks.blueprint import Blueprint, Inputs, Network
from prism_video.models.runtime import LOADING, cpu_threads, release_memory, to_array, unit_rows
from prism_video.types import Floats

# OpenVINO reports every import to its maker, unless it finds that this package cannot be imported.
sys.modules.setdefault("openvino_telemetry", None)  # type: ignore[arg-type]
import openvino  # noqa: E402

log = logging.getLogger(__name__)

FILE = "network.bin"
MIN_AGREEMENT = 0.995  # the cosine between PyTorch's answer and the compiled one


class _Stored:
    """A compiled network, read from a mapped file that must stay open as long as it."""

    def __init__(self, path: Path, options: dict[str, Any]) -> None:
        with path.open("rb") as file:
            self._file = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)  # Tensor refuses read-only
        contents = openvino.Tensor(np.frombuffer(self._file, np.uint8), shared_memory=True)
        self._model = _core().import_model(contents, "CPU", options)

    def __call__(self, *inputs: NDArray[Any]) -> Floats:
        output = _run(self._model, inputs)
        if sys.platform == "linux":  # it has repacked the weights, so they need not count twice
            self._file.madvise(mmap.MADV_DONTNEED)
        return output


def _run(model: Any, inputs: Inputs) -> Floats:
    return np.asarray(model.create_infer_request().infer(inputs)[0])


def has_bfloat16() -> bool:
    preferred = _core().get_property("CPU", "INFERENCE_PRECISION_HINT")
    return preferred == openvino.Type.bf16 and not _machine().endswith("AVX2")  # oneDNN may be capped


def compiled_network(blueprint: Blueprint) -> Network | None:
    """None for an architecture that does not compile to the same answers."""
    name = "-".join(map(str, filter(None, (blueprint.tower, *blueprint.arguments, blueprint.version[:8]))))
    form = f"{name}-{cache_key(REVISION, _machine(), _precision(blueprint))[:8]}"
    file = converted(blueprint.folder, form, lambda target: _save(blueprint, target)) / FILE
    return _Stored(file, _options(blueprint)) if file.is_file() else None


def _save(blueprint: Blueprint, target: Path) -> None:
    target.mkdir()
    with LOADING:  # one at a time, as each takes gigabytes
        _compile(blueprint, target / FILE)
        gc.collect()
        release_memory()


def _compile(blueprint: Blueprint, file: Path) -> None:
    """Tracing can fix what should vary, so the file is written only if the second example agrees."""
    import torch

    first, second = blueprint.examples
    shapes = [
        np.where(np.equal(one.shape, other.shape), one.shape, -1).tolist()
        for one, other in zip(first, second, strict=True)
    ]
    module = blueprint.build(torch.bfloat16 if _precision(blueprint) == "bf16" else torch.float32)
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):
        expected = to_array(module(*map(torch.from_numpy, second)))
        try:
            tensors = tuple(map(torch.from_numpy, first))
            traced = torch.jit.trace(module, tensors, check_trace=False)
            graph = openvino.convert_model(traced, example_input=tensors, input=shapes)
            model = _core().compile_model(graph, "CPU", _options(blueprint))
            agreement = (unit_rows(_run(model, second)) * unit_rows(expected)).sum(axis=-1).mean()
        except Exception:
            log.debug("%s does not compile.", blueprint.folder, exc_info=True)
            return
    if agreement >= MIN_AGREEMENT:
        file.write_bytes(model.export_model().getbuffer())  # here, as it borrows the module's weights


def _precision(blueprint: Blueprint) -> str:
    return "bf16" if has_bfloat16() and not blueprint.exact else "f32"


def _options(blueprint: Blueprint) -> dict[str, Any]:
    return {
        "INFERENCE_PRECISION_HINT": _precision(blueprint),
        "INFERENCE_NUM_THREADS": cpu_threads(),
        "ENABLE_CPU_PINNING": False,  # several networks run at once
    }


@cache
def _machine() -> str:
    """The release and the instruction set, without which a compiled file is refused."""
    nothing = openvino.op.Parameter(openvino.Type.f32, openvino.Shape([1]))
    model = _core().compile_model(openvino.Model([nothing.output(0)], [nothing]), "CPU")
    return str(model.get_property("RUNTIME_REQUIREMENTS"))


@cache
def _core() -> Any:
    return openvino.Core()
