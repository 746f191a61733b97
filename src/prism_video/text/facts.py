"""The facts of a text: its amounts, its negations, and what those forbid."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby, takewhile

from prism_video.text.english import word_set
from prism_video.text.negation import NEGATORS, unspaced_negations
from prism_video.text.quantities import UNITS, Quantity, Term, read_quantities
from prism_video.text.stems import is_content, stem, tokens

_NEGATING_PHRASE = re.compile(r"\b(?:instead of|rather than)\b", re.IGNORECASE)
_FALSE_NEGATION = re.compile(r"\b(?:do not|don['’]?t|never) forget\b", re.IGNORECASE)
_NUMBERING = re.compile(
    r"^\W*\d{1,2}[.)](?=\s)|"
    r"\b(?:step|frame|image) (?:number )?(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)\b",
    re.IGNORECASE | re.MULTILINE,
)

_SCOPE_ENDS = word_set(". ; : ! ? ( ) but then so because as instead just and")
CLAUSE_ENDS = _SCOPE_ENDS | {",", "\n"}
NEGATED_AGAIN = "¬"

Stems = frozenset[str]


def terms(text: str) -> list[Term]:
    return read_quantities(tokens(_FALSE_NEGATION.sub("", _NEGATING_PHRASE.sub("not", text))))


def quantities(text: str) -> list[Quantity]:
    return [term for term in terms(text) if isinstance(term, Quantity)]


def amounts(text: str) -> list[Quantity]:
    """The quantities that someone at work needs: not a step's number, nor "one" as in "the red one"."""
    found = quantities(_NUMBERING.sub("", text))
    return [quantity for quantity in found if quantity.unit or quantity.values != (Fraction(1),)]


def has_measure(text: str) -> bool:
    """An amount with a unit, as opposed to a bare count."""
    return any(quantity.unit not in ("", "parts", "percent") for quantity in quantities(text))


def negation_count(text: str) -> int:
    return sum(term in NEGATORS for term in terms(text)) + unspaced_negations(text)


def numbers(text: str) -> set[Fraction]:
    """Every value, whether in digits, words or fractions, and both ends of each range."""
    return {value for quantity in quantities(text) for value in quantity.values}


def units(text: str) -> set[str]:
    """Every unit, with or without a number."""
    return {term.unit if isinstance(term, Quantity) else UNITS.get(term, "") for term in terms(text)} - {""}


def negations(text: str) -> list[Stems]:
    """For each negation, the content words that it governs."""
    found = terms(text)
    return [_governed(found, scope) for scope in _scopes(found)]


def invents_number(evidence: str, text: str) -> bool:
    """The looser test for narratives, which may number their steps and speak of "one side"."""
    known = quantities(evidence)
    values = numbers(evidence) | {Fraction(1)}
    pairs = {(value, found.unit) for found in known for value in found.values}
    pairs |= {(value, "degree") for value, unit in pairs if unit in ("fahrenheit", "celsius")}
    return any(
        (value, found.unit) not in pairs if found.unit else value not in values
        for found in quantities(_NUMBERING.sub("", text))
        for value in found.values
    )


def content(found: list[Term]) -> Stems:
    """The stems of the things and actions among some terms."""
    words = (term for term in found if isinstance(term, str) and is_content(term))
    return frozenset(
        UNITS.get(word) or stem(word) for word in words if word not in NEGATORS and word != "instead"
    )


def clauses(found: list[Term]) -> list[list[Term]]:
    return [list(run) for ends, run in groupby(found, CLAUSE_ENDS.__contains__) if not ends]


def _scopes(found: list[Term]) -> Iterator[range]:
    """From each negator to the end of its clause, or of the list that follows: "no wax, oil or soap"."""
    for at, term in enumerate(found):
        if term in NEGATORS:
            rest = list(takewhile(lambda word: word not in _SCOPE_ENDS, found[at + 1 : at + 60]))
            if "," in rest and not {"or", "nor"} & set(rest[rest.index(",") :]):
                rest = rest[: rest.index(",")]
            start = at
            if not content(rest):  # "soap should not be used"
                while start and found[start - 1] not in CLAUSE_ENDS:
                    start -= 1
            yield range(start, at + 1 + len(rest))


def _governed(found: list[Term], scope: range) -> Stems:
    inside = found[scope.start : scope.stop]
    doubled = sum(term in NEGATORS and term not in ("nor", "neither") for term in inside) > 1
    amounts = {str(term) for term in inside if isinstance(term, Quantity)}
    return content(inside) | amounts | ({NEGATED_AGAIN} if doubled else set())


def affirmed(found: list[Term]) -> Stems:
    """The content that lies outside every negation."""
    negated = {at for scope in _scopes(found) for at in scope}
    return content([term for at, term in enumerate(found) if at not in negated])
