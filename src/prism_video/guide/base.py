"""What the parts of a guide are built from."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from prism_video.intervals import Interval

QuoteSource = Literal["speech", "screen", "vision"]


class Record(BaseModel):
    """An immutable part of a guide."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


class Span(Record):
    start: float
    end: float

    @property
    def interval(self) -> Interval:
        return self.start, self.end


class Quote(Span):
    """Something said, written or seen, word for word."""

    source: QuoteSource
    text: str  # empty for a picture alone, and for words that a user took out
    score: float
