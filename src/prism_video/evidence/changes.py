"""Ways in which other words change an instruction although no amount or "not" comes or goes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from prism_video.text.english import word_set
from prism_video.text.facts import Stems, clauses, content, terms
from prism_video.text.quantities import Quantity, Term
from prism_video.text.stems import stem

# The sides of a line exclude each other, and the words of one side mean the same.
_OPPOSITES = """left | right
    clockwise | anticlockwise counterclockwise anti counter
    upwards upward | downwards downward
    forwards forward | backwards backward
    inwards inward | outwards outward
    inside inner | outside outer
    top upper | bottom
    horizontal horizontally | vertical vertically
    open | close shut
    tighten | loosen
    push | pull
    raise increase | lower decrease reduce
    connect | disconnect
    enable | disable
    lock | unlock
    hot boiling | warm lukewarm | cold cool
    high | medium | low
    positive | negative
    slowly | quickly"""
# These have many uses, so they count only beside the same word or amount.
_SMALL_OPPOSITES = """on | off
    in into | out
    up | down
    over above | under below underneath beneath
    before | after
    towards toward | away
    front | back behind rear"""
_ABOUT_AN_AMOUNT = """for | after | before | within
    to | by"""
_ROUGHLY = word_set("about around approximately roughly like maybe another a the")
_EVERY = word_set("every each per")
_DESTINATIONS = word_set("into onto over to from under")
_AFTER_THING = _DESTINATIONS | word_set("in on at for with until or")

_OPTIONAL = re.compile(
    r"\b(?:optional(?:ly)?|if (?:you(?:'d)? )?(?:like|wish|prefer|desired?)\b|if you want\b(?! to \w))"
)
_PERMITTED = re.compile(r"\b(?:can|could|may|might|maybe|perhaps|or|if|unless|recommend\w*|feel free)\b")
_MAY = re.compile(r"\byou (?:can|could|may)\b")
_MUST = re.compile(r"\b(?:must|always|mandatory|required|essential)\b")
_NEEDED = re.compile(r"\b(?:(?:have|has|needs?|got) to|gotta|make sure|be sure|important|should)\b")


def _sides(table: str) -> dict[str, tuple[str, int]]:
    return {
        stem(word): (line, side)
        for line in table.splitlines()
        for side, words in enumerate(line.split("|"))
        for word in words.split()
    }


_PLAIN, _SMALL, _MEASURING = _sides(_OPPOSITES), _sides(_SMALL_OPPOSITES), _sides(_ABOUT_AN_AMOUNT)


class _Use(NamedTuple):
    """A word that has an opposite, where it stands."""

    line: str
    side: int
    beside: frozenset[Term]


class _Mention(NamedTuple):
    """A quantity with the words around it."""

    quantity: Quantity
    lead: str  # "for" in "for about 2 hours"
    tail: str  # "more" in "2 hours or more"
    before: Stems  # back to the previous quantity
    thing: Stems  # what it is an amount of
    clause: Stems


def moves_amount(said: str, text: str) -> bool:
    """Whether an amount has gone to another thing or action."""
    shared = content(terms(said)) & content(terms(text))

    def moved(old: _Mention, new: _Mention) -> bool:
        left_thing = (old.thing - new.thing - new.before) & shared and (new.thing - old.thing) & shared
        left_action = (old.before - new.clause) & shared and (new.before - old.clause) & shared
        return bool(left_thing or left_action)

    return any(all(moved(old, new) for old in olds) for new, olds in _pairs(said, text))


def changes_frequency(said: str, text: str) -> bool:
    """ "Every 4 hours" against "for 4 hours", or "to 10" against "by 10"."""

    def changed(old: _Mention, new: _Mention) -> bool:
        was, now = _MEASURING.get(stem(old.lead)), _MEASURING.get(stem(new.lead))
        opposed = was is not None and now is not None and was[0] == now[0] and was != now
        return opposed or (old.lead in _EVERY) != (new.lead in _EVERY) or old.tail != new.tail

    return any(all(changed(old, new) for old in olds) for new, olds in _pairs(said, text))


def changes_obligation(said: str, text: str, told: str) -> bool:
    """Whether a choice has become a duty, or a duty a choice. `told` is all that the guide says of it."""
    said, text, told = (words.lower().replace("’", "'") for words in (said, text, told))
    free = _OPTIONAL.search(said) or _PERMITTED.search(said)
    bound = _MUST.search(said) or _NEEDED.search(said)
    return bool(
        (_MUST.search(text) and not bound and (_OPTIONAL.search(said) or _MAY.search(said)))
        or (_OPTIONAL.search(text) and not free)
        or (_MAY.search(text) and bound and not free)
        or (_OPTIONAL.search(said) and not (_OPTIONAL.search(told) or _PERMITTED.search(told)))
    )


def changes_direction(said: str, text: str, told: str) -> bool:
    """Whether a word has given way to its opposite, or two things have changed places."""
    before, now = _uses(said), _uses(told)
    for use in _uses(text):
        same = [one for one in before if one[:2] == use[:2]]
        agreeing = max((len(one.beside & use.beside) for one in same), default=0)
        for rival in (one for one in before if one.line == use.line and one.side != use.side):
            kept = [one for one in now if one[:2] == rival[:2]]
            shared = rival.beside & use.beside
            replaced = len(shared) > agreeing and not any(shared <= one.beside for one in kept)
            if replaced or (use.line in _OPPOSITES and not same and not kept):
                return True
    routes = set(_routes(said))
    return any((end, way, start) in routes for start, way, end in set(_routes(text)) - routes)


def _pairs(said: str, text: str) -> Iterator[tuple[_Mention, Sequence[_Mention]]]:
    """Each amount of the text, with the places where it was said."""
    known = list(_mentions(said))
    for mention in _mentions(text):
        if same := [one for one in known if one.quantity == mention.quantity]:
            yield mention, same


def _mentions(text: str) -> Iterator[_Mention]:
    for clause in clauses(terms(text)):
        start = 0
        for at, term in enumerate(clause):
            if isinstance(term, Quantity):
                rest = clause[at + 1 :]
                thing = takewhile(lambda word: isinstance(word, str) and word not in _AFTER_THING, rest)
                lead = next((word for word in reversed(clause[start:at]) if word not in _ROUGHLY), "")
                tail = rest[1] if rest[:2] in (["or", "more"], ["or", "less"]) else ""
                yield _Mention(
                    term,
                    str(lead),
                    str(tail),
                    content(clause[start:at]),
                    content(list(thing)),
                    content(clause),
                )
                start = at + 1


def _uses(text: str) -> list[_Use]:
    uses = []
    for clause in clauses(terms(text)):
        words = [word if isinstance(word, Quantity) else stem(word) for word in clause]
        solid = [at for at, word in enumerate(clause) if isinstance(word, Quantity) or content([word])]
        for at, word in enumerate(words):
            if isinstance(word, str) and (found := _PLAIN.get(word) or _SMALL.get(word)):
                if at and words[at - 1] in ("anti", "counter", "-"):  # "anti-clockwise" is one word
                    continue
                earlier = [words[one] for one in solid if one < at][-2:]
                later = [words[one] for one in solid if one > at][:2]
                if word in _SMALL and earlier:  # what follows a particle is often no part of its sense
                    later = [one for one in later[:1] if isinstance(one, Quantity)]
                uses.append(_Use(*found, frozenset(earlier + later)))
    return uses


def _routes(text: str) -> Iterator[tuple[Stems, str, Stems]]:
    """("acid", "into", "water")"""
    for clause in clauses(terms(text)):
        solid = [word for word in clause if word in _DESTINATIONS or content([word])]
        for (start, way), end in zip(pairwise(solid), solid[2:], strict=False):
            if way in _DESTINATIONS:
                yield content([start]), str(way), content([end])
