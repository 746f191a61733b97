"""Generous counts of tokens, for a model whose tokenizer is unknown."""

import re

from prism_video.types import Image

LEAST_PER_PICTURE = 600  # LLaVA takes 576 whatever the size
PIXELS_PER_TOKEN = 750  # Qwen-VL takes one for 28×28
LARGEST_PICTURE = 1024**2  # pixels; a server is sent none larger

# Up to three letters or one other character. English takes about two thirds of this count.
_PIECE = re.compile(r" ?(?:[A-Z]?[a-z]{1,3}(?![a-z]*\d)|[^\x80-\U0010ffff])")


def text_tokens(text: str) -> int:
    rest, plain = _PIECE.subn("", text)
    return 1 + plain + len(rest.encode(errors="replace"))


def picture_tokens(image: Image) -> int:
    return max(LEAST_PER_PICTURE, min(image.shape[0] * image.shape[1], LARGEST_PICTURE) // PIXELS_PER_TOKEN)
