"""Find the keys, tokens and known passwords that pictures of a screen show."""

from collections.abc import Sequence

import cv2
import numpy as np

from prism_video.actions.boxes import Box, strong_change
from prism_video.actions.ink import gaps_in, ink_of, line_height, text_lines
from prism_video.actions.labels import Labels
from prism_video.guide import Mark
from prism_video.protocols import ScreenReader
from prism_video.screen.deeds import mark_of
from prism_video.text.secrets import holds_secret, secrets_in
from prism_video.types import Image

SHORTEST_KEY = 7.5  # lines' heights without a space


class Censor:
    """One picture of a screen is much like the last, so a line that has not changed is not read again."""

    def __init__(self, reader: ScreenReader) -> None:
        self._reader = reader
        self._last: Image | None = None
        self._texts: dict[Box, str] = {}

    def blurs(self, picture: Image, known: Sequence[str]) -> tuple[Mark, ...]:
        """One for each line that holds a secret. With none known, only lines with a long word are read."""
        grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY))
        unit, last = line_height([grey]), self._last
        lines = [line for line in text_lines(grey, gap=unit) if known or _has_long_word(line, grey)]
        texts = {
            box: text
            for box, text in self._texts.items()
            if last is not None and last.shape == grey.shape and not strong_change(box.of(last), box.of(grey))
        }
        new = [line for line in lines if not any(line.inside(box.grown(2)) for box in texts)]
        read = Labels(self._reader, unit).each(grey, [line.grown(2) for line in new], least_score=0)
        texts |= {line: label.text if label else "" for line, label in zip(new, read, strict=True)}
        self._last, self._texts = grey, texts
        return tuple(
            mark_of("blur", line.grown(unit, unit / 4), (grey.shape[1], grey.shape[0]))
            for line, text in texts.items()
            if any(secrets_in(text)) or holds_secret(text, known)
        )


def _has_long_word(line: Box, picture: Image) -> bool:
    if line.width < SHORTEST_KEY * line.height:
        return False
    starts, widths = gaps_in(ink_of(line.grown(2).of(picture)))
    spaces = starts[widths > max(0.25 * line.height, 2.6 * np.median(widths))] if len(widths) else starts
    return bool(np.diff([0, *spaces.tolist(), line.width]).max() >= SHORTEST_KEY * line.height)
