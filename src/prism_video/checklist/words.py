"""Give each checklist item its own passage of what the video says or writes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from prism_video.checklist.likeness import Likeness
from prism_video.checklist.order import in_order
from prism_video.guide import Label, Quote, Step
from prism_video.protocols import TextEncoder
from prism_video.text.facts import negations, quantities
from prism_video.text.sentences import join_words, timed_words
from prism_video.text.stems import share_found
from prism_video.types import Cue, Floats

MIN_SCORE = 0.47
STRICT_SCORE = 0.78
TYPICAL_SCORES = (0.76, 0.9)  # of a checklist in other words, and of one in the video's own
PLACE_BONUS = 0.15  # for lying between the passages of the items before and after
MIN_FOUND_SHARE = 0.5
NEAR_BEST = 0.15
MAX_OPTIONS = 8
MIN_PART_WORDS = 5
ECHO_SECONDS = 3.0


@dataclass(frozen=True)
class Match:
    score: float  # 0 to 1
    clauses: range
    main: int  # the clause that matches best by itself


def told_clauses(steps: Sequence[Step], labels: Sequence[Label]) -> list[Quote]:
    """What the video says and writes from its first step to its last, in order."""
    cited = {(one.start, one.text): one for step in steps for one in step.evidence if one.source != "vision"}
    spoken = {
        (label.start, label.text): label.as_quote()
        for label in labels
        if label.source == "speech"
        and (label.kept or (cited and min(cited)[0] < label.start < max(cited)[0]))
    }
    clauses = [clause for _, clause in sorted((spoken | cited).items())]
    speech = [one for one in clauses if one.source == "speech"]
    return [part for one in clauses if not _echoes(one, speech) for part in _parts(one)]


def _echoes(clause: Quote, speech: Sequence[Quote]) -> bool:
    """Whether it is text on screen that repeats the narrator, and would let one action pass for two."""
    if clause.source != "screen" or negations(clause.text) or quantities(clause.text):
        return False
    heard = (one.text for one in speech if one.start - ECHO_SECONDS < clause.start < one.end + ECHO_SECONDS)
    return share_found(clause.text, " ".join(heard)) >= 0.5


def _parts(clause: Quote) -> Iterator[Quote]:
    """A run-on clause may hold several items, so cut it at the commas that are not those of a list."""
    words = timed_words([Cue(clause.start, clause.end, clause.text)])
    marks = [at + 1 for at, word in enumerate(words[:-1]) if word.text.endswith((",", ";", "."))]
    stops = [0, *marks, len(words)]
    cuts = [
        at
        for before, at, after in zip(stops, stops[1:], stops[2:], strict=False)
        if min(at - before, after - at) >= MIN_PART_WORDS
    ]
    if not cuts or negations(clause.text):  # a negation may govern all that follows it
        yield clause
        return
    for start, stop in pairwise([0, *cuts, len(words)]):
        part = words[start:stop]
        times = {"start": round(part[0].start, 2), "end": round(part[-1].end, 2)}
        yield clause.model_copy(update={"text": join_words([word.text for word in part]), **times})


def match_words(items: Sequence[str], clauses: Sequence[Quote], encoder: TextEncoder) -> dict[int, Match]:
    """The items that have a passage. The surest choose first, and the expected place breaks near ties."""
    if not items or not clauses:
        return {}
    likeness = Likeness(items, clauses, encoder)
    passages = likeness.passages
    bonus = PLACE_BONUS * _expected_places(likeness.scores, passages)
    bonus[_encroaches(likeness.scores[:, : len(clauses)] + bonus[:, : len(clauses)], passages)] = -np.inf
    # Where the checklist keeps close to the video's wording, a loose match is probably another action.
    least = np.interp(np.median(likeness.scores.max(axis=1)), TYPICAL_SCORES, (MIN_SCORE, STRICT_SCORE))
    bonus[likeness.scores + bonus < least] = -np.inf
    matches = {}
    while (merit := likeness.scores + bonus).max() >= MIN_SCORE:
        item, index = map(int, np.unravel_index(merit.argmax(), merit.shape))
        scores, passage = likeness.scores[item], passages[index]
        matches[item] = Match(float(scores[index]), passage, _main(passage, scores))
        likeness.take(item, passage)
        bonus[item] = -np.inf
    return matches


def _expected_places(scores: Floats, passages: Sequence[range]) -> NDArray[np.bool_]:
    """items × passages: whether the passage lies between the other items that are clearly found in order."""
    options = {item: _options(row, passages) for item, row in enumerate(scores)}
    # The small term stops two items from resting on one clause, so a repeated item finds each repeat.
    chain = in_order(
        {item: [(at - item * 1e-6, score) for at, score in found] for item, found in options.items()}
    )
    anchors = {item: options[item][choice][0] for item, choice in chain.items()}
    firsts, lasts = np.array([(passage[0], passage[-1]) for passage in passages]).T
    expected = np.zeros(scores.shape, bool)
    if len(anchors) < MIN_FOUND_SHARE * len(options):  # too little of the list is there to expect anything
        return expected
    for item in options:
        before = max((at for other, at in anchors.items() if other < item), default=0)
        after = min((at for other, at in anchors.items() if other > item), default=lasts.max())
        expected[item] = (firsts >= before) & (lasts <= after)
    return expected


def _encroaches(merit: Floats, passages: Sequence[range]) -> NDArray[np.bool_]:
    """items × passages: whether a run of clauses takes in the one that another item needs most."""
    favourites = merit.argmax(axis=1)
    claimed = set(favourites[merit.max(axis=1) >= MIN_SCORE].tolist())
    held = [claimed.intersection(passage) if len(passage) > 1 else set() for passage in passages]
    return np.array([[bool(clauses - {own}) for clauses in held] for own in favourites.tolist()])


def _options(scores: Floats, passages: Sequence[range]) -> list[tuple[int, float]]:
    """The main clause and the score of an item's best passage, and of others that are nearly as good."""
    options: dict[int, float] = {}
    for index in np.argsort(-scores, kind="stable"):
        if scores[index] < max(MIN_SCORE, scores.max() - NEAR_BEST) or len(options) == MAX_OPTIONS:
            break
        options.setdefault(_main(passages[index], scores), float(scores[index]))
    return list(options.items())


def _main(passage: range, scores: Floats) -> int:
    return max(passage, key=lambda clause: scores[clause])
