"""A plan: what a guide will say, with each sentence citing its lines of evidence."""

from dataclasses import dataclass

from prism_video.guide import Kind


@dataclass(frozen=True)
class PlannedSentence:
    text: str
    kind: Kind
    cites: tuple[int, ...]
    confidence: float = 1.0


@dataclass(frozen=True)
class PlannedStep:
    title: str
    sentences: tuple[PlannedSentence, ...]
    main: int = 0  # the place of the sentence that its title and its picture are about


@dataclass(frozen=True)
class Need:
    text: str
    cites: tuple[int, ...]


@dataclass(frozen=True)
class Plan:
    """It holds no times: those come from what it cites."""

    steps: tuple[PlannedStep, ...]
    title: str | None = None
    needs: tuple[Need, ...] = ()
