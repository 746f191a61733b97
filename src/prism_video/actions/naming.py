"""Name a click by its label or its tooltip, and tell whether it turned something on or off."""

from prism_video.actions.action import Action, Verb
from prism_video.actions.boxes import Box, strong_change, union
from prism_video.actions.clicks import Click, is_switch
from prism_video.actions.ink import ink_of
from prism_video.actions.labels import Label, Labels
from prism_video.actions.recording import TALL, Recording
from prism_video.actions.uncover import clearest, label_at


def named(click: Click, recording: Recording, labels: Labels) -> Action:
    tape, unit = recording.tape, recording.unit
    clear = clearest(recording, click.point, click.before)
    label = label_at(recording, labels, click.point, click.before)
    target = label.box if label else Box.around(click.point, unit, unit)
    verb = _switched(click, label.box, clear, recording) if label else None
    label = label or _tooltip(click, recording, labels)
    if not label and ink_of(target.of(tape.frame(clear))).mean() < 0.1:
        verb = Verb.CLICK_PLACE
    born = recording.birth(click.point, click.before)
    return Action(
        verb or Verb.CLICK,
        tape.times[click.before],
        tape.times[click.after],
        click.before,
        union([target, Box.around(click.point, 1, 1)]),
        (label.name,) if label else (),
        context=born[1] if born else None,
        score=label.score if label else 1.0,
    )


def _switched(click: Click, label: Box, clear: int, recording: Recording) -> Verb | None:
    """Whether the box before a label has filled or emptied."""
    tape, unit = recording.tape, recording.unit
    place = Box(max(0, round(label.left - 2 * unit)), label.top, round(label.left + 1.3 * unit), label.bottom)
    place = place.grown(0, unit / 3)
    soon = tape.between(tape.times[click.after] - 0.01, tape.times[click.after] + 2.5)
    after = next((tick for tick in soon if not _is_at(recording, tick, place)), click.after)
    changed = [box for box in recording.difference(clear, after, place) if is_switch(box, label.centre, unit)]
    if len(changed) != 1 or changed[0].right > place.right - 2:
        return None
    ground = float(label.of(tape.frame(clear))[0].mean())
    was, now = (float(abs(part - ground).mean()) for part in recording.pair(clear, after, changed[0]))
    return Verb.TURN_ON if now > 1.3 * was else Verb.TURN_OFF if was > 1.3 * now else None


def _is_at(recording: Recording, tick: int, place: Box) -> bool:
    return bool((seen := recording.track[tick]) and seen.box.grown(4).overlap(place))


def _tooltip(click: Click, recording: Recording, labels: Labels) -> Label | None:
    """A line that comes up just under the resting pointer, and goes again."""
    tape, unit, (_, y) = recording.tape, recording.unit, click.point
    for tick in reversed(tape.between(tape.times[click.before] - 3, tape.times[click.after])):
        if not (seen := recording.track[tick]) or seen.box.distance(click.point) > unit / 2:
            continue
        for box in recording.blocks[tick]:
            hangs = 0 < box.top - y < 4 * unit and box.distance(click.point) < 4 * unit
            later = (
                other
                for one in tape.between(tape.times[tick], tape.times[tick] + 15)
                for other in recording.blocks[one]
            )
            if (
                hangs
                and box.height < min(box.width / 2, TALL * unit)
                and any(box.inside(other.grown(unit)) for other in later)
            ):
                lines = labels.lines(tape.frame(tick), box.grown(2))
                new = (
                    one
                    for one in lines
                    if strong_change(*recording.pair(tick - 1, tick, one.box)) > one.box.area / 10
                )
                return min(new, key=lambda line: line.box.top, default=None)
    return None
