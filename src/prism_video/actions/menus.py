"""A menu or a list comes up at the pointer, and goes when one of its rows is clicked."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
from rapidfuzz import fuzz

from prism_video.actions.action import Action, Verb
from prism_video.actions.boxes import FAINT, STRONG, Box, Point, union
from prism_video.actions.clicks import Click
from prism_video.actions.labels import Label, Labels
from prism_video.actions.recording import Recording
from prism_video.actions.uncover import label_at

WIDEST = 45  # lines' heights
DEEPEST = 4


@dataclass(frozen=True)
class Popup:
    box: Box
    born: int
    opener: Point  # where the pointer was as it came


def choice_of(click: Click, recording: Recording, labels: Labels, since: float) -> Action | None:
    """The way through a menu that this click ends. No menu that came before `since` is still open."""
    tape, unit = recording.tape, recording.unit
    popups = list(_popups(click, recording, since))
    if not popups or not closes(click, popups[0].box, popups[0].born, recording):
        return None
    if len(popups) == 1 and abs(click.point[1] - popups[0].opener[1]) < 0.7 * unit:
        return None  # the next tab of a row
    points = [click.point, *(popup.opener for popup in popups)]
    ticks = [click.before, *(popup.born - 1 for popup in popups)]
    path = [
        label_at(recording, labels, point, tick, within)
        for point, tick, within in zip(points, ticks, [*(popup.box for popup in popups), None], strict=True)
    ]
    root, chosen = popups[-1], path[0]
    verb, field = Verb.CHOOSE, None
    if len(popups) == 1 and chosen and (shown := _shown_afterwards(click, root, chosen, recording, labels)):
        verb, field, path = Verb.SET, labels.of_field(tape.frame(ticks[-1]), shown.box), path[:1]
    elif _at_corner(root.box, root.opener, unit):
        verb, path = Verb.RIGHT_CLICK, path[:-1]
    elif not hangs_from(root.box, root.opener, unit):
        return None
    read = [label for label in reversed(path) if label]
    if (
        not chosen
        or len({label.name for label in read}) < len(read)
        or len(read) < len(path) - (not path[-1])
    ):
        return None
    return Action(
        verb if path[-1] or verb is not Verb.CHOOSE else Verb.OPEN_AND_CHOOSE,
        tape.times[root.born - 1],
        tape.times[click.after],
        click.before,
        chosen.box,
        tuple(label.name for label in read),
        field.name if field else "",
        union([*(popup.box for popup in popups), Box.around(root.opener, 2 * unit, unit)]),
        min(label.score for label in read),
    )


def closes(click: Click, popup: Box, born: int, recording: Recording) -> bool:
    """Whether most of what came at that tick goes again."""
    if sum(box.overlap(popup) for box in click.effects) < 0.6 * popup.area:
        return False
    came = cv2.absdiff(*recording.pair(born - 1, click.before, popup)) > STRONG
    went = cv2.absdiff(*recording.pair(click.before, click.after, popup)) > FAINT
    return bool(came.any() and went[came].mean() > 0.4)


def hangs_from(box: Box, point: Point, unit: float) -> bool:
    """Whether it drops down from the point, or rises from it."""
    x, y = point
    under, over = -1.8 * unit <= box.top - y <= 2.5 * unit, -1.8 * unit <= y - box.bottom <= 2.5 * unit
    return box.width <= WIDEST * unit and box.left - unit <= x <= box.right + unit and (under or over)


def _popups(click: Click, recording: Recording, since: float) -> Iterator[Popup]:
    """The one that is clicked in, and then each that the last came out of."""
    point, tick, unit = click.point, click.before, recording.unit
    for _ in range(DEEPEST):
        born = recording.birth(point, tick)
        if not born or recording.tape.times[born[0]] <= since or born[1].width > WIDEST * unit:
            return
        first, box = born
        while first > 1 and _is_coming(recording, first, box):
            first -= 1
        if not (seen := recording.track[first - 1]) or box.distance(seen.point) > WIDEST * unit / 2:
            return
        yield Popup(box, first, seen.point)
        if box.left <= seen.point[0] <= box.right or not box.top - unit <= seen.point[1] <= box.bottom + unit:
            return
        point, tick = seen.point, first - 1


def _is_coming(recording: Recording, tick: int, box: Box) -> bool:
    """Whether it was fading or sliding in at the tick before."""
    times = recording.tape.times
    parts = (other for other in recording.blocks[tick - 1] if other.inside(box.grown(recording.unit)))
    return times[tick] - times[tick - 1] < 0.15 and sum(other.area for other in parts) > box.area / 3


def _at_corner(box: Box, point: Point, unit: float) -> bool:
    return (
        abs(box.left - point[0]) <= 0.4 * unit
        and min(abs(box.top - point[1]), abs(box.bottom - point[1])) <= 0.4 * unit
    )


def _shown_afterwards(
    click: Click, popup: Popup, chosen: Label, recording: Recording, labels: Labels
) -> Label | None:
    """What is chosen from a list takes the place of what that showed before."""
    tape, (_, y) = recording.tape, popup.opener
    row = Box(popup.box.left, y, popup.box.right, y).grown(recording.unit, 1.2 * recording.unit)
    later = tape.between(tape.times[click.after] - 0.01, tape.times[click.after] + 1.5)
    clear = (tick for tick in later if not ((seen := recording.track[tick]) and seen.box.overlap(row)))
    shown = labels.lines(tape.frame(next(clear, click.after)), row)
    return next((one for one in shown if fuzz.ratio(one.name, chosen.name) >= 80), None)
