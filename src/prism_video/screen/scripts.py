"""Tell the lines that could not be read: the screen reader knows only Latin, Chinese and Japanese."""

from prism_video.screen.blocks import MIN_SCORE, height
from prism_video.text.languages import detect_language
from prism_video.types import TextBox

SHORTEST = 3.5  # times as wide as it is tall
SMALLEST = 0.035  # of the picture's height
SPARSEST = 0.6  # letters for each square of a line; of other scripts only the digits come through


def is_unread(line: TextBox, aspect: float) -> bool:
    """`aspect` is the picture's width over its height. Vietnamese is read with many of its vowels missing."""
    squares = (line.right - line.left) * aspect / max(height(line), 1e-3)
    if squares < SHORTEST or height(line) < SMALLEST:
        return False
    letters = sum(letter.isalpha() for letter in line.text)
    if line.score < MIN_SCORE or (
        letters < SPARSEST * squares / 2 and len(line.text) < 2 * SPARSEST * squares
    ):
        return True
    return not line.text.isascii() and max(line.text) < "\u2000" and detect_language(line.text) == "vi"
