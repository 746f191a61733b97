"""The default image-text encoder: SigLIP 2 at a fixed size. Each tower loads when it is first needed."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import PIL.Image
import sentencepiece
from safetensors import safe_open

from prism_video.models.hub import once
from prism_video.models.networks import Blueprint, Inputs, example_images, load_network
from prism_video.models.runtime import unit_rows
from prism_video.types import Floats, Image

WEIGHTS = "model.safetensors"
TABLE = "text_model.embeddings.token_embedding.weight"
TOKENS = 64  # it reads its result at the last position, and was trained on text padded to this length


def is_siglip2(folder: Path) -> bool:
    """Whether it is laid out as its makers publish it. Any other form loads through transformers."""
    if not all((folder / name).is_file() for name in ("tokenizer.model", WEIGHTS, "config.json")):
        return False
    with safe_open(folder / WEIGHTS, "numpy") as weights:
        readable = TABLE in weights.keys() and weights.get_slice(TABLE).get_dtype() == "F32"  # noqa: SIM118
    return readable and json.loads((folder / "config.json").read_bytes()).get("model_type") == "siglip"


class Siglip2Encoder:
    def __init__(self, folder: Path, device: str | None) -> None:
        config = json.loads((folder / "preprocessor_config.json").read_bytes())
        width, height = self._size = config["size"]["width"], config["size"]["height"]
        self._resample = config["resample"]
        # SentencePiece loads the 256,000-word vocabulary in 40 ms, where tokenizers takes two seconds.
        self._tokenizer = sentencepiece.SentencePieceProcessor(str(folder / "tokenizer.model"))
        self._table = safe_open(folder / WEIGHTS, "numpy").get_slice(TABLE)
        images = Blueprint(folder, "SiglipImages", example_images(height, width))
        texts = Blueprint(
            folder, "SiglipTexts", (self._look_up(["a nut", "a pan"]), self._look_up(["a saw"]))
        )
        self._images = once(str(folder), lambda: load_network(images, device))
        self._texts = once(str(folder), lambda: load_network(texts, device))

    def embed_images(self, images: Sequence[Image]) -> Floats:
        batch = [PIL.Image.fromarray(image).resize(self._size, self._resample) for image in images]
        return unit_rows(self._images()(np.array(batch)))

    def embed_texts(self, texts: Sequence[str]) -> Floats:
        return unit_rows(self._texts()(*self._look_up(texts)))

    def _look_up(self, texts: Sequence[str]) -> Inputs:
        ids = np.full((len(texts), TOKENS), self._tokenizer.pad_id(), np.int64)
        for row, tokens in zip(ids, self._tokenizer.encode([text.lower() for text in texts]), strict=True):
            kept = [*tokens[: TOKENS - 1], self._tokenizer.eos_id()]
            row[: len(kept)] = kept
        used, places = np.unique(ids, return_inverse=True)
        return (np.stack([self._table[token] for token in used.tolist()])[places],)
