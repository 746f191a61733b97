"""Draw a picture's marks into it."""

import cmath
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from prism_video.guide import Mark

COLOUR = (230, 40, 30)
BLUR_CELLS = 2  # across a blur's shorter side; too few for any letter to be worked out


def with_marks(picture: Image.Image, marks: Sequence[Mark]) -> Image.Image:
    """Blurs come first, so that they smear no box, and the last crop comes last."""
    image = picture.convert("RGB")
    crops = [_corners(mark, image) for mark in marks if mark.kind == "crop"]
    left, top, right, bottom = shown = crops[-1] if crops else (0, 0, *image.size)
    pen, width = ImageDraw.Draw(image), max(2, max(right - left, bottom - top) // 160)
    for mark in sorted(marks, key=lambda mark: mark.kind != "blur"):
        if mark.kind == "blur":
            _blur(image, _corners(mark, image))
        elif mark.kind == "box":
            pen.rectangle(_corners(mark, image), outline=COLOUR, width=width)
        elif mark.kind == "arrow":
            tail, head = (
                complex(x * image.width, y * image.height)
                for x, y in ((mark.x1, mark.y1), (mark.x2, mark.y2))
            )
            _arrow(pen, tail, head, width)
    return image.crop(shown)


def _corners(mark: Mark, image: Image.Image) -> tuple[int, int, int, int]:
    (left, right), (top, bottom) = sorted((mark.x1, mark.x2)), sorted((mark.y1, mark.y2))
    width, height = image.size
    return int(left * width), int(top * height), math.ceil(right * width), math.ceil(bottom * height)


def _blur(image: Image.Image, corners: tuple[int, int, int, int]) -> None:
    part = image.crop(corners)
    cell = max(min(part.size) / BLUR_CELLS, max(part.size) / 6)
    coarse = part.resize((math.ceil(part.width / cell), math.ceil(part.height / cell)), Image.Resampling.BOX)
    image.paste(coarse.resize(part.size, Image.Resampling.BILINEAR), corners)


def _arrow(pen: ImageDraw.ImageDraw, tail: complex, head: complex, width: int) -> None:
    back = cmath.rect(5 * width, cmath.phase(tail - head))
    shaft = (tail, head + back)
    point = (head, head + back * (1 + 0.5j), head + back * (1 - 0.5j))
    pen.line([(end.real, end.imag) for end in shaft], COLOUR, width)
    pen.polygon([(corner.real, corner.imag) for corner in point], COLOUR)
