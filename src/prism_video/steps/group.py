"""Gather remarks into steps: break where the speaker moves on, and keep each step a size one can follow."""

import math
import re
from collections.abc import Sequence

import numpy as np

from prism_video.evidence.remarks import Remark
from prism_video.text.english import CLOSING_VERBS, OBJECTS, OPENING_VERBS, bare, command_verb
from prism_video.text.stems import content_words

STEP_WORDS = 55  # a step this long, or lasting this many seconds, costs as much as one weak break
STEP_SECONDS = 30.0
BREAK_COST = 2.0
LOOSE_COST = 1.0  # of a step that holds no firm command
PAUSE_WEIGHT = 0.6
MAX_REMARKS = 24
APART = 20.0  # seconds after which a caution or a detail no longer belongs to the action before it

_MOVES_ON = re.compile(
    r"\b(?:now|next|once|after|finally|meanwhile|while|first|step|another|separate|for the)\b"
)


def pace(duration: float) -> float:
    """How leisurely a video is, 1 at five minutes. A one-minute clip gives each step a few seconds."""
    return float(np.clip(duration / 300, 0.2, 2.0) ** 0.6)


def group_remarks(remarks: Sequence[Remark], duration: float) -> list[list[Remark]]:
    """The best split into runs, by dynamic programming."""
    gains = [0.0] + [_break_gain(remarks, index) for index in range(1, len(remarks))]
    words = np.cumsum(
        [0] + [max(len(remark.wording.split()), len(remark.wording) // 8) for remark in remarks]
    )
    firm = np.cumsum([0] + [remark.firm for remark in remarks])
    scale = pace(duration)
    best, previous = [0.0], [0]
    for end in range(1, len(remarks) + 1):
        options = {
            start: best[start]
            + gains[start]
            - ((words[end] - words[start]) / (STEP_WORDS * scale)) ** 2
            - ((remarks[end - 1].end - remarks[start].start) / (STEP_SECONDS * scale)) ** 2
            - LOOSE_COST * (firm[end] == firm[start])
            for start in range(max(0, end - MAX_REMARKS), end)
        }
        previous.append(max(options, key=options.__getitem__))
        best.append(options[previous[-1]])
    groups, end = [], len(remarks)
    while end:
        groups.append(list(remarks[previous[end] : end]))
        end = previous[end]
    return groups[::-1]


def _break_gain(remarks: Sequence[Remark], index: int) -> float:
    """How much speaks for a new step at this remark."""
    remark, before = remarks[index], remarks[index - 1]
    pause = max(0.0, remark.start - before.end)
    if remark.dependent:
        return -1e3
    gain = PAUSE_WEIGHT * math.log1p(pause) - BREAK_COST
    if remark.role != "action" and pause < APART:
        gain -= 3.0 if remark.role == "caution" or pause < 2 else 0.5
    if remark.joiner is None:
        gain += 1.2
    else:
        gain += 0.4 if "then" in remark.joiner else -0.4
    head = " ".join(map(bare, remark.label.text.split()[:4]))
    if _MOVES_ON.search(head) or (remark.command and remark.wording != remark.command):
        gain += 0.7
    verb = command_verb(remark.command)
    gain += 0.7 * ((verb in OPENING_VERBS) - (verb in CLOSING_VERBS))
    own = content_words(remark.command or remark.wording)[1:]
    if not own or set(map(bare, remark.command.split()[1:3])) & OBJECTS:
        gain -= 0.7  # "stir it" goes on with the same thing
    if set(own) & set(content_words(before.wording)[1:]):
        gain -= 0.4
    return gain
