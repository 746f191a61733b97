"""Keep what is said about the steps true when the steps change."""

from collections.abc import Sequence
from typing import Any

from prism_video.guide import Chapter, Guide, Step
from prism_video.steps.chapters import chapter_title
from prism_video.text.cautions import find_cautions
from prism_video.text.narrative import narrate

_WEAK = "steps rest on weak evidence. Watch those parts before you act."


def weak_warning(steps: Sequence[Step]) -> str:
    return f"{sum(step.weak for step in steps)} of {len(steps)} {_WEAK}"


def as_edited(step: Step, **changes: Any) -> Step:
    """The step with `changes`, marked as the user's, with the warnings that its text now gives."""
    cautions = find_cautions(changes.get("text", step.text))
    return step.model_copy(update=changes | {"edited": True, "cautions": cautions})


def has_own_summary(guide: Guide, baseline: Guide) -> bool:
    """Whether a user wrote the summary."""
    return guide.summary not in ("", baseline.summary) and guide.summary != _narrative(guide)


def follow_steps(before: Guide, after: Guide, baseline: Guide) -> Guide:
    """`after`, without the things that only the steps of `before` said."""
    summary, needs = after.summary, after.needs
    if not summary or (
        _told(before) != _told(after) and summary == before.summary and not has_own_summary(before, baseline)
    ):
        summary = _narrative(after)
    if needs == before.needs:
        was, now = (" ".join(step.text for step in guide.steps).casefold() for guide in (before, after))
        needs = tuple(need for need in needs if need.casefold() in now or need.casefold() not in was)
    chapters = after.chapters
    if before.steps != after.steps:
        chapters = tuple(_retitled(one, after) if one in before.chapters else one for one in chapters)
    return after.model_copy(
        update={"summary": summary, "needs": needs, "chapters": chapters, "warnings": _recounted(after)}
    )


def _retitled(chapter: Chapter, guide: Guide) -> Chapter:
    inside = [step for step in guide.steps if chapter.start <= step.start < chapter.end]
    return chapter.model_copy(update={"title": chapter_title(inside)}) if inside else chapter


def _recounted(guide: Guide) -> tuple[str, ...]:
    """The guide's warnings, with the one that counts weak steps brought up to date."""
    now = weak_warning(guide.steps) if any(step.weak for step in guide.steps) else ""
    return tuple(filter(None, (now if warning.endswith(_WEAK) else warning for warning in guide.warnings)))


def _told(guide: Guide) -> list[str]:
    """A narrative leaves out the weak steps that no words explain."""
    return [step.text for step in guide.steps if not step.weak or any(item.text for item in step.evidence)]


def _narrative(guide: Guide) -> str:
    return narrate(_told(guide))
