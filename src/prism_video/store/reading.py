"""Find and read stored guides."""

import json
import os
from pathlib import Path

from pydantic import ValidationError

from prism_video.editing.rerun import has_edits, settled
from prism_video.errors import InputError
from prism_video.guide import FORMAT_VERSION, Guide
from prism_video.guide.pictures import FRAMES
from prism_video.store.layout import BASELINE, SUMMARY
from prism_video.textfile import read_text

MAX_GUIDE_BYTES = 256 * 2**20


def load_guide(directory: Path | str) -> Guide:
    directory = Path(directory)
    if not (directory / SUMMARY).is_file():
        raise InputError(f"{directory} is not a guide's folder: it holds no {SUMMARY}.")
    return _read_guide(directory / SUMMARY)


def load_for_readers(directory: Path) -> Guide:
    """The guide as pages, exports and search may show it: with nothing that its user took out."""
    guide, baseline = load_guide(directory), load_baseline(directory)
    return settled(guide, baseline) if has_edits(guide, baseline) else guide


def load_baseline(directory: Path) -> Guide | None:
    """The guide as it was generated, if the folder still has that record."""
    try:
        return _read_guide(directory / BASELINE)
    except InputError:
        return None


def find_guides(root: Path) -> list[Path]:
    """Every guide folder at or under `root`, sorted. Hidden and linked folders are not entered."""
    found = []
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        if SUMMARY in files:
            found.append(Path(folder))
            subfolders[:] = [name for name in subfolders if name != FRAMES]
    return sorted(found)


def read_json(path: Path) -> object:
    try:
        try:
            with path.open("rb") as file:
                return json.loads(file.read(MAX_GUIDE_BYTES))
        except UnicodeDecodeError:  # not JSON's own encodings: an editor saved it
            return json.loads(read_text(path, MAX_GUIDE_BYTES))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from None


def _read_guide(path: Path) -> Guide:
    fields = read_json(path)
    version = fields.get("version") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(
            f"{path} is in format {version} and this PRISM reads up to {FORMAT_VERSION}; upgrade PRISM."
        )
    try:
        # A format 1 step has only its plain fields, from which `Step` makes its sentences and pictures.
        return Guide.model_validate(fields).changed(version=FORMAT_VERSION)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its top level"
        raise InputError(f"{path} is not a valid guide, at {place}: {first['msg']}.") from None
