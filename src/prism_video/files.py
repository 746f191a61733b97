"""Safe file names, and writes that happen whole or not at all."""

import hashlib
import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from prism_video.errors import OutputError

MAX_NAME_BYTES = 200  # leaves room for suffixes within the usual limit of 255
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a refusal by the file system into one sentence."""
    try:
        yield
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}.") from None


@contextmanager
def locked(lock: Path) -> Iterator[None]:
    lock.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock):
        yield


def write_durably(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    _flush(path)


@contextmanager
def replacing(path: Path, label: str = "") -> Iterator[Path]:
    """A place to build a file or a folder, which takes the name `path` only once it is whole."""
    partial = path.with_name(f".{secrets.token_hex(8)}{label}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield partial
        for file in partial.iterdir() if partial.is_dir() else [partial]:
            _flush(file)
        partial.replace(path)
    finally:
        if partial.is_dir():
            shutil.rmtree(partial, ignore_errors=True)
        else:
            partial.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was."""
    with writing(path), replacing(path) as partial:
        partial.write_bytes(data)


def safe_name(text: str, fallback: str = "guide", stand_in: str = "_") -> str:
    """A visible, single path component that common file systems accept."""
    short = text.encode(errors="replace")[:MAX_NAME_BYTES].decode(errors="ignore")
    return _FORBIDDEN.sub(stand_in, short).strip(". ") or fallback


def _flush(file: Path) -> None:
    """So that a power cut leaves no half of it."""
    if file.is_file():
        file.chmod(file.stat().st_mode | stat.S_IWUSR)  # a copy of a read-only file is read-only
        with file.open("ab") as written:
            os.fsync(written.fileno())
