"""Whether a step's actions come in the order in which they were told."""

import re
from collections.abc import Iterator

from prism_video.evidence.lines import Evidence
from prism_video.evidence.plan import PlannedSentence, PlannedStep
from prism_video.guide import Kind
from prism_video.text.english import word_set
from prism_video.text.facts import content, terms
from prism_video.text.stems import tokens

# With one of these, the speaker's own order may not be that of the work.
_REORDERS = word_set("before beforehand after once when while until first already earlier forgot previously")
_THEN = re.compile(r"[.;] |,? (?:and )?then ")

Place = tuple[float, int]  # a line's time, and a word's place in it


def out_of_order(step: PlannedStep, evidence: Evidence) -> set[int]:
    """The places of the sentences that put an action after one that was told later."""
    found, reached, loose = set(), (0.0, 0), False
    for place, sentence in enumerate(step.sentences):
        lines = [line for line in evidence.cited(sentence.cites) if line.quote.source == "speech"]
        if sentence.kind is Kind.ACTION and lines:
            free = not _REORDERS.isdisjoint(word for line in lines for word in tokens(line.meant))
            for first, last in _told_at(sentence, evidence):
                if last < reached and not (free or loose):
                    found.add(place)
                if first >= reached:
                    reached, loose = first, free
    return found


def actions_of(text: str) -> list[str]:
    """Its parts that follow one another."""
    return _THEN.split(text)


def _told_at(sentence: PlannedSentence, evidence: Evidence) -> Iterator[tuple[Place, Place]]:
    """For each of its actions, the earliest and the latest place where it can have been told."""
    said = [
        ((line.start, at), word)
        for line in evidence.cited(sentence.cites)
        if line.quote.source == "speech"
        for at, word in enumerate(terms(line.meant))
    ]
    for action in actions_of(sentence.text) if said else ():
        head = next(filter(None, (content([word]) for word in terms(action))), None)
        # "Add the chopped onions" does not tell when they were chopped.
        places = [at for at, word in said if content([word]) == head and not str(word).endswith("ed")]
        places = places or [at for at, _ in said]
        yield min(places), max(places)
