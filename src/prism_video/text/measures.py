"""Whether two texts give different amounts of the same thing, in whatever units."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import Any

from prism_video.text.english import PREPOSITIONS
from prism_video.text.facts import CLAUSE_ENDS, Stems, amounts, content, terms
from prism_video.text.quantities import Quantity

ROUNDING = 0.03  # allowed between different units: 350 °F is 180 °C
# Where Pint knows a unit by another name.
_FOR_PINT = {
    "degree": "degC",
    "celsius": "degC",
    "fahrenheit": "degF",
    "nm": "newton * metre",
    "foot_pounds": "foot * force_pound",
    "inch_pounds": "inch * force_pound",
    "mmhg": "mmHg",
}
_COUNTS = ("", "parts", "times", "unit", "percent", "rpm")
_OF_THE_ACTION = ("[time]", "[temperature]")  # these are not an amount of the word after them


def amounts_differ(item: str, said: str) -> bool:
    """Whether the video gives another amount for something that the item measures."""
    ours, theirs = amounts(item), amounts(said)
    if not ours or not theirs or (len(ours) == 1 and ours == theirs):
        return False  # without loading the units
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


def _amounts(text: str) -> Iterator[tuple[Quantity, Stems]]:
    """Each quantity, with what it is an amount of."""
    found = terms(text)
    ends = CLAUSE_ENDS | PREPOSITIONS - {"of"}
    for at, term in enumerate(found):
        if isinstance(term, Quantity):
            after = takewhile(lambda word: isinstance(word, str) and word not in ends, found[at + 1 :])
            yield term, frozenset() if _dimension(term) in _OF_THE_ACTION else content(list(after))


def _dimension(quantity: Quantity) -> str:
    return quantity.unit if quantity.unit in _COUNTS else str(_unit(quantity.unit).dimensionality)


def _agree(one: Quantity, other: Quantity) -> bool:
    """Whether the ranges that they allow overlap: "15 minutes" is "at least 10"."""
    bounds = {one.bound, other.bound}
    if bounds & {"at least", "over"} and bounds & {"at most", "under"} and one.values == other.values:
        return False
    convert = one.unit != other.unit and "degree" not in (one.unit, other.unit)
    unit = one.unit if convert else ""
    (low, high), (other_low, other_high) = _range(one, unit), _range(other, unit)
    start, end = max(low, other_low), min(high, other_high)
    return start <= end or (convert and math.isclose(start, end, rel_tol=ROUNDING))


def _range(quantity: Quantity, unit: str) -> tuple[float, float]:
    """In `unit`, or with none in its own."""
    values = [-float(value) if quantity.bound == "minus" else float(value) for value in quantity.values]
    if unit:
        values = [_units().Quantity(value, _unit(quantity.unit)).m_as(_unit(unit)) for value in values]
    low = -math.inf if quantity.bound in ("at most", "under") else min(values)
    return low, math.inf if quantity.bound in ("at least", "over") else max(values)


@cache
def _unit(name: str) -> Any:
    return _units().Unit(_FOR_PINT.get(name, name))


@cache
def _units() -> Any:
    import pint  # it takes a moment to load, and most runs compare no amounts

    return pint.UnitRegistry()
