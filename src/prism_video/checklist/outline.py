"""Place a terse checklist ("jack up", "wheel off"), whose words are too few to find each item by itself.

The items are placed together instead: in their order, on the sentences that the reader took for actions.
"""

from collections.abc import Sequence
from statistics import median

import numpy as np
from numpy.typing import NDArray

from prism_video.checklist.likeness import Likeness
from prism_video.checklist.words import MIN_SCORE, STRICT_SCORE, Match
from prism_video.guide import Kind, Quote, Step
from prism_video.protocols import TextEncoder

MIN_ITEMS, TERSE_WORDS = 4, 3
# An outline's typical best score: under it the list is for another task, and over it quotes this one.
OUTLINE_SCORES = (0.35, 0.72)
FOREIGN_SCORE = 0.25  # an item that nothing matches better is not in the video
ACTION_BONUS, PLACE_WEIGHT, TEMPERATURE = 0.15, 0.5, 0.07
SKIP, SHARING = 0.02, 0.4  # the weights of an item that is not told, and of two in one sentence
NEAR = 10.0  # seconds within which two sentences tell of one thing

Matrix = NDArray[np.float64]


def place_outline(
    items: Sequence[str], steps: Sequence[Step], encoder: TextEncoder
) -> tuple[list[Quote], dict[int, Match]] | None:
    """The sentences' quotes, and each item's match, which may be faint. None if it is no outline."""
    told = [
        one for step in steps for one in step.sentences if one.evidence and one.evidence[0].source == "speech"
    ]
    if (
        len(items) < MIN_ITEMS
        or len(told) < len(items)
        or median(len(item.split()) for item in items) > TERSE_WORDS
    ):
        return None
    quotes = [sentence.evidence[0] for sentence in told]
    worded = [quote.changed(text=sentence.text) for quote, sentence in zip(quotes, told, strict=True)]
    scores = Likeness(items, worded, encoder).scores[:, : len(told)]
    if not OUTLINE_SCORES[0] <= np.median(scores.max(axis=1)) <= OUTLINE_SCORES[1]:
        return None
    acts = np.array([sentence.kind is Kind.ACTION for sentence in told])
    off_place = np.abs(
        np.cumsum(acts) / max(1, acts.sum()) - (np.arange(len(items))[:, None] + 0.5) / len(items)
    )
    merit = scores - scores.mean(axis=0) / 2 + ACTION_BONUS * acts - PLACE_WEIGHT * off_place
    times = np.array([(quote.start + quote.end) / 2 for quote in quotes])
    matches = {}
    for item, chances in enumerate(_chances(np.exp(merit / TEMPERATURE))):
        sums = np.concatenate([[0], np.cumsum(chances)])
        around = sums[np.searchsorted(times, times + NEAR)] - sums[np.searchsorted(times, times - NEAR)]
        at, best = int((chances * around).argmax()), int(scores[item].argmax())
        if scores[item, best] >= STRICT_SCORE and scores[item, at] < MIN_SCORE:  # plainly told, but elsewhere
            at = best
        if scores[item, best] >= FOREIGN_SCORE:
            matches[item] = Match(float(scores[item, at]), range(at, at + 1), at)
    return quotes, matches


def _chances(likelihood: Matrix) -> Matrix:
    """items × sentences: how likely each item is told there, given the order of them all."""
    likelihood = likelihood / likelihood.sum(axis=1, keepdims=True)
    return np.asarray(_reachable(likelihood) * likelihood * _reachable(likelihood[::-1, ::-1])[::-1, ::-1])


def _reachable(likelihood: Matrix) -> Matrix:
    """The forward pass: for each item, the weight of the items before it all coming by each sentence."""
    rows, reached = [], np.eye(1, likelihood.shape[1])[0]
    for row in likelihood:
        rows.append(np.cumsum(reached) - (1 - SHARING) * reached)
        reached = rows[-1] * row + SKIP * reached
        reached /= reached.sum()
    return np.array(rows)
