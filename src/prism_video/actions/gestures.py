"""Scrolling and dragging."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2

from prism_video.actions.action import Action, Verb
from prism_video.actions.boxes import Box, union
from prism_video.actions.recording import TALL, Recording

ONE_SCROLL = 3.0  # seconds between the turns of a wheel
SHORTEST_DRAG = 2.5  # lines' heights


def find_scrolls(recording: Recording, typed: Sequence[Action]) -> list[Action]:
    """A terminal scrolls by itself, and so does a page that is typed on."""
    times, scrolls = recording.tape.times, list[Action]()
    starts = [one.start for one in typed]
    for tick, time in enumerate(times):
        last = typed[before - 1] if (before := bisect_right(starts, time)) else None
        if last and (time < last.end + 1.5 or last.verb is Verb.RUN):
            continue
        tall = [box for box in recording.blocks[tick] if box.height >= 2 * TALL * recording.unit]
        box = max(tall, key=lambda box: box.area, default=None)
        seen = recording.track[tick]
        if box and seen and seen == recording.track[tick - 1] and (verb := _shift(recording, tick, box)):
            if scrolls and scrolls[-1].verb is verb and time - scrolls[-1].end < ONE_SCROLL:
                scrolls[-1] = replace(scrolls[-1], end=time, tick=tick)
            else:
                scrolls.append(Action(verb, time, time, tick, box))
    return scrolls


def _shift(recording: Recording, tick: int, box: Box) -> Verb | None:
    """Whether bands of it are found higher up or lower down than they were, by one distance."""
    was = box.of(recording.tape.played_to(tick - 1))[:, ::4].copy()
    now = box.of(recording.tape.played_to(tick))[:, ::4]
    third = len(now) // 3
    shifts = []
    for top in range(0, 2 * third + 1, max(1, third // 2)):
        band = now[top : top + third].copy()
        errors = cv2.matchTemplate(was, band, cv2.TM_SQDIFF)[:, 0] / band.size
        best = int(errors.argmin())
        if band.std() > 8 and errors[best] < 0.2 * min(errors[top], band.var()):
            shifts += [best - top] * (abs(best - top) >= recording.unit / 2)
    agreed = next((shift for shift in shifts if shifts.count(shift) > 1), 0)
    return None if not agreed else Verb.SCROLL_DOWN if agreed > 0 else Verb.SCROLL_UP


def find_drags(recording: Recording) -> Iterator[Action]:
    """A drag leaves a change that reaches from where the pointer set out to where it stopped."""
    tape, unit = recording.tape, recording.unit
    for stop in recording.rests():
        before, after = _trail_start(recording, tape.at(stop.start)) - 1, tape.at(stop.start + 0.15)
        starts = recording.track[before : before + 2] if 0 <= before <= after - 2 else []
        for way in (
            union([Box.around(start.point, 1, 1), Box.around(stop.point, 1, 1)]) for start in starts if start
        ):
            around = way.grown(5 * unit, 2 * unit)
            if (
                max(way.width, way.height) >= SHORTEST_DRAG * unit
                and _is_filled(recording, before, after, way)
                and not _is_filled(recording, after, tape.at(stop.end + 0.3), way)
                and any(
                    way.inside(box.grown(1.5 * unit)) and box.area <= 2 * around.area
                    for box in recording.difference(before, after, around.grown(10 * unit))
                )
            ):
                yield Action(
                    Verb.DRAG, tape.times[before], tape.times[after], after, way.grown(2 * unit, unit / 2)
                )
                break


def _trail_start(recording: Recording, last: int) -> int:
    """The first of the ticks up to this one at which the pointer changes what it passes."""
    first, times = last + 1, recording.tape.times
    for tick in range(last, 0, -1):
        seen = recording.track[tick]
        if first - tick > 3 or (first <= last and times[first] - times[tick] > 0.45):
            break
        if (
            seen
            and seen != recording.track[tick - 1]
            and any(box.distance(seen.point) <= recording.unit for box in recording.blocks[tick])
        ):
            first = tick
    return first


def _is_filled(recording: Recording, before: int, after: int, way: Box) -> bool:
    """A highlight that only moves leaves the middle of its way as it was."""
    middle = Box.around(way.centre, recording.unit, recording.unit / 3)
    return bool(cv2.absdiff(*recording.pair(before, after, middle)).mean() > 6)
