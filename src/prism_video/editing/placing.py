"""Fit a step among the others: in order, apart, and each with a picture from its own time."""

from collections.abc import Callable, Sequence

from prism_video.errors import InputError
from prism_video.guide import Guide, Picture, Step
from prism_video.text.clock import clock

SHORTEST_STEP = 0.1  # seconds

Camera = Callable[[float], Picture | None]  # takes the picture at a time, if there is a video
Result = tuple[Guide, int | None]  # and the index of the step to show


def placed(guide: Guide, others: Sequence[Step], step: Step) -> Result:
    steps = sorted([*others, step], key=lambda item: item.start)
    return guide.model_copy(update={"steps": tuple(steps)}), steps.index(step)


def check_span(guide: Guide, step: Step) -> None:
    if step.start < 0 or step.end > guide.source.duration:
        raise InputError(f"A step must lie between 0:00 and {clock(guide.source.duration)}.")
    if step.end - step.start < SHORTEST_STEP / 2:
        raise InputError("A step must end after it starts.")


def trimmed(other: Step, step: Step, camera: Camera) -> Step:
    """`other`, out of the way of `step`. Nobody has checked its words, so it is not marked as edited."""
    if other.end <= step.start or other.start >= step.end:
        return other
    before, after = step.start - other.start, other.end - step.end
    if max(before, after) < SHORTEST_STEP / 2:
        raise InputError(
            f"Those times would cover the whole step at {clock(other.start)}; merge or delete it."
        )
    other = other.model_copy(update={"end": step.start} if before > after else {"start": step.end})
    return pictured(other, camera) if other.keyframe else other


def pictured(step: Step, camera: Camera) -> Step:
    """The step with pictures from its own time. One with marks is the user's work, and stays in any case."""
    kept = tuple(
        picture for picture in step.pictures if picture.marks or step.start <= picture.time <= step.end
    )
    return step.changed(pictures=kept or taken(camera, (step.start + step.end) / 2))


def taken(camera: Camera, time: float) -> tuple[Picture, ...]:
    return (picture,) if (picture := camera(time)) else ()
