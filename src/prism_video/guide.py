"""The result of a run, as stored in `summary.json`. Times are seconds as a player shows them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

FORMAT_VERSION = 1
WEAK_CONFIDENCE = 0.5  # a step below this is shown as needing review

EvidenceSource = Literal["speech", "screen", "vision"]


class Record(BaseModel):
    """An immutable part of a guide."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Span(Record):
    start: float
    end: float


class Source(Record):
    name: str
    duration: float
    path: str | None = None  # the input, relative to the guide's folder, with forward slashes
    fingerprint: str = ""  # identifies the input's content
    has_video: bool = True


class Quote(Span):
    source: EvidenceSource
    text: str
    score: float


class Keyframe(Record):
    time: float
    path: str  # relative to summary.json


class Step(Span):
    title: str
    text: str
    confidence: float
    keyframe: Keyframe | None = None
    evidence: tuple[Quote, ...] = ()
    cautions: tuple[str, ...] = ()  # the sentences of `text` that warn
    edited: bool = False  # a user wrote or changed this step

    @property
    def weak(self) -> bool:
        return self.confidence < WEAK_CONFIDENCE and not self.edited


class Chapter(Span):
    """A run of steps in a long guide: those that start inside the span."""

    title: str


class Label(Span):
    """A candidate description of what happens, and what became of it."""

    text: str
    source: EvidenceSource
    kept: bool = True
    reason: str = ""  # why it was dropped
    score: float = 0.0
    frames: tuple[float, ...] = ()  # times of the frames that it anchors, secondary matches included

    def dropped(self, reason: str) -> "Label":
        return self.model_copy(update={"kept": False, "reason": reason})

    def as_quote(self) -> Quote:
        return Quote(source=self.source, start=self.start, end=self.end, text=self.text, score=self.score)


class Finding(Record):
    """What the video shows of one checklist item."""

    item: str
    status: Literal["seen", "out_of_order", "missing", "cannot_tell"]
    start: float | None = None
    end: float | None = None
    confidence: float = 0.0
    evidence: tuple[Quote, ...] = ()


class Stats(Record):
    fps: float = 1.0  # sample i is the frame on screen at about i / fps
    sampled: int = 0
    candidates: int = 0
    captioned: int = 0
    anchored: int = 0
    windows: int = 0
    vlm_images: int = 0
    tokens: dict[str, int] = {}  # "prompt" and "completion"
    seconds: dict[str, float] = {}  # by stage, and "total"


class Guide(Record):
    version: int = FORMAT_VERSION
    source: Source
    settings: dict[str, Any] = {}
    warnings: tuple[str, ...] = ()  # about the guide itself: a truncated file, weak evidence
    language: str | None = None
    title: str
    summary: str
    needs: tuple[str, ...] = ()  # ingredients and tools
    steps: tuple[Step, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    checklist: tuple[Finding, ...] = ()
    segments: tuple[Span, ...] = ()
    labels: tuple[Label, ...] = ()
    importance: tuple[float, ...] = ()
    stats: Stats = Stats()

    @property
    def cautions(self) -> tuple[str, ...]:
        """Every warning that the steps give, in order."""
        return tuple(dict.fromkeys(caution for step in self.steps for caution in step.cautions))
