"""Tell a user's edits from generated content, and carry them into a new run's guide."""

from collections.abc import Sequence

from prism_video.editing.derived import as_edited, follow_steps, has_own_summary
from prism_video.guide import Guide, Span, Step
from prism_video.text.clock import clock

USER_FIELDS = ("title", "summary", "needs", "chapters", "checklist", "warnings", "language")
COVERED = 0.5  # a new step is left out when the user has dealt with this much of its time


def has_edits(current: Guide, baseline: Guide | None) -> bool:
    return any(step.edited for step in current.steps) or (baseline is not None and current != baseline)


def carry_edits(fresh: Guide, current: Guide, baseline: Guide | None) -> tuple[Guide, Guide]:
    """`fresh` with the edits that turned `baseline` into `current`, and the next baseline.

    Steps that the user changed or deleted stay in the baseline, so that no later run brings them back.
    """
    baseline = baseline or current
    generated, present = set(baseline.steps), set(current.steps)
    wordings = {(step.title, step.text) for step in generated}
    theirs = [
        step if (step.title, step.text) in wordings else as_edited(step)
        for step in current.steps
        if step.edited or step not in generated
    ]
    replaced = [step for step in baseline.steps if step not in present]
    untouched = {step for step in present & generated if not step.edited}
    fitted = (step if step in untouched else _fit(step, theirs, replaced) for step in fresh.steps)
    ours = [step for step in fitted if step is not None]

    followed = follow_steps(baseline, baseline.model_copy(update={"steps": current.steps}), baseline)
    changed = {
        name: getattr(current, name)
        for name in USER_FIELDS
        if getattr(current, name) not in (getattr(baseline, name), getattr(followed, name))
    }
    if not has_own_summary(current, baseline):
        changed.pop("summary", None)
    merged = fresh.model_copy(update=changed | {"steps": _in_order(ours + theirs)})
    if merged.steps != fresh.steps:
        merged = follow_steps(fresh, merged, fresh)
    known = {caution for step in (*ours, *theirs, *replaced) for caution in step.cautions}
    notes = tuple(
        f"Your edit at {clock(step.start)} was kept, but the recording also warns there: {caution}"
        for step in fresh.steps
        for caution in step.cautions
        if caution not in known
    )
    return (
        merged.model_copy(update={"warnings": merged.warnings + notes}),
        fresh.model_copy(update={"steps": _in_order(ours + replaced), "warnings": fresh.warnings + notes}),
    )


def _in_order(steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(sorted(steps, key=lambda step: step.start))


def _fit(step: Step, theirs: Sequence[Step], replaced: Sequence[Step]) -> Step | None:
    """The step, trimmed to leave the user's steps their time; None if the user has dealt with it."""
    if not theirs and not replaced:
        return step
    open_time = sum(gap.end - gap.start for gap in _gaps(step, [*theirs, *replaced]))
    if open_time <= (1 - COVERED) * (step.end - step.start):
        return None
    room = max(_gaps(step, theirs), key=lambda gap: gap.end - gap.start)
    keyframe = step.keyframe if step.keyframe and room.start <= step.keyframe.time <= room.end else None
    return step.model_copy(update={"start": room.start, "end": room.end, "keyframe": keyframe})


def _gaps(whole: Span, taken: Sequence[Step]) -> list[Span]:
    """The parts of `whole` that nothing in `taken` covers."""
    gaps, start = [], whole.start
    for other in _in_order([step for step in taken if step.start < whole.end and step.end > whole.start]):
        if other.start > start:
            gaps.append(Span(start=start, end=other.start))
        start = max(start, other.end)
    return [*gaps, Span(start=start, end=whole.end)] if start < whole.end else gaps
