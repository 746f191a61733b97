"""What is typed, and where."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from prism_video.actions.action import Action, Verb
from prism_video.actions.boxes import strong_change, union
from prism_video.actions.ink import ink_of
from prism_video.actions.labels import Labels
from prism_video.actions.recording import Recording
from prism_video.actions.runs import Run, find_runs, finished, is_new
from prism_video.actions.terminal import command_of, is_same_command
from prism_video.types import Image

FEWEST_KEYS = 3
WIDEST_KEY = 1.8  # lines' heights; text that grows faster is a caption or a program's output
SURELY_READ = 0.9


def find_typing(recording: Recording, labels: Labels) -> list[Action]:
    typed: list[Action] = []
    for action in sorted(_each_line(recording, labels), key=lambda action: action.start):
        last = typed[-1] if typed else None
        if last and last.verb is Verb.RUN and is_same_command(last, action, recording):
            typed[-1] = replace(action, start=last.start) if action.verb is Verb.RUN else last
        elif last and action.start < last.end:  # a spreadsheet or a preview shows it twice
            typed[-1] = max(last, action, key=lambda one: (bool(one.field), one.end - one.start))
        elif last and _is_next_line(last, action, recording.unit):
            words, target = (*last.words, *action.words), union([last.target, action.target])
            typed[-1] = replace(action, start=last.start, words=words, target=target, field=last.field)
        else:
            typed.append(action)
    return typed


def _each_line(recording: Recording, labels: Labels) -> list[Action]:
    runs, unit = find_runs(recording), recording.unit
    grown = (
        command_of(run, recording, labels) or _typed(run, recording, labels) for run in runs if run.growths
    )
    found = [action for action in grown if action]
    # A command that is pasted or recalled comes all at once, where others have begun.
    margins = {action.target.left for action in found if action.verb is Verb.RUN}
    sudden = (
        run
        for run in runs
        if not run.growths
        and run.box.width > unit
        and any(abs(run.box.left - left) < unit / 2 for left in margins)
    )
    return found + [action for run in sudden if (action := command_of(run, recording, labels))]


def _typed(run: Run, recording: Recording, labels: Labels) -> Action | None:
    steady = run.growths >= max(FEWEST_KEYS - 1, 0.6 * (len(run.ticks) - 1))
    if (
        not steady
        or run.box.width > WIDEST_KEY * recording.unit * len(run.ticks)
        or not _is_written(run, recording)
    ):
        return None
    picture, box = finished(run, recording)
    masked = bool(box.width) and _is_masked(box.of(picture))
    read = None if masked else labels.line(picture, box)
    if not masked and not (
        read and read.score >= SURELY_READ and FEWEST_KEYS <= len(read.text) <= 4 * len(run.ticks)
    ):
        return None
    field = labels.of_field(recording.tape.frame(run.ticks[0]), run.box)
    typed = Action(
        Verb.TYPE_SECRET, *run.times(recording), run.ticks[-1], run.box, field=field.name if field else ""
    )
    if not read:
        return typed
    return replace(typed, verb=Verb.TYPE, words=(read.text.strip("| "),), score=read.score)


def _is_written(run: Run, recording: Recording) -> bool:
    """Typed letters stay, as a counter's do not."""
    box, last, halfway = run.box, run.ticks[-1], len(run.ticks) // 2
    if not is_new(run, recording):
        return False
    front = min(change.right for change in run.changes[halfway:]) - round(0.7 * recording.unit)
    was, now = recording.pair(run.ticks[halfway], last, box._replace(right=max(box.left, front)))
    return bool(ink_of(now).any() and strong_change(was, now) <= 0.2 * ink_of(now).sum())


def _is_masked(part: Image) -> bool:
    """Whether it is a row of dots or stars, which repeats itself."""
    ink = ink_of(part).astype(np.uint8)
    marks: Sequence[Sequence[int]] = [
        one for one in cv2.connectedComponentsWithStats(ink)[2][1:] if one[4] > 3
    ]
    if len(marks) < FEWEST_KEYS:
        return False
    _, tops, widths, heights, areas = np.array(marks).T
    alike = (abs(tops - np.median(tops)) <= 1) & (abs(areas - np.median(areas)) <= 0.25 * areas + 1)
    round_ones = (
        (abs(widths - heights) <= 2) & (areas >= 0.5 * widths * heights) & (heights < 0.65 * len(part))
    )
    return bool((alike & round_ones).mean() >= 0.8)


def _is_next_line(last: Action, action: Action, unit: float) -> bool:
    below = -unit / 2 < action.target.top - last.target.bottom < unit / 2
    aligned = abs(action.target.left - last.target.left) < unit / 2
    return last.verb is action.verb is Verb.TYPE and below and aligned and action.start - last.end < 4
