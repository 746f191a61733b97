"""Join the lines of text in one picture into blocks."""

import re
from collections.abc import Sequence
from statistics import median_high

from prism_video.text.sentences import join_words, letters
from prism_video.types import TextBox

MIN_SCORE = 0.8
CROWDED = 12  # lines; more than this is an application or a document, not a caption
CROWDED_SOFTWARE = 2
STANDS_OUT = 1.8  # times the usual height of a line

_ZERO_FOR_O = re.compile(r"(?<=\d) ?[0O]z\b")
_DOTS = re.compile(r"[.…]{2,}")


def text_blocks(boxes: Sequence[TextBox], software: bool) -> list[TextBox]:
    """Legible lines, joined where they stack or run on. In a crowded picture only much larger text counts."""
    lines = [box for box in boxes if box.score >= MIN_SCORE and len(letters(box.text)) >= 2]
    if len(boxes) > (CROWDED_SOFTWARE if software else CROWDED):
        usual = median_high(map(height, boxes))
        lines = [line for line in lines if height(line) >= STANDS_OUT * usual]
    blocks: list[list[TextBox]] = []
    for line in sorted(lines, key=lambda line: line.top + line.bottom):
        block = next((block for block in blocks if any(_adjoins(other, line) for other in block)), None)
        if block is None:
            blocks.append(block := [])
        to_right = (at for at, other in enumerate(block) if _same_row(other, line) and other.left > line.left)
        block.insert(next(to_right, len(block)), line)
    return [_joined(block) for block in blocks]


def height(box: TextBox) -> float:
    return box.bottom - box.top


def _joined(lines: Sequence[TextBox]) -> TextBox:
    return TextBox(
        _ZERO_FOR_O.sub(" oz", _DOTS.sub("…", join_words([line.text for line in lines]))),
        min(line.score for line in lines),
        min(line.left for line in lines),
        min(line.top for line in lines),
        max(line.right for line in lines),
        max(line.bottom for line in lines),
    )


def _same_row(a: TextBox, b: TextBox) -> bool:
    return abs(a.top + a.bottom - b.top - b.bottom) < 0.7 * min(height(a), height(b))


def _adjoins(above: TextBox, line: TextBox) -> bool:
    small, large = sorted((height(above), height(line)))
    apart = max(above.left, line.left) - min(above.right, line.right)
    if _same_row(above, line):
        return apart < 0.5 * small
    return large < 2.2 * small and line.top - above.bottom < 0.6 * small and apart < 0
