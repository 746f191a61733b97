"""Read a text file that a user saved, in whatever encoding."""

import tomllib
from pathlib import Path
from typing import Any

import chardet

from prism_video.errors import InputError

MAX_TEXT_BYTES = 32 * 2**20
# A lone "½" or "°" fits many code pages about equally; such near ties go to the commonest.
HEAD_START = {"cp1252": 0.02}


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """The file's text, with plain newlines."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / 2**20:g} MB for such a file.")
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=limit,
        prefer_superset=True,
        compat_names=False,
    )
    best = max(guesses, key=lambda it: it["confidence"] + HEAD_START.get(it["encoding"] or "", 0))
    if (encoding := best["encoding"]) is None:
        raise InputError(f"{path} is not a text file; save it as UTF-8.")
    return "\n".join(data.decode(encoding, "replace").splitlines())


def read_toml(path: Path, limit: int = MAX_TEXT_BYTES) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, limit))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
