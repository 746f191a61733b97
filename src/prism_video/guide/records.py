"""The guide as a whole."""

from typing import Any, Literal

from pydantic import Field, computed_field

from prism_video.guide.base import Quote, QuoteSource, Record, Span
from prism_video.guide.phrases import Phrase
from prism_video.guide.pictures import Picture
from prism_video.guide.step import Step

FORMAT_VERSION = 2


class Source(Record):
    name: str
    duration: float
    path: str | None = None  # the input, relative to the guide's folder, with forward slashes
    fingerprint: str = ""  # identifies the input's content
    has_video: bool = True


class Chapter(Span):
    """A run of steps in a long guide: those that start inside the span."""

    title: str


class Label(Span):
    """A candidate description of what happens, and what became of it."""

    text: str
    source: QuoteSource
    kept: bool = True
    reason: str = ""  # why it was dropped
    score: float = 0.0
    frames: tuple[float, ...] = ()  # times of the frames that it anchors, secondary matches included

    def dropped(self, reason: str) -> "Label":
        return self.model_copy(update={"kept": False, "reason": reason})

    def as_quote(self) -> Quote:
        return Quote(source=self.source, start=self.start, end=self.end, text=self.text, score=self.score)


class Removal(Span):
    """A time whose words a user took out of the guide."""

    source: QuoteSource


class Finding(Record):
    """What the video shows of one checklist item."""

    item: str
    status: Literal["seen", "out_of_order", "missing", "cannot_tell"]
    start: float | None = None
    end: float | None = None
    confidence: float = 0.0
    evidence: tuple[Quote, ...] = ()
    unseen_parts: tuple[str, ...] = ()  # of a missing item that the video has in part

    @computed_field  # type: ignore[prop-decorator]
    @property
    def said_otherwise(self) -> bool:
        """Whether it is missing because the video contradicts it, in the words of its evidence."""
        return self.status == "missing" and bool(self.evidence) and not self.unseen_parts


class Stats(Record):
    fps: float = 1.0  # sample i is the frame on screen at about i / fps
    sampled: int = 0
    candidates: int = 0
    captioned: int = 0
    anchored: int = 0
    windows: int = 0
    vlm_images: int = 0
    tokens: dict[str, int] = Field(default_factory=dict)  # "prompt" and "completion"
    seconds: dict[str, float] = Field(default_factory=dict)  # by stage, and "total"


class Guide(Record):
    version: int = FORMAT_VERSION
    source: Source
    settings: dict[str, Any] = Field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # about the guide itself: a truncated file, weak evidence
    language: str | None = None
    title: str
    summary: str
    summary_checksum: str = ""  # of the summary as it was last made from the steps; any other is not ours
    needs: tuple[str, ...] = ()  # ingredients and tools
    steps: tuple[Step, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    checklist: tuple[Finding, ...] = ()
    segments: tuple[Span, ...] = ()
    labels: tuple[Label, ...] = ()
    removed: tuple[Removal, ...] = ()
    importance: tuple[float, ...] = ()
    stats: Stats = Stats()
    phrases: dict[str, str] = Field(default_factory=dict)  # the headings and labels of pages, in its language

    def say(self, phrase: Phrase) -> str:
        return self.phrases.get(phrase.name.lower()) or phrase.value

    @property
    def pictures(self) -> tuple[Picture, ...]:
        return tuple(dict.fromkeys(picture for step in self.steps for picture in step.pictures))

    @property
    def cautions(self) -> tuple[str, ...]:
        """Every warning that the steps give, in order."""
        return tuple(dict.fromkeys(caution for step in self.steps for caution in step.cautions))
