"""Sentence embeddings, from a model in the sentence-transformers layout."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from prism_video.models.hub import converted
from prism_video.models.networks import Blueprint, Inputs, load_network
from prism_video.models.runtime import LOADING, quiet_transformers, unit_rows
from prism_video.types import Floats

MAX_TOKENS = 128


class SentenceEncoder:
    def __init__(self, folder: Path, device: str | None) -> None:
        saved = converted(folder, "tokenizer", lambda target: _save_tokenizer(folder, target))
        self._tokenizer = Tokenizer.from_file(str(saved / "tokenizer.json"))
        examples = (
            self._tokenize(["Stir.", "Stir it well."]),
            self._tokenize(["Wait.", "Now loosen the two nuts and lift the cover off.", "Do not touch it."]),
        )
        # Exact, so that a sentence's vector does not depend on what it is batched with.
        self._network = load_network(Blueprint(folder, "Sentences", examples, exact=True), device)

    def embed_texts(self, texts: Sequence[str]) -> Floats:
        return unit_rows(self._network(*self._tokenize(texts)))

    def _tokenize(self, texts: Sequence[str]) -> Inputs:
        rows = self._tokenizer.encode_batch(list(texts))
        return np.array([row.ids for row in rows]), np.array([row.attention_mask for row in rows])


def _save_tokenizer(folder: Path, target: Path) -> None:
    """As transformers sets it up, in the one file that loads without transformers."""
    with LOADING:
        tokenizer = quiet_transformers().AutoTokenizer.from_pretrained(folder)
    backend = tokenizer.backend_tokenizer
    backend.enable_truncation(MAX_TOKENS)
    backend.enable_padding(
        direction=tokenizer.padding_side, pad_id=tokenizer.pad_token_id, pad_token=tokenizer.pad_token
    )
    target.mkdir()
    backend.save(str(target / "tokenizer.json"))
