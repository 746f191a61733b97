"""Tags texts of any length, a window at a time."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from prism_video.files import checksum
from prism_video.models.networks import Blueprint, load_network
from prism_video.models.reader.pieces import WINDOW, Vocabulary
from prism_video.tags import COLUMNS, Role
from prism_video.types import Floats

ENCODER = "FacebookAI/xlm-roberta-base"
WEIGHTS = Path(__file__).with_name("weights.safetensors")
STRIDE = WINDOW // 2  # so each piece is read twice, and once with plenty on both sides
BATCH = 8


@cache
def weights_checksum() -> str:
    return checksum(WEIGHTS.read_bytes())


class WordTagger:
    def __init__(self, folder: Path, device: str | None) -> None:
        self._vocabulary = Vocabulary(folder)
        pieces = [
            piece
            for word in self._vocabulary.split(["Now", "lift", "the", "cover", "off."])
            for piece in word
        ]
        examples = (
            self._vocabulary.embed([pieces[:3], pieces[1:3]]),
            self._vocabulary.embed([pieces, pieces[2:], pieces]),
        )
        self._network = load_network(
            Blueprint(folder, "Reader", examples, version=weights_checksum()), device
        )

    def tag(self, texts: Sequence[Sequence[str]]) -> list[Floats]:
        split = [self._vocabulary.split(words) for words in texts]
        logits = self._logits([[piece for word in words for piece in word] for words in split])
        return [
            _by_word(rows, [len(word) for word in words]) for rows, words in zip(logits, split, strict=True)
        ]

    def _logits(self, texts: Sequence[Sequence[int]]) -> list[Floats]:
        """For each piece, the mean of the windows that hold it. Each counts most at its middle."""
        places = [
            (text, start)
            for text, pieces in enumerate(texts)
            if pieces
            for start in (*range(0, len(pieces) - WINDOW, STRIDE), max(0, len(pieces) - WINDOW))
        ]
        sums = [np.zeros((len(pieces), COLUMNS), np.float32) for pieces in texts]
        weights = [np.zeros((len(pieces), 1), np.float32) for pieces in texts]
        for first in range(0, len(places), BATCH):
            batch = places[first : first + BATCH]
            windows = [texts[text][start : start + WINDOW] for text, start in batch]
            outputs = self._network(*self._vocabulary.embed(windows))
            for (text, start), window, rows in zip(batch, windows, outputs, strict=True):
                weight = np.bartlett(len(window) + 2)[1:-1, None]
                sums[text][start : start + WINDOW] += weight * rows[1 : 1 + len(window)]
                weights[text][start : start + WINDOW] += weight
        return [total / weight for total, weight in zip(sums, weights, strict=True)]


def _by_word(logits: Floats, lengths: Sequence[int]) -> Floats:
    """Probabilities from the mean of each word's pieces."""
    if not lengths:
        return logits
    odds = np.exp(np.add.reduceat(logits, np.cumsum([0, *lengths[:-1]])) / np.array(lengths)[:, None])
    roles, tags = np.split(odds, [len(Role)], axis=1)
    return np.hstack([roles / roles.sum(axis=1, keepdims=True), tags / (1 + tags)], dtype=np.float32)
