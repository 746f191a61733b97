"""Chapters, so that a long guide can be found one's way around."""

import math
from collections.abc import Sequence
from itertools import pairwise

from prism_video.guide import Chapter, Step

MIN_STEPS = 25  # a shorter guide reads well as one list
CHAPTER_STEPS = 10
REACH = 3  # steps by which a chapter's start may move to fall on a pause


def find_chapters(steps: Sequence[Step]) -> tuple[Chapter, ...]:
    if len(steps) < MIN_STEPS:
        return ()
    count = round(len(steps) / max(CHAPTER_STEPS, math.sqrt(len(steps))))
    cuts = [0]
    for number in range(1, count):
        even = number * len(steps) // count
        near = range(even - REACH, even + REACH + 1)
        cuts.append(max(near, key=lambda at: (steps[at].start - steps[at - 1].end, -abs(at - even))))
    runs = (steps[first:last] for first, last in pairwise([*cuts, len(steps)]))
    return tuple(Chapter(start=run[0].start, end=run[-1].end, title=chapter_title(run)) for run in runs)


def chapter_title(steps: Sequence[Step]) -> str:
    """From its first step to its last, by their titles."""
    named = [step.title.rstrip("…") for step in steps if not step.weak] or [steps[0].title, steps[-1].title]
    return " → ".join(dict.fromkeys([named[0], named[-1]]))
