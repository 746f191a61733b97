"""A plan: what a guide will say, with each sentence citing its lines of evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from prism_video.evidence.lines import Evidence, Line
from prism_video.evidence.remarks import Deed
from prism_video.guide import Kind, Style


@dataclass(frozen=True)
class PlannedSentence:
    text: str
    kind: Kind
    cites: tuple[int, ...]
    confidence: float = 1.0
    doubted: bool = False  # an action that has its step reviewed, however sure the rest is
    written: bool = False  # by a model that has reviewed it; otherwise it is made of the video's own words
    styles: tuple[Style, ...] = ()


@dataclass(frozen=True)
class PlannedStep:
    title: str
    sentences: tuple[PlannedSentence, ...]
    main: int = 0  # the place of the sentence that its title and its picture are about
    picture: int | None = None  # the line of the frame that its writer chose

    @property
    def cites(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(number for sentence in self.sentences for number in sentence.cites))

    def timing_lines(self, evidence: Evidence) -> list[Line]:
        """Text that stays on screen, and a scene, do not set the time of a spoken step."""
        lines = evidence.cited(self.cites)
        worded = [line for line in lines if line.quote.text]
        return (
            [line for line in lines if line.quote.source == "speech" or isinstance(line, Deed)]
            or worded
            or lines
        )


@dataclass(frozen=True)
class Note:
    """Words outside the steps, such as a thing needed."""

    text: str
    cites: tuple[int, ...]


@dataclass(frozen=True)
class Plan:
    """It holds no times: those come from what it cites."""

    steps: tuple[PlannedStep, ...]
    title: str | None = None
    needs: tuple[Note, ...] = ()
    summary: str = ""
    unclear: tuple[Note, ...] = ()

    @property
    def statements(self) -> list[PlannedSentence | Note]:
        return [*(sentence for step in self.steps for sentence in step.sentences), *self.needs]


def step_starts(steps: Sequence[PlannedStep], evidence: Evidence) -> list[float]:
    """A step may also cite an earlier line, such as a list of parts, and does not start there."""
    starts: list[float] = []
    for step in steps:
        times = sorted(line.start for line in step.timing_lines(evidence))
        later = (time for time in times if not starts or time > starts[-1])
        in_order = not starts or times[-1] >= starts[-1]
        starts.append(next(later, times[-1] if in_order else times[0]))
    return starts
