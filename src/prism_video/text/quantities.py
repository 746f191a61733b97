"""Reads amounts out of words: "two and a half cups", "350°F", "10 to 15 min"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from text_to_num import text2num

_PARTS = {"half": 2, "third": 3, "quarter": 4, "eighth": 8}
_PARTS |= {"halves": 2, "thirds": 3, "quarters": 4, "eighths": 8}
_SCALES = ("hundred", "thousand", "dozen")
_LONGEST_NUMBER = 8  # words
_ARTICLES = ("a", "an")
_ONE_AS_PRONOUN = {"this", "that", "the", "each", "another", "other", "next", "last", "which", "no"}

# Each line is a unit's names. Those after a bar are ordinary words too, so count only after a number.
_UNIT_NAMES = """seconds secs | second sec s
    minute minutes mins | min
    hour hours hr hrs | h
    day days
    week weeks
    degree degrees ° deg
    fahrenheit | f
    celsius centigrade | c
    teaspoon teaspoons tsp tsps
    tablespoon tablespoons tbsp tbsps tbs
    cup cups
    ounce ounces oz
    pounds lb lbs | pound
    gram grams gramme grammes | g
    milligram milligrams mg
    microgram micrograms mcg μg
    kilogram kilograms kilo kilos kg
    millilitre millilitres milliliter milliliters ml
    litre litres liter liters | l
    pint pints
    quart quarts
    gallon gallons
    millimetre millimetres millimeter millimeters mm
    centimetre centimetres centimeter centimeters cm
    metres meters | metre meter m
    inch inches
    feet ft | foot
    percent %
    volt volts | v
    amp amps ampere amperes
    watt watts | w
    psi
    pascal pascals
    kilopascal kilopascals kpa
    millibar millibars mbar
    bar | bars
    nm
    foot_pounds
    inch_pounds
    ohm ohms
    hertz hz
    milliamp milliamps | ma
    rpm
    mmhg"""
_ROWS = [line.partition("|") for line in _UNIT_NAMES.splitlines()]
UNITS = {name: names.split()[0] for names, _, _ in _ROWS for name in names.split()}
_AFTER_NUMBER = UNITS | {name: names.split()[0] for names, _, short in _ROWS for name in short.split()}
del UNITS["bar"]  # it is a thing too
_AFTER_NUMBER |= {"cc": "millilitre", "time": "times", "times": "times", "unit": "unit", "units": "unit"}

_TWO_WORD_UNITS = {
    ("newton", "metres"): "nm",
    ("feet", "pounds"): "foot_pounds",
    ("pounds", "feet"): "foot_pounds",
    ("inch", "pounds"): "inch_pounds",
    ("degree", "fahrenheit"): "fahrenheit",
    ("degree", "celsius"): "celsius",
}
_BOUNDS = {
    "at least": "at least|no less than|not less than|minimum of|minimum",
    "at most": "at most|no more than|not more than|no longer than|up to|maximum of|maximum",
    "over": "more than|longer than|above",
    "under": "less than|below",
    "minus": "minus|negative",
}
_BOUND_PHRASES = {phrase: bound for bound, phrases in _BOUNDS.items() for phrase in phrases.split("|")}


@dataclass(frozen=True)
class Quantity:
    values: tuple[Fraction, ...]  # two for a range or a ratio
    unit: str = ""
    bound: str = ""  # "at least", "at most" and the like

    def __str__(self) -> str:
        return " ".join(filter(None, (self.bound, " to ".join(map(str, self.values)), self.unit)))


Term = str | Quantity


def read_quantities(words: Sequence[str]) -> list[Term]:
    """The tokens, with each run that spells an amount replaced by that amount."""
    terms: list[Term] = []
    at = 0
    while at < len(words):
        bound, start = _bound(words, at)
        if found := _quantity(words, start, bound):
            terms.append(found[0])
            at = found[1]
        else:
            terms.append(words[at])
            at += 1
    return terms


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _bound(words: Sequence[str], at: int) -> tuple[str, int]:
    ahead = " ".join(words[at : at + 3]) + " "
    for phrase, bound in _BOUND_PHRASES.items():
        if ahead.startswith(phrase + " "):
            return bound, at + len(phrase.split())
    return "", at


def _quantity(words: Sequence[str], at: int, bound: str) -> tuple[Quantity, int] | None:
    if _word(words, at) == "twice":
        return Quantity((Fraction(2),), "times", bound), at + 1
    if re.fullmatch(r"\d+(?:[:.,/]\d+)+", _word(words, at)) and _digits(words[at]) is None:
        # A ratio, a time or a version.
        parts = tuple(Fraction(part[:18]) for part in re.findall(r"\d+", words[at]))
        return Quantity(parts, "parts", bound), at + 1
    joiners = ("and",) if _word(words, at) == "between" else ("-", "to", "or")
    if not (first := _number(words, at + (joiners == ("and",)))):
        return None
    values, at = [first[0]], first[1]
    if (
        _word(words, at) in joiners
        and _word(words, at + 1) not in _ARTICLES
        and (last := _number(words, at + 1))
    ):
        values, at = [first[0], last[0]], last[1]
    unit, at = _unit(words, at, fractional=values[-1] < 1)
    if unit and tuple(words[at : at + 3]) == ("and", "a", "half"):
        values[-1], at = values[-1] + Fraction(1, 2), at + 3
    return Quantity(tuple(values), unit, bound), at


def _unit(words: Sequence[str], at: int, fractional: bool) -> tuple[str, int]:
    start = at
    while _word(words, start) == "-" or (fractional and _word(words, start) in ("of", *_ARTICLES)):
        start += 1
    unit, second = _AFTER_NUMBER.get(_word(words, start), ""), start + 1 + (_word(words, start + 1) == "-")
    if both := _TWO_WORD_UNITS.get(
        (unit or _word(words, start), _AFTER_NUMBER.get(_word(words, second), ""))
    ):
        return both, second + 1
    return (unit, start + 1) if unit else ("", at)


def _number(words: Sequence[str], at: int) -> tuple[Fraction, int] | None:
    """A whole number, a fraction, or one followed by the other."""
    if fraction := _fraction(words, at):
        return fraction
    if _word(words, at - 1) not in _ONE_AS_PRONOUN and (
        decimals := _decimals(words, at)
    ):  # not "at this point"
        return decimals
    if not (whole := _whole(words, at)):
        return None
    value, end = whole
    if decimals := _decimals(words, end):
        return value + decimals[0], decimals[1]
    joined = _word(words, end) == "and" or (_word(words, end) == "-" and "/" in _word(words, end + 1))
    if (joined or "/" in _word(words, end)) and (rest := _fraction(words, end + joined)):
        return value + rest[0], rest[1]
    return whole


def _decimals(words: Sequence[str], at: int) -> tuple[Fraction, int] | None:
    """ "point five", "point oh two five", "point 75"."""
    if _word(words, at) != "point":
        return None
    digits, end = "", at + 1
    while (
        (word := _word(words, end))
        and end < at + _LONGEST_NUMBER
        and not (digits.strip("0") and word.isdecimal())
    ):
        spelled = 0 if word in ("oh", "o") else int(word[:9]) if word.isdecimal() else _spelled(word)
        if spelled is None:
            break
        tens = _word(words, end - 1).endswith("ty")  # "point seventy five"
        digits, end = (
            digits[: -1 if tens else None] + (word[:9] if word.isdecimal() else str(spelled)),
            end + 1,
        )
    return (Fraction(f"0.{digits}"), end) if digits else None


def _fraction(words: Sequence[str], at: int) -> tuple[Fraction, int] | None:
    word = _word(words, at)
    if "/" in word and (value := _digits(word)) is not None:
        return value, at + 1
    if word == "half" or (word == "quarter" and _word(words, at + 1) in UNITS):
        return Fraction(1, _PARTS[word]), at + 1
    count = 1 if word in _ARTICLES else _spelled(word) or 0
    end = at + 1 + (_word(words, at + 1) == "-")
    parts = _PARTS.get(_word(words, end), 0)
    return (Fraction(count, parts), end + 1) if 0 < count < parts else None


def _whole(words: Sequence[str], at: int) -> tuple[Fraction, int] | None:
    word, following = _word(words, at), _word(words, at + 1)
    if word in _ARTICLES and following not in _SCALES:
        return (Fraction(1), at + 1) if following in UNITS else None
    if word == "one" and _word(words, at - 1) in _ONE_AS_PRONOUN and following not in UNITS:
        return None
    if (value := _digits(word)) is not None:
        end = at + 1
    elif _spelled(first := "one" if word in _ARTICLES else word) is None:
        return None
    else:
        runs = ((" ".join([first, *words[at + 1 : end]]), end) for end in range(at + _LONGEST_NUMBER, at, -1))
        value, end = next(
            (Fraction(number), end)
            for run, end in runs
            if _word(words, end - 1) not in ("", "and", "-")
            and (number := _spelled(run.replace(" - ", " "))) is not None
        )
    return (value * 12, end + 1) if _word(words, end) == "dozen" else (value, end)


@lru_cache(maxsize=2**14)
def _spelled(words: str) -> int | None:
    """The value of number words. "Second" and "o" count for nothing here."""
    if words.endswith(("first", "second", "third", "th", "ths", "s")) or words == "o":
        return None
    try:
        return int(text2num(words, "en"))
    except ValueError:
        return None


def _digits(word: str) -> Fraction | None:
    if re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+", word):
        word = word.replace(",", "")
    names = re.fullmatch(r"\d{0,18}[.,]?\d{1,18}|\d{1,6}/[1-9]\d{0,5}", word)
    return Fraction(word.replace(",", ".")) if names else None
