"""Gather remarks into steps: break where the reader hears a new one, and keep each easy to follow."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from prism_video.evidence.remarks import Remark
from prism_video.tags import Role

STEP_WORDS = 90  # a step this long, or lasting this many seconds, costs as much as one unlikely break
STEP_SECONDS = 30.0
BREAK_BIAS = -0.5  # in log odds, for a break
LOOSE_COST = 2.5  # of a step that holds no action
SCANT_WORDS, SCANT_COST = 16, 6.0  # a step of fewer words often only announces the next
PAUSE_WEIGHT = 0.3
MAX_REMARKS = 24


def pace(duration: float) -> float:
    """How leisurely a video is, 1 at five minutes. A one-minute clip gives each step a few seconds."""
    return float(np.clip(duration / 300, 0.2, 2.0) ** 0.6)


def group_remarks(remarks: Sequence[Remark], duration: float) -> list[list[Remark]]:
    """The best split into runs, by dynamic programming."""
    gains = [0.0] + [_break_gain(*pair) for pair in pairwise(remarks)]
    words = np.cumsum(
        [0] + [max(len(remark.wording.split()), len(remark.wording) // 8) for remark in remarks]
    )
    actions = np.cumsum([0] + [remark.role is Role.ACTION for remark in remarks])
    scale = min(1.0, pace(duration))
    scant = float(np.clip((duration - 60) / 120, 0, 1))  # in a short clip a few words are a whole step
    best, previous = [0.0], [0]
    for end in range(1, len(remarks) + 1):
        options = {
            start: best[start]
            + gains[start]
            - ((words[end] - words[start]) / (STEP_WORDS * scale)) ** 2
            - ((remarks[end - 1].end - remarks[start].start) / (STEP_SECONDS * scale)) ** 2
            - SCANT_COST * scant * max(0.0, 1 - (words[end] - words[start]) / SCANT_WORDS)
            - LOOSE_COST * (actions[end] == actions[start])
            for start in range(max(0, end - MAX_REMARKS), end)
        }
        previous.append(max(options, key=options.__getitem__))
        best.append(options[previous[-1]])
    groups, end = [], len(remarks)
    while end:
        groups.append(list(remarks[previous[end] : end]))
        end = previous[end]
    return groups[::-1]


def _break_gain(before: Remark, remark: Remark) -> float:
    """How much speaks for a new step at this remark."""
    if remark.depends:
        return -1e3
    chance = min(max(remark.new_step, 0.01), 0.99)
    pause = max(0.0, remark.start - before.end)
    return math.log(chance / (1 - chance)) + BREAK_BIAS + PAUSE_WEIGHT * math.log1p(pause)
