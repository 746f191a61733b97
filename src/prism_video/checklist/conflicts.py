"""Whether a video contradicts an item that it otherwise matches: another amount, or a "do not"."""

import math
import re
from collections.abc import Iterator
from itertools import takewhile

from prism_video.text.cautions import warns
from prism_video.text.english import PREPOSITIONS
from prism_video.text.facts import CLAUSE_ENDS, NEGATORS, Stems, affirmed, content, negations, terms
from prism_video.text.quantities import Quantity

# A unit's dimension, and its size in that dimension's first unit.
_SIZES = {
    unit: (next(iter(sizes)), size)
    for sizes in (
        {"seconds": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800},
        {"gram": 1, "microgram": 1e-6, "milligram": 1e-3, "kilogram": 1000, "ounce": 28.35, "pounds": 453.6},
        {"millilitre": 1, "litre": 1000, "teaspoon": 5, "tablespoon": 15, "cup": 240, "pint": 480},
        {"millimetre": 1, "centimetre": 10, "metres": 1000, "inch": 25.4},
        {"degree": 1, "celsius": 1, "fahrenheit": 1},
    )
    for unit, size in sizes.items()
}
_OF_THE_ACTION = ("seconds", "degree")  # a time or a temperature is not an amount of the word after it
_CARRIERS = content(terms("apply"))  # "never apply butter" forbids the butter
_PURPOSE = re.compile(r"\b(?:to avoid|so (?:that )?(?:\w+ ){1,3}(?:\w+n['’]t|not))\b[^,;.]*", re.IGNORECASE)
ROUNDING = 0.03  # allowed between different units: 350 °F is 180 °C


def is_prohibition(text: str) -> bool:
    """Whether it forbids something, other than as a reason: "oil it to avoid rust" does not."""
    text = _PURPOSE.sub("", text)
    return bool(negations(text)) and warns(text)


def forbidden(text: str) -> Stems:
    """What a text rules out: ice and oil in "do not use ice or oil on it", stirring in "never stir it"."""
    text = _PURPOSE.sub("", text)
    found = terms(text)
    negated = _negated(text) - affirmed(found) - _CARRIERS
    heads: set[str] = set()
    expecting = False
    for term in found:
        words = content([term]) & negated
        if expecting:
            heads |= words
        expecting = term in NEGATORS or term in (",", "or") or (expecting and not words)
    return frozenset(heads)


def asks_for(text: str, words: Stems) -> bool:
    """Whether the text has one of the words, and nowhere negates it."""
    return bool((words & affirmed(terms(text))) - _negated(text))


def may_reverse(one: str, other: str) -> bool:
    """Whether only the first is a prohibition, and the second's verb is none that it allows.

    Words alone cannot tell "leave the seal on" from "pull the seal off", given "do not break the seal".
    """
    verb = content(terms(other)[:1])
    return is_prohibition(one) and not negations(other) and not verb & affirmed(terms(one))


def amounts_differ(item: str, said: str) -> bool:
    """Whether the video gives another amount for something that the item measures."""
    given = list(_amounts(said))
    for quantity, thing in _amounts(item):
        dimension = _dimension(quantity)
        alike = [(other, its) for other, its in given if _dimension(other) == dimension]
        rivals = [other for other, its in alike if its & thing]
        if not rivals and dimension:
            rivals = [other for other, its in alike if dimension in _OF_THE_ACTION or not (its and thing)]
        if rivals and not any(_agree(quantity, other) for other in rivals):
            return True
    return False


def _negated(text: str) -> Stems:
    return frozenset().union(*negations(text))


def _amounts(text: str) -> Iterator[tuple[Quantity, Stems]]:
    """Each quantity, with what it is an amount of."""
    found = terms(text)
    ends = CLAUSE_ENDS | PREPOSITIONS - {"of"}
    for at, term in enumerate(found):
        if isinstance(term, Quantity):
            after = takewhile(lambda word: isinstance(word, str) and word not in ends, found[at + 1 :])
            yield term, frozenset() if _dimension(term) in _OF_THE_ACTION else content(list(after))


def _dimension(quantity: Quantity) -> str:
    return _SIZES.get(quantity.unit, (quantity.unit, 1))[0]


def _agree(one: Quantity, other: Quantity) -> bool:
    """Whether the ranges that they allow overlap."""
    bounds = {one.bound, other.bound}
    if bounds & {"at least", "over"} and bounds & {"at most", "under"}:
        return False
    convert = one.unit != other.unit and "degree" not in (one.unit, other.unit)
    (low, high), (other_low, other_high) = _range(one, convert), _range(other, convert)
    start, end = max(low, other_low), min(high, other_high)
    return start <= end or (convert and math.isclose(start, end, rel_tol=ROUNDING))


def _range(quantity: Quantity, convert: bool) -> tuple[float, float]:
    values = [-float(value) if quantity.bound == "minus" else float(value) for value in quantity.values]
    if convert and quantity.unit == "fahrenheit":
        values = [(value - 32) / 1.8 for value in values]
    elif convert:
        values = [value * _SIZES[quantity.unit][1] for value in values]
    return min(values), max(values)
