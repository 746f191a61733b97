"""Tell a user's edits from generated content, and carry them into a new run's guide."""

from collections.abc import Sequence

from prism_video.editing.derived import as_edited, follow_edit, has_own_summary
from prism_video.editing.removal import without_codes, without_removed
from prism_video.guide import Guide, Kind, Sentence, Step
from prism_video.intervals import Interval, gaps, share_covered
from prism_video.steps.titles import title_for
from prism_video.text.clock import clock

USER_FIELDS = ("title", "summary", "needs", "chapters", "checklist", "warnings", "language")
COVERED = 0.5  # a new sentence is left out when the user has dealt with this much of its time


def has_edits(current: Guide, baseline: Guide | None) -> bool:
    return any(step.edited for step in current.steps) or (baseline is not None and current != baseline)


def settled(current: Guide, baseline: Guide | None) -> Guide:
    """The guide with all that follows from its edits, also from those made by hand or stored in format 1."""
    if baseline is None:
        # The evidence is then the only record of what an edited step once said.
        baseline = current.changed(
            steps=tuple(_as_heard(step) if step.edited else step for step in current.steps)
        )
        return without_removed(current, baseline, baseline)
    return follow_edit(baseline, current, baseline)


def carry_edits(fresh: Guide, current: Guide, baseline: Guide | None) -> tuple[Guide, Guide]:
    """`fresh` with the edits that turned `baseline` into `current`, and the next baseline.

    Steps that the user changed or deleted stay in the baseline, so that no later run brings them back.
    """
    current, baseline = settled(current, baseline), baseline or current
    followed = follow_edit(baseline, baseline.changed(steps=current.steps), baseline)
    generated = {_content(step) for step in baseline.steps}
    wordings = {(step.title, step.text) for step in baseline.steps}
    theirs = [
        step if (step.title, step.text) in wordings else as_edited(step)
        for step in current.steps
        if step.edited or _content(step) not in generated
    ]
    present = {_content(step) for step in current.steps}
    replaced = [step for step in baseline.steps if _content(step) not in present]
    untouched = {_content(step) for step in current.steps if not step.edited} & generated
    taken = [step.interval for step in (*theirs, *replaced)]
    fitted = ([step] if _content(step) in untouched else _fit(step, theirs, taken) for step in fresh.steps)
    ours = without_codes([step for parts in fitted for step in parts], current, baseline)

    changed = {
        name: getattr(current, name)
        for name in USER_FIELDS
        if getattr(current, name) not in (getattr(baseline, name), getattr(followed, name))
    }
    if not has_own_summary(current, baseline):
        changed.pop("summary", None)
    notes = _lost_warnings(fresh, [*ours, *theirs, *replaced], current)
    ours_before = baseline.removed if baseline is not current else ()  # secrets, which each run finds anew
    removed = (*fresh.removed, *(one for one in current.removed if one not in (*fresh.removed, *ours_before)))
    renewed = fresh.changed(steps=_in_order(ours + replaced), warnings=fresh.warnings + notes)
    merged = renewed.changed(**changed, steps=_in_order(ours + theirs), removed=removed)
    merged = merged.changed(warnings=tuple(dict.fromkeys(merged.warnings + notes)))
    if merged.steps != fresh.steps or changed:
        merged = follow_edit(renewed, merged, renewed)
    return merged, renewed


def _content(step: Step) -> object:
    """All of a step but its quotes, from which an edit elsewhere may have taken words."""
    return (
        step.interval,
        step.title,
        step.text,
        tuple(one.kind for one in step.sentences),
        step.pictures,
        step.edited,
    )


def _as_heard(step: Step) -> Step:
    return step.changed(
        sentences=tuple(Sentence(text=quote.text, evidence=(quote,)) for quote in step.evidence)
    )


def _in_order(steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(sorted(steps, key=lambda step: step.start))


def _fit(step: Step, theirs: Sequence[Step], taken: Sequence[Interval]) -> list[Step]:
    """What is left of a step around the user's, without the sentences that they have dealt with."""
    if not share_covered(step.interval, taken):
        return [step]
    rooms = gaps(step.interval, (other.interval for other in theirs))
    shares: dict[Interval, list[Sentence]] = {}
    for sentence in step.sentences if rooms else ():
        start, end = _time(sentence, step)
        if share_covered((start, end), taken) < COVERED:
            shares.setdefault(
                max(rooms, key=lambda room: min(room[1], end) - max(room[0], start)), []
            ).append(sentence)
    return [
        step.changed(
            start=start,
            end=end,
            title=step.title if tuple(sentences) == step.sentences else title_for(sentences),
            sentences=tuple(sentences),
            pictures=tuple(picture for picture in step.pictures if start <= picture.time <= end),
        )
        for (start, end), sentences in shares.items()
    ]


def _time(sentence: Sentence, step: Step) -> Interval:
    spans = sentence.evidence or (step,)
    return min(span.start for span in spans), max(span.end for span in spans)


def _lost_warnings(fresh: Guide, known: Sequence[Step], current: Guide) -> tuple[str, ...]:
    """A note for each new warning that lies under an edit, unless the user took its words out."""
    told = {caution for step in known for caution in step.cautions}
    removed = [removal.interval for removal in current.removed]
    return tuple(
        f"Your edit at {clock(step.start)} was kept, but the recording also warns there: {sentence.text}"
        for step in fresh.steps
        for sentence in step.sentences
        if sentence.kind is Kind.WARNING
        and sentence.text not in told
        and share_covered(_time(sentence, step), removed) < COVERED
    )
