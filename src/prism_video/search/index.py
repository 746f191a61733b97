"""The searchable form of one guide, and of a whole library."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from prism_video.cache import Codec
from prism_video.guide import Guide, Picture, Step
from prism_video.models.hub import revision
from prism_video.models.registry import Models
from prism_video.search.words import searchable
from prism_video.store.pictures import open_picture
from prism_video.text.languages import is_english
from prism_video.types import Floats

PICTURE_SIDE = 448
PICTURE_BATCH = 32

Stamp = tuple[int, int, int, int]


@dataclass(frozen=True)
class Entry:
    """One guide. `meanings` and `pictures` have a row per step; a step with no picture has zeros."""

    directory: Path
    title: str
    english: bool
    steps: tuple[Step, ...]
    words: tuple[str, ...]
    title_words: str
    meanings: Floats
    pictures: Floats


@dataclass(frozen=True)
class Vectors:
    """Embeddings from one model, and the row of the library that each belongs to."""

    rows: NDArray[np.intp]
    values: Floats


class Library:
    """Every step of many guides, one to a row."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.rows = [(entry, index) for entry in entries for index in range(len(entry.steps))]
        self.english = _gather(entries, lambda entry: entry.meanings if entry.english else _NONE)
        self.other_languages = _gather(entries, lambda entry: _NONE if entry.english else entry.meanings)
        self.pictures = _gather(entries, lambda entry: entry.pictures)


def stamp(file: Path) -> Stamp | None:
    """Changes whenever the file does."""
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def index_guide(directory: Path, guide: Guide, models: Models) -> Entry:
    english = is_english(guide.language)
    texts = [step.text if step.title in step.text else f"{step.title}. {step.text}" for step in guide.steps]
    keyframes = [step.keyframe for step in guide.steps]
    settings = models.settings
    # The models cache each vector too, but one entry per guide is read faster and needs no picture decoded.
    meanings = models.cache.value(
        ("search meanings", revision(settings.text_encoder), english, texts),
        lambda: models.text_encoder_for(guide.language).embed_texts(texts) if texts else _NONE,
        _MATRIX,
    )
    files = [picture and (picture.shown_path, stamp(directory / picture.path)) for picture in keyframes]
    pictures = models.cache.value(
        ("search pictures", revision(settings.image_text_encoder), files),
        lambda: _embed_pictures(directory, keyframes, models),
        _MATRIX,
    )
    words = tuple(map(searchable, texts))
    return Entry(
        directory, guide.title, english, guide.steps, words, searchable(guide.title), meanings, pictures
    )


def _embed_pictures(directory: Path, keyframes: Sequence[Picture | None], models: Models) -> Floats:
    vectors = _NONE
    for start in range(0, len(keyframes), PICTURE_BATCH):
        batch = {
            row: np.array(picture)
            for row, keyframe in enumerate(keyframes[start : start + PICTURE_BATCH], start)
            if keyframe and (picture := open_picture(directory, keyframe, PICTURE_SIDE))
        }
        if batch:
            fresh = models.image_text_encoder.embed_images(list(batch.values()))
            if not vectors.size:
                vectors = np.zeros((len(keyframes), fresh.shape[1]), np.float32)
            vectors[list(batch)] = fresh
    return vectors


def _gather(entries: Sequence[Entry], part: Callable[[Entry], Floats]) -> Vectors | None:
    rows, values, first = [], [], 0
    for entry in entries:
        matrix = part(entry)
        if len(present := np.flatnonzero(matrix.any(axis=1))):
            rows.append(first + present)
            values.append(matrix[present])
        first += len(entry.steps)
    return Vectors(np.concatenate(rows), np.concatenate(values)) if rows else None


def _dump(matrix: Floats) -> bytes:
    target = BytesIO()
    np.save(target, matrix)
    return target.getvalue()


_NONE: Floats = np.zeros((0, 0), np.float32)
_MATRIX: Codec[Floats] = Codec(_dump, lambda data: np.load(BytesIO(data), allow_pickle=False))
