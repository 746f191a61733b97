"""A command is what is typed after a prompt."""

import re
from itertools import pairwise

import numpy as np

from prism_video.actions.action import Action, Verb
from prism_video.actions.ink import gaps_in, ink_of
from prism_video.actions.labels import Labels
from prism_video.actions.recording import Recording
from prism_video.actions.runs import Run, finished, is_new
from prism_video.types import Image

LONGEST_PROMPT = 40  # lines' heights

_PROMPT = re.compile(
    r"""(?: \w@[\w.-]+ [^$#%>]* [$#%>]  # name@host:~$
      | ^(?:\([\w.-]+\)\ ?)? (?:[~/]\S*\ ?)? (?:[$%❯➜](?!\d)|>>>)  # ~/work $
      | \b[A-Z]:\\[^>]*>  # C:\work>
    ) \s*""",
    re.VERBOSE,
)


def command_of(run: Run, recording: Recording, labels: Labels) -> Action | None:
    box = run.box
    lead = box._replace(left=max(0, box.left - round(2 * recording.unit)), right=box.left)
    if not ink_of(lead.of(recording.tape.played_to(run.ticks[-1]))).any():
        return None
    if box.height > 1.7 * recording.unit or not is_new(run, recording):
        return None
    picture, shown = finished(run, recording)
    row = labels.line(
        picture, shown._replace(left=max(0, shown.left - round(LONGEST_PROMPT * recording.unit)))
    )
    if (
        not row
        or not (prompt := _PROMPT.search(row.text))
        or not (command := row.text[prompt.end() :].rstrip("| "))
    ):
        return None
    spaced = _spaced(command, shown.of(picture))
    return Action(Verb.RUN, *run.times(recording), run.ticks[-1], box, (spaced,), score=row.score)


def _spaced(command: str, part: Image) -> str:
    """Reading loses spaces. A terminal's letters have one width, so each word's length can be measured."""
    ink, letters = ink_of(part), command.replace(" ", "")
    columns, (starts, widths) = np.flatnonzero(ink.any(axis=0)), gaps_in(ink)
    if not len(columns):
        return command
    width = columns[-1] + 1 - columns[0]
    spaces = widths > 0.95 * width / (len(command) + 0.7)
    pitch = width / (len(letters) + spaces.sum() - 0.2)
    words = np.append(starts[spaces], columns[-1] + 1) - np.append(columns[0], (starts + widths)[spaces])
    cuts = np.cumsum(np.append(0, np.round(words / pitch + 0.25))).astype(int).tolist()
    read = np.cumsum(list(map(len, command.split()))).tolist()
    if cuts[-1] != len(letters) or not set(read) < set(
        cuts[1:]
    ):  # it may only add to the spaces that were read
        return command
    return " ".join(letters[start:end] for start, end in pairwise(cuts))


def is_same_command(earlier: Action, later: Action, recording: Recording) -> bool:
    """Whether the typing only goes on or is mended, with no output in between."""
    row = earlier.target._replace(left=0, right=recording.tape.width).grown(0, recording.unit / 2)
    between = (
        box for tick in recording.tape.between(earlier.end, later.start) for box in recording.blocks[tick]
    )
    return later.target.inside(row) and all(
        box.inside(row) or box.area < recording.unit**2 for box in between
    )
