"""All that is done in a screen recording, less what is taken back."""

from collections.abc import Iterable, Sequence
from contextlib import closing

from prism_video.actions.action import Action, Verb
from prism_video.actions.boxes import Box, strong_change
from prism_video.actions.clicks import Click, find_clicks, named
from prism_video.actions.gestures import find_drags, find_scrolls
from prism_video.actions.keys import find_typing
from prism_video.actions.labels import Labels
from prism_video.actions.menus import choice_of, closes, hangs_from
from prism_video.actions.recording import TALL, Recording
from prism_video.actions.tape import Tape
from prism_video.protocols import ScreenReader
from prism_video.types import Frame
from prism_video.vision.spool import Spool

QUALITY = 95
OPENING = 2.5  # seconds after a choice in which what comes up is its window, not a menu
UNDOING = 12.0  # seconds within which an action is taken back
_TYPING = (Verb.TYPE, Verb.TYPE_SECRET)


def find_actions(frames: Iterable[Frame], reader: ScreenReader) -> list[Action]:
    """`frames` are grey, about ten a second."""
    with closing(Spool(QUALITY)) as spool:
        recording = Recording(Tape(frames, spool))
        labels = Labels(reader, recording.unit)
        typed = find_typing(recording, labels)
        others = [*typed, *find_scrolls(recording, typed), *find_drags(recording)]
        clicked = _clicked(list(find_clicks(recording, labels, others)), recording, labels)
        actions = sorted([*others, *clicked], key=lambda action: action.start)
        return [
            action.shown_at(recording.tape.times[action.tick] + recording.tape.interval / 4)
            for earlier, action, following in zip(
                [None, *actions], actions, [*actions[1:], None], strict=False
            )
            if not _only_aims(action, following, recording.unit) and not _is_echo(action, earlier)
        ]


def _clicked(clicks: Sequence[Click], recording: Recording, labels: Labels) -> list[Action]:
    """The clicks on the way through a menu make one action."""
    times, actions = recording.tape.times, list[Action]()
    waiting: list[Click] = []
    since = 0.0
    for click, following in zip(clicks, [*clicks[1:], None], strict=False):
        if choice := choice_of(click, recording, labels, since):
            earlier = [one for one in waiting if times[one.after] < choice.start]
            actions += [*_kept(earlier, choice.start, recording, labels), choice]
            waiting = []
        else:
            waiting.append(click)
        born = recording.birth(click.point, click.before)
        opened = born and any(one.before < born[0] <= one.after for one in waiting[-2:-1])
        if choice or (born and opened and closes(click, born[1], born[0], recording)):
            since = min(times[click.after] + OPENING, times[following.before] if following else times[-1])
    return actions + _kept(waiting, times[-1], recording, labels)


def _kept(clicks: Sequence[Click], until: float, recording: Recording, labels: Labels) -> list[Action]:
    """Without a click whose effects have gone by the next, or with it, and then without that one too."""
    tape, actions, undoer = recording.tape, [], None
    for click, following in zip(clicks, [*clicks[1:], None], strict=False):
        latest = tape.at(min(tape.times[click.after] + UNDOING, until))
        if click is undoer or _is_undone(
            click, min(latest, following.before if following else latest), recording
        ):
            continue
        if following and following.after <= latest and _is_undone(click, following.after, recording):
            again = Box.around(click.point, 0, 0).distance(following.point) < 2 * recording.unit
            beside_menu = _has_menu(click, recording) and all(
                box.distance(following.point) for box in click.effects
            )
            if again or beside_menu or named(following, recording, labels).words == ("Undo",):
                undoer = following
                continue
        actions.append(named(click, recording, labels))
    return actions


def _is_undone(click: Click, tick: int, recording: Recording) -> bool:
    """A window that is opened to be read and then closed is no mistake, but a menu is."""
    unit = recording.unit
    window = any(box.width > 3 * TALL * unit and box.height > TALL * unit for box in click.effects)
    if window and not _has_menu(click, recording):
        return False
    main = max(click.effects, key=lambda box: box.area)
    made = strong_change(*recording.pair(click.before, click.after, main))
    return strong_change(*recording.pair(click.before, tick, main)) < 0.1 * made


def _has_menu(click: Click, recording: Recording) -> bool:
    unit = recording.unit
    return any(box.height >= TALL * unit and hangs_from(box, click.point, unit) for box in click.effects)


def _is_echo(action: Action, earlier: Action | None) -> bool:
    """A click's effects may come in two goes. A key with one letter may well be clicked twice."""
    if not earlier or action.verb not in (Verb.CLICK, Verb.CLICK_PLACE, Verb.DRAG):
        return False
    if not action.words:
        return action.start - earlier.end < 0.7
    again = earlier.words == action.words and earlier.target.overlap(action.target)
    return bool(again) and action.start - earlier.end < 2 and len(action.words[0]) > 1


def _only_aims(action: Action, following: Action | None, unit: float) -> bool:
    """Whether it is the click into a field that is then typed in, or that begins a drag."""
    if not following or action.verb not in (Verb.CLICK, Verb.CLICK_PLACE):
        return False
    if following.verb is Verb.DRAG:
        return following.target.distance(action.target.centre) <= unit and following.start - action.end < 1.5
    field = following.target._replace(right=round(following.target.left + 25 * unit)).grown(unit, unit / 2)
    reach = 0 if action.words else 6 * unit
    return (
        following.verb in _TYPING and bool(following.field) and field.distance(action.target.centre) <= reach
    )
