"""All that is done in a screen recording, less what is taken back."""

from collections.abc import Iterable, Sequence
from contextlib import closing

from prism_video.actions.action import Action, Verb
from prism_video.actions.clicks import Click, find_clicks
from prism_video.actions.gestures import find_drags, find_scrolls
from prism_video.actions.keys import find_typing
from prism_video.actions.labels import Labels
from prism_video.actions.menus import choice_of, closes
from prism_video.actions.recording import Recording
from prism_video.actions.tape import Tape
from prism_video.actions.undoing import lasting
from prism_video.protocols import ScreenReader
from prism_video.types import Frame
from prism_video.vision.spool import Spool

QUALITY = 95
OPENING = 2.5  # seconds after a choice in which what comes up is its window, not a menu
_TYPING = (Verb.TYPE, Verb.TYPE_SECRET)


def find_actions(frames: Iterable[Frame], reader: ScreenReader) -> list[Action]:
    """`frames` are grey, about ten a second."""
    with closing(Spool(QUALITY)) as spool:
        recording = Recording(Tape(frames, spool))
        labels = Labels(reader, recording.unit)
        typed = find_typing(recording, labels)
        scrolls = find_scrolls(recording, typed)
        # A click can make a page jump once, but only a wheel keeps it moving.
        others = [*typed, *find_drags(recording), *(one for one in scrolls if one.end > one.start)]
        clicked = _clicked(list(find_clicks(recording, others)), recording, labels)
        jumps = (one for one in scrolls if one.end == one.start)
        others += [
            one for one in jumps if not any(click.start <= one.start <= click.end + 1 for click in clicked)
        ]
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
            actions += [*lasting(earlier, choice.start, recording, labels), choice]
            waiting = []
        else:
            waiting.append(click)
        born = recording.birth(click.point, click.before)
        opened = born and any(one.before < born[0] <= one.after for one in waiting[-2:-1])
        if choice or (born and opened and closes(click, born[1], born[0], recording)):
            since = min(times[click.after] + OPENING, times[following.before] if following else times[-1])
    return [*actions, *lasting(waiting, times[-1], recording, labels)]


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
