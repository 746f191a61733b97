"""A click is a lasting change that comes while the pointer rests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prism_video.actions.action import Action, Verb
from prism_video.actions.boxes import Box, Point, blocks, strong_change
from prism_video.actions.pointer import Sighting
from prism_video.actions.recording import TALL, Recording, Rest
from prism_video.actions.uncover import clearest

ARRIVAL = 0.08  # seconds in which a change only answers the pointer's coming
HOVERING = 0.18  # and in which a hint elsewhere does
CALM = 0.6  # seconds before a click in which its effects must not have begun
LEAVING = 0.5  # seconds after which a highlight has gone again
PROMPTLY = 1.6  # seconds; a later change with no sign at the pointer is the keyboard's or the program's
WAITING = 8.0  # seconds; after a longer rest, a change near the pointer is taken for chance
SLOWEST = 0.7  # seconds that a program may take after the pointer has left
LEAST_EFFECT = 5  # squares of a line's height, for a change away from the pointer


@dataclass(frozen=True)
class Click:
    point: Point
    before: int  # the last tick without its effects
    after: int
    effects: tuple[Box, ...]


def find_clicks(recording: Recording, others: Sequence[Action]) -> Iterator[Click]:
    """`others` explain the changes of their time."""
    times, unit, rests = recording.tape.times, recording.unit, list(recording.rests())
    for rest, following in zip(rests, [*rests[1:], None], strict=False):
        until = min(rest.end + SLOWEST, following.start if following else times[-1] + 1)
        fresh = True
        for burst in recording.bursts(rest.start + ARRIVAL, until):
            time = times[burst.start]
            if any(other.start - 0.25 <= time <= other.end + _aftermath(other) for other in others):
                fresh = False
                continue
            changed = blocks((box for tick in burst for box in recording.blocks[tick]), unit)
            if time >= rest.end:  # on its way it lights up what it passes, but opens no window
                changed = [box for box in changed if min(box.width / 2, box.height) >= 2 * TALL * unit]
            effects = [box for box in changed if _lasts(box, burst, rest, recording)]
            if effects and _is_answer(effects, burst, rest, fresh, recording):
                before = min(burst.start - 1, recording.tape.at(rest.end - 0.01))
                if seen := _in_sight(recording, before):
                    yield Click(seen.point, before, burst.stop - 1, tuple(effects))
                if any(box.height >= TALL * unit and not box.distance(rest.point) for box in effects):
                    break  # what it rests on now has come to it
                fresh = False


def _is_answer(effects: Sequence[Box], burst: range, rest: Rest, fresh: bool, recording: Recording) -> bool:
    """Whether the pointer brought these about. `fresh` says that nothing has happened since it came."""
    tape, unit, point = recording.tape, recording.unit, rest.point
    time = tape.times[burst.start]

    def during(start: float, end: float) -> list[Box]:
        return [box for tick in tape.between(time + start, time + end) for box in recording.blocks[tick]]

    at_pointer = any(
        box.distance(point) <= unit / 5 and box.height < TALL * unit for box in during(-0.01, 0.25)
    )
    switches = any(is_switch(box, point, unit) for box in during(-0.01, 0.4))
    under = any(not box.distance(point) for box in effects) and (at_pointer or time - rest.start < WAITING)
    if (fresh and under) or (switches and time - rest.start < WAITING):
        return True
    going_on = [box for box in during(-CALM, -0.01) if box.distance(point) > 3 * unit]
    new = [
        box for box in effects if not any(box.overlap(other) > other.area / 2 > unit**2 for other in going_on)
    ]
    size = sum(box.area for box in new) / unit**2
    if at_pointer:
        return size > 0 if fresh else size >= LEAST_EFFECT and time - rest.start < WAITING
    return size >= 4 * LEAST_EFFECT and fresh and HOVERING <= time - rest.start < PROMPTLY


def _in_sight(recording: Recording, tick: int) -> Sighting | None:
    """A pointer that is hidden, as it is for typing, clicks nothing."""
    lately = recording.track[max(0, tick - 1) : tick + 1]
    return lately[-1] if any(seen and not seen.hidden for seen in lately) else None


def _aftermath(action: Action) -> float:
    """Seconds for which the screen goes on answering it."""
    return {Verb.RUN: 3.0, Verb.DRAG: 0.8}.get(action.verb, 0.35)


def _lasts(box: Box, burst: range, rest: Rest, recording: Recording) -> bool:
    """A highlight and a tooltip go when the pointer does."""
    unit, before, after = recording.unit, burst.start - 1, burst.stop - 1
    if box.height >= TALL * unit and box.width >= 3 * unit:
        return bool(recording.difference(before, after, box))
    gone = max(after, recording.tape.at(rest.end + LEAVING))
    earlier = [before, clearest(recording, rest.point, before), recording.tape.at(rest.start - LEAVING)]
    least = unit**2 / 25
    return all(strong_change(*recording.pair(tick, gone, box)) >= least for tick in earlier) and (
        strong_change(*recording.pair(before, after, box.grown(2))) >= least
        or box.distance(rest.point) < unit
    )


def is_switch(box: Box, point: Point, unit: float) -> bool:
    """Whether it could be the tick box of a label under the pointer."""
    square = 0.5 * unit <= box.height <= 1.8 * unit and 0.7 <= box.width / box.height <= 1.4
    return (
        square
        and box.top - unit / 2 <= point[1] <= box.bottom + unit / 2
        and -unit < point[0] - box.left < 14 * unit
    )
