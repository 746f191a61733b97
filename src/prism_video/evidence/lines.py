"""Evidence: everything said, written on screen or seen, as numbered, timed lines."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from prism_video.guide import WEAK_CONFIDENCE, Label, Quote
from prism_video.text.negation import prohibits
from prism_video.types import Image


class Reason(StrEnum):
    """Why a line is no part of the guide. The values are what a reader of `summary.json` sees."""

    CHATTER = "chatter"
    GOAL = "it names the task"
    DETAIL = "more detail than was asked for"
    GARBLED = "an aside that is too garbled to follow"
    RECAP = "a recap or a preview"
    MISTAKE = "a mistake that is undone"
    NO_PROCEDURE = "a song or talk, not a procedure"
    WATERMARK = "a watermark or a standing title"
    CARD = "a title, a logo or a plug"
    FLEETING = "words on an object, or seen too briefly"
    ILLEGIBLE = "its number cannot be read with certainty"
    SCRAP = "too little to mean anything"
    SCENERY = "part of the scenery"
    REPEAT = "repeats the narration"
    SHOWN = "the action on screen says the same"
    NOTHING_NEW = "adds no amount or warning to the narration"
    UNUSED = "the writer had no use for it"
    VAGUE = "too vague: it names no action"
    NOT_SHOWN = "the picture does not bear it out"
    UNCONFIRMED = "a second frame was described differently"


@dataclass(frozen=True, kw_only=True)
class Line:
    quote: Quote
    warns: bool = False
    disputes: bool = False  # it gives another amount or "not" than the speech at its time
    left_out: Reason | None = None
    corrected: str | None = None  # its words without those that the speaker took back

    @property
    def start(self) -> float:
        return self.quote.start

    @property
    def end(self) -> float:
        return self.quote.end

    @property
    def meant(self) -> str:
        return self.quote.text if self.corrected is None else self.corrected

    @property
    def surely_warns(self) -> bool:
        """The reader gives a warning the benefit of the doubt. A writer may overrule it where it had any."""
        return self.warns and (self.quote.score >= WEAK_CONFIDENCE or prohibits(self.meant))

    def dropped(self, reason: Reason | None) -> Self:
        return replace(self, left_out=reason)

    def as_label(self) -> Label:
        return Label(**self.quote.model_dump(), kept=not self.left_out, reason=str(self.left_out or ""))


@dataclass(frozen=True, kw_only=True)
class Still(Line):
    """A frame that a writer is shown. It has no words, and its time is that of its scene."""

    frame: int
    picture: Callable[[], Image] = field(compare=False)


@dataclass(frozen=True)
class Evidence:
    """A line's number is its place."""

    lines: tuple[Line, ...]

    def cited(self, numbers: tuple[int, ...]) -> list[Line]:
        return [self.lines[number] for number in numbers if 0 <= number < len(self.lines)]
