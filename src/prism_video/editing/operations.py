"""The changes that a user can make to a guide."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from prism_video.editing.derived import as_edited
from prism_video.editing.placing import SHORTEST_STEP, Camera, Result, check_span, pictured, placed, trimmed
from prism_video.errors import InputError
from prism_video.guide import Guide, Span, Step
from prism_video.text.clock import clock
from prism_video.text.sentences import as_sentence, join_words, split_sentences
from prism_video.text.titles import short_title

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


class Change(_OnStep):
    """Reword or retime a step; neighbours give way. With no field set, confirm it as it is."""

    op: Literal["change"]
    title: Title | None = None
    text: Text | None = None
    start: float | None = None
    end: float | None = None

    def apply(self, guide: Guide, camera: Camera) -> Result:
        step, others = self._take(guide)
        step = as_edited(step, **self.model_dump(exclude={"op", "step"}, exclude_none=True))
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
        earlier = tuple(item for item in step.evidence if self._precedes(item))
        later = tuple(item for item in step.evidence if item not in earlier)
        first = as_edited(step, end=self.time, evidence=earlier)
        second = as_edited(step, start=self.time, evidence=later)
        sentences = split_sentences(step.text)
        if len(sentences) > 1:
            cut = min(max(1, round(len(sentences) * self._share(step))), len(sentences) - 1)
            first = as_edited(first, text=join_words(sentences[:cut]))
            second = as_edited(second, text=join_words(sentences[cut:]), title=short_title(sentences[cut]))
        return placed(guide, [*others, pictured(first, camera)], pictured(second, camera))

    def _precedes(self, item: Span) -> bool:
        return (item.start + item.end) / 2 < self.time

    def _share(self, step: Step) -> float:
        """How much of the step comes before the cut: of its spoken words if any, else of its time."""
        speech = [item for item in step.evidence if item.source == "speech" and item.text]
        if not speech:
            return (self.time - step.start) / (step.end - step.start)
        said = sum(len(item.text) for item in speech if self._precedes(item))
        return said / sum(len(item.text) for item in speech)


class Merge(_OnStep):
    """Join a step and the next."""

    op: Literal["merge"]

    def apply(self, guide: Guide, camera: Camera) -> Result:
        first, others = self._take(guide)
        if self.step == len(others):
            raise InputError("The last step has no next step to merge with.")
        second = others.pop(self.step)
        texts = dict.fromkeys(as_sentence(step.text) for step in (first, second) if step.text)
        merged = as_edited(
            first,
            end=second.end,
            text=join_words(list(texts)),
            keyframe=first.keyframe or second.keyframe,
            evidence=first.evidence + second.evidence,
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
        step = as_edited(Step(start=self.time, end=end, title=self.title, text=self.text, confidence=1))
        check_span(guide, step)
        others = [trimmed(other, step, camera) for other in guide.steps]
        return placed(guide, others, as_edited(step, keyframe=camera(self.time)))


class Delete(_OnStep):
    op: Literal["delete"]

    def apply(self, guide: Guide, camera: Camera) -> Result:
        _, others = self._take(guide)
        shown = min(self.step, len(others) - 1) if others else None
        return guide.model_copy(update={"steps": tuple(others)}), shown


class Picture(_OnStep):
    """Use the frame at a time as a step's picture."""

    op: Literal["picture"]
    time: float

    def apply(self, guide: Guide, camera: Camera) -> Result:
        step, others = self._take(guide)
        if not step.start - SHORTEST_STEP <= self.time <= step.end:
            raise InputError(f"Move the player inside step {self.step + 1} to use that frame.")
        keyframe = camera(max(step.start, self.time))
        if keyframe is None:
            raise InputError("This guide's video is not available to take a picture from.")
        return placed(guide, others, as_edited(step, keyframe=keyframe))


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


Operation = Annotated[
    Change | Split | Merge | Add | Delete | Picture | Describe | Travel, Field(discriminator="op")
]
