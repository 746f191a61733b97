"""Leave out the clicks that are taken back."""

from collections.abc import Iterator, Sequence

from prism_video.actions.action import Action
from prism_video.actions.boxes import Box, apart, strong_change
from prism_video.actions.clicks import Click
from prism_video.actions.labels import Labels
from prism_video.actions.menus import hangs_from
from prism_video.actions.naming import named
from prism_video.actions.recording import TALL, Recording

UNDOING = 12.0  # seconds within which an action is taken back


def lasting(clicks: Sequence[Click], until: float, recording: Recording, labels: Labels) -> Iterator[Action]:
    """A click is undone by the keyboard, by a second click on the same thing, or by one on Undo."""
    tape, undoer = recording.tape, None
    clicks = list(_without_browsing(clicks, until, recording))
    for click, following in zip(clicks, [*clicks[1:], None], strict=False):
        latest = tape.at(min(tape.times[click.after] + UNDOING, until))
        main = max(click.effects, key=lambda box: box.area)
        # A window that is opened to be read, and then closed, is no mistake.
        is_window = main.width > 3 * TALL * recording.unit and main.height > TALL * recording.unit
        waited = min(latest, following.before if following else latest)
        if click is undoer or (not is_window and _is_back(click, click.before, waited, recording)):
            continue
        if (
            following
            and following.after <= latest
            and _is_back(click, click.before, following.after, recording)
        ):
            again = apart(click.point, following.point) < 2 * recording.unit
            if (again and not is_window) or named(following, recording, labels).words == ("Undo",):
                undoer = following
                continue
        yield named(click, recording, labels)


def _without_browsing(clicks: Sequence[Click], until: float, recording: Recording) -> Iterator[Click]:
    """Menus that are opened, one after another, and shut again with nothing chosen."""
    tape, unit, start = recording.tape, recording.unit, None
    shut: list[Box] = []
    for at, click in enumerate(clicks):
        if shut and all(box.inside(shut[0].grown(unit)) for box in click.effects):
            start, shut = None, []
            continue
        menus = [
            box for box in click.effects if box.height >= TALL * unit and hangs_from(box, click.point, unit)
        ]
        later = clicks[at + 1 : at + 4]
        entered = any(not box.grown(0, -unit).distance(one.point) for box in menus for one in later[:1])
        latest = tape.at(min(tape.times[click.after] + UNDOING, until))
        moments = (tick for tick in (*(one.before for one in later), latest) if click.after < tick <= latest)
        start = click.before if start is None else start
        if not menus or entered or not any(_is_back(click, start, tick, recording) for tick in moments):
            start, menus = None, []
            yield click
        shut = menus


def _is_back(click: Click, start: int, tick: int, recording: Recording) -> bool:
    """Whether the place of its main effect looks at one tick as it did at the other."""
    main = max(click.effects, key=lambda box: box.area)
    made = strong_change(*recording.pair(click.before, click.after, main))
    return strong_change(*recording.pair(start, tick, main)) < 0.1 * made
