"""Write large spoken numbers in figures, as a guide would."""

import re

from text_to_num import alpha2digit

from prism_video.text.facts import amounts

_AWKWARD = re.compile(r"(?<![\d.])\d(?![\d.])|\d \d|\ba \d|\d and a")  # "the first 1", "3 50", "a 180"


def in_figures(text: str) -> str:
    """English that would read worse that way, or mean something else, is left in words."""
    written = alpha2digit(text, "en", threshold=10)
    awkward = len(_AWKWARD.findall(written)) > len(_AWKWARD.findall(text))
    return text if written == text or awkward or amounts(written) != amounts(text) else written
