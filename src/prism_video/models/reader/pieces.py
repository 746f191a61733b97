"""Words as the reader's encoder takes them, in training and in use."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import sentencepiece
from numpy.typing import NDArray
from safetensors import safe_open

from prism_video.types import Floats

START, PADDING, END, UNKNOWN = range(4)  # XLM-RoBERTa's own; every other piece is SentencePiece's plus one
WINDOW = 128  # pieces read at once, without the start and the end
LONGEST_WORD = 48  # in pieces; a word of an unspaced script is a whole phrase


class Vocabulary:
    """Its table of embeddings is two thirds of the encoder, and stays on disk."""

    def __init__(self, folder: Path) -> None:
        self._splitter = sentencepiece.SentencePieceProcessor(str(folder / "sentencepiece.bpe.model"))
        weights = safe_open(folder / "model.safetensors", "numpy")
        table = weights.get_slice(next(name for name in weights.keys() if "word_embeddings" in name))  # noqa: SIM118
        self._row = cache(lambda piece: table[piece])

    def split(self, words: Sequence[str]) -> list[list[int]]:
        """At least one piece for each word."""
        return [
            [piece + 1 if piece else UNKNOWN for piece in pieces[:LONGEST_WORD]] or [UNKNOWN]
            for pieces in self._splitter.encode(list(words), num_threads=1)
        ]

    def embed(self, windows: Sequence[Sequence[int]]) -> tuple[Floats, NDArray[np.int64]]:
        """The windows' embeddings, each between a start and an end, and the mask of what is no padding."""
        ids = np.full((len(windows), max(map(len, windows)) + 2), PADDING, np.int64)
        for row, window in zip(ids, windows, strict=True):
            row[: len(window) + 2] = [START, *window, END]
        used, places = np.unique(ids, return_inverse=True)
        vectors = np.stack([self._row(piece) for piece in used.tolist()])
        return vectors[places], (ids != PADDING).astype(np.int64)
