"""Find a model's files: a folder, an earlier download, or Hugging Face."""

import json
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from prism_video.cache import cache_key
from prism_video.errors import ModelError, PrismError
from prism_video.files import replacing, write_atomically
from prism_video.types import Progress, no_progress

Model = TypeVar("Model")

_SUPPORT_FILES = (".json", ".txt", ".model", ".jinja")


def model_folder(name: str, progress: Progress = no_progress) -> Path:
    """The folder that holds the model. Once it is whole, no request is made again."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    receipt = derived_folder(name) / "download.json"
    if receipt.is_file():
        files = [Path(file) for file in json.loads(receipt.read_text())]
        if all(file.is_file() for file in files):
            return files[0].parent
    files = _download(name, progress)
    write_atomically(receipt, json.dumps([str(file) for file in files]).encode())
    return files[0].parent


def derived_folder(name: str) -> Path:
    """Where to keep what we make from a model, beside the hub's own cache."""
    from huggingface_hub import cached_assets_path

    return Path(cached_assets_path("prism-video", Path(name).name or "model", revision(name)))


def converted(folder: Path, form: str, convert: Callable[[Path], None]) -> Path:
    """The model in another form. `convert` makes that folder once, and a kill leaves no half of it."""
    target = derived_folder(str(folder)) / form
    with FileLock(target.with_suffix(".lock")):
        if not target.is_dir():
            for abandoned in target.parent.glob(f".*{form}.partial"):  # by a kill
                shutil.rmtree(abandoned, ignore_errors=True)
            with replacing(target, label=form) as partial:
                convert(partial)
    return target


def revision(name: str) -> str:
    """Identifies a model in cache keys: a hub model by its name, a folder by its files too."""
    folder = Path(name).expanduser()
    files = sorted(file for file in folder.iterdir() if file.is_file()) if folder.is_dir() else []
    return cache_key(name, [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turn any library's failure to fetch or load a model into one sentence."""
    try:
        yield
    except PrismError:
        raise
    except Exception as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        raise ModelError(f"The model {name} cannot be loaded: {cause}.") from error


def once(name: str, load: Callable[[], Model]) -> Callable[[], Model]:
    """Load on the first call, whichever thread makes it."""
    lock, cached = threading.Lock(), cache(load)

    def get() -> Model:
        with lock, loading(name):
            return cached()

    return get


def _download(name: str, progress: Progress) -> list[Path]:
    from huggingface_hub import HfApi, hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    try:
        info = HfApi().model_info(name, timeout=30)
    except Exception as error:
        raise ModelError(
            f"The model {name} is not a folder and cannot be fetched from Hugging Face "
            f"({type(error).__name__}); check the name and the connection."
        ) from error
    wanted = _needed_files([file.rfilename for file in info.siblings or []])
    if not wanted:
        raise ModelError(f"The model {name} has no weights in a format that PRISM reads.")
    total = sum(
        hf_hub_download(name, file, revision=info.sha, dry_run=True).file_size or 0 for file in wanted
    )
    done = 0

    class Meter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done += int(n or 0)
            progress(f"download {name}", min(done, total), total)

    files = [Path(hf_hub_download(name, file, revision=info.sha, tqdm_class=Meter)) for file in wanted]
    if done:
        progress(f"download {name}", total, total)
    return files


def _needed_files(names: list[str]) -> list[str]:
    """One copy of the weights and the small files that describe them, top-level ones first."""
    top = [name for name in names if "/" not in name]
    weights = [name for name in top if name.endswith(".safetensors")] or [
        name for name in top if name.endswith(".bin") and "model" in name
    ]
    pooling = [name for name in names if name == "1_Pooling/config.json"]
    return weights and weights + [name for name in top if name.endswith(_SUPPORT_FILES)] + pooling
