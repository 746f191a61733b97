"""The changes that a user can make to a guide."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from prism_video.editing.derived import as_edited
from prism_video.editing.placing import (
    SHORTEST_STEP,
    Camera,
    Result,
    check_span,
    pictured,
    placed,
    taken,
    trimmed,
)
from prism_video.errors import InputError
from prism_video.guide import Guide, Kind, Mark, Picture, Sentence, Step
from prism_video.steps.titles import title_for
from prism_video.text.clock import clock
from prism_video.text.sentences import as_sentence

MAX_PICTURES, MAX_MARKS = 24, 50  # to a step, and to a picture

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200_000)]


class _Operation(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _OnStep(_Operation):
    step: int = Field(ge=0, description="The step's index, from 0")

    def _take(self, guide: Guide) -> tuple[Step, list[Step]]:
        """The step, and all the others."""
        if self.step >= len(guide.steps):
            raise InputError(f"The guide has no step {self.step + 1}.")
        others = list(guide.steps)
        return others.pop(self.step), others

    def _frame(self, step: Step, time: float, camera: Camera) -> Picture:
        if not step.start - SHORTEST_STEP <= time <= step.end:
            raise InputError(f"Move the player inside step {self.step + 1} to use that frame.")
        if (picture := camera(max(step.start, time))) is None:
            raise InputError("This guide's video is not available to take a picture from.")
        return picture


class Change(_OnStep):
    """Reword or retime a step; neighbours give way. With no field set, confirm it as it is."""

    op: Literal["change"]
    title: Title | None = None
    text: Text | None = None
    kinds: tuple[Kind, ...] | None = Field(
        None, description="One for each sentence, after any change of text"
    )
    start: float | None = None
    end: float | None = None

    def apply(self, guide: Guide, camera: Camera) -> Result:
        step, others = self._take(guide)
        step = as_edited(step, **self.model_dump(exclude={"op", "step", "kinds"}, exclude_none=True))
        if self.kinds is not None:
            if len(self.kinds) != len(step.sentences):
                raise InputError(f"Give one kind for each of the step's {len(step.sentences)} sentences.")
            pairs = zip(step.sentences, self.kinds, strict=True)
            step = step.changed(sentences=tuple(sentence.changed(kind=kind) for sentence, kind in pairs))
        if self.start is None and self.end is None:
            return placed(guide, others, step)
        check_span(guide, step)
        others = [trimmed(other, step, camera) for other in others]
        return placed(guide, others, pictured(step, camera) if step.keyframe else step)


class Split(_OnStep):
    """Cut a step in two at a time. Its sentences are shared out whole."""

    op: Literal["split"]
    time: float

    def apply(self, guide: Guide, camera: Camera) -> Result:
        step, others = self._take(guide)
        if not step.start + SHORTEST_STEP <= self.time <= step.end - SHORTEST_STEP:
            raise InputError(f"Move the player inside step {self.step + 1} to split it there.")
        first, second = as_edited(step, end=self.time), as_edited(step, start=self.time)
        if len(step.sentences) > 1:
            cut = min(max(1, self._told_before(step)), len(step.sentences) - 1)
            first = first.changed(sentences=step.sentences[:cut])
            second = second.changed(sentences=step.sentences[cut:], title=title_for(step.sentences[cut:]))
        first = first.changed(pictures=tuple(one for one in step.pictures if one.time < self.time))
        second = second.changed(pictures=tuple(one for one in step.pictures if one.time >= self.time))
        return placed(guide, [*others, pictured(first, camera)], pictured(second, camera))

    def _told_before(self, step: Step) -> int:
        """How many sentences come before the cut: by their evidence if all have some, else by time."""
        if all(sentence.evidence for sentence in step.sentences):
            quotes = (sentence.evidence[0] for sentence in step.sentences)
            return sum((quote.start + quote.end) / 2 < self.time for quote in quotes)
        return round(len(step.sentences) * (self.time - step.start) / (step.end - step.start))


class Merge(_OnStep):
    """Join a step and the next."""

    op: Literal["merge"]

    def apply(self, guide: Guide, camera: Camera) -> Result:
        first, others = self._take(guide)
        if self.step == len(others):
            raise InputError("The last step has no next step to merge with.")
        second = others.pop(self.step)
        halves = first.text == second.text  # of a single sentence that was split
        merged = as_edited(
            first,
            end=second.end,
            sentences=first.sentences if halves else _closed(first.sentences) + second.sentences,
            pictures=first.pictures + second.pictures,
            confidence=min(first.confidence, second.confidence),
        )
        return placed(guide, others, merged)


class Add(_Operation):
    """Add a step from a time up to the next one. A step that was running then ends there."""

    op: Literal["add"]
    time: float
    title: Title = "New step"
    text: Text = ""

    def apply(self, guide: Guide, camera: Camera) -> Result:
        if any(abs(step.start - self.time) < SHORTEST_STEP for step in guide.steps):
            raise InputError(f"A step already starts at {clock(self.time)}; move the player a little.")
        later = [step.start for step in guide.steps if step.start > self.time]
        end = min(later, default=guide.source.duration)
        step = as_edited(Step(start=self.time, end=end, title=self.title, confidence=1), self.text)
        check_span(guide, step)
        others = [trimmed(other, step, camera) for other in guide.steps]
        return placed(guide, others, as_edited(step, pictures=taken(camera, self.time)))


class Delete(_OnStep):
    op: Literal["delete"]

    def apply(self, guide: Guide, camera: Camera) -> Result:
        _, others = self._take(guide)
        shown = min(self.step, len(others) - 1) if others else None
        return guide.model_copy(update={"steps": tuple(others)}), shown


class UseFrame(_OnStep):
    """Use the frame at a time as a step's main picture."""

    op: Literal["picture"]
    time: float

    def apply(self, guide: Guide, camera: Camera) -> Result:
        step, others = self._take(guide)
        main = self._frame(step, self.time, camera)
        return placed(guide, others, as_edited(step, pictures=(main, *step.pictures[1:])))


class WantedPicture(_Operation):
    time: float
    marks: tuple[Mark, ...] = Field((), max_length=MAX_MARKS)


class SetPictures(_OnStep):
    """Give a step these pictures, the main one first."""

    op: Literal["pictures"]
    pictures: tuple[WantedPicture, ...] = Field(max_length=MAX_PICTURES)

    def apply(self, guide: Guide, camera: Camera) -> Result:
        step, others = self._take(guide)
        known = {picture.time: picture for picture in step.pictures}
        pictures = tuple(
            (known.get(wanted.time) or self._frame(step, wanted.time, camera)).changed(marks=wanted.marks)
            for wanted in self.pictures
        )
        return placed(guide, others, as_edited(step, pictures=pictures))


class Describe(_Operation):
    """Change the title, the summary or what is needed. An empty summary follows the steps again."""

    op: Literal["describe"]
    title: Title | None = None
    summary: Text | None = None
    needs: tuple[Title, ...] | None = None

    def apply(self, guide: Guide, camera: Camera) -> Result:
        return guide.model_copy(update=self.model_dump(exclude={"op"}, exclude_none=True)), None


class Travel(_Operation):
    """Take back the last edit, or make it again."""

    op: Literal["undo", "redo"]


def _closed(sentences: tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    """With a full stop at the end, so that more can follow."""
    return (*sentences[:-1], *(last.changed(text=as_sentence(last.text)) for last in sentences[-1:]))


Operation = Annotated[
    Change | Split | Merge | Add | Delete | UseFrame | SetPictures | Describe | Travel,
    Field(discriminator="op"),
]
