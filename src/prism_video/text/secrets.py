"""Keys, tokens and passwords in written text."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rapidfuzz import fuzz

from prism_video.text.figures import in_figures

HIDDEN = "[hidden]"
SHORTEST_KEY, SHORTEST_SECRET = 16, 4  # characters

_NAME = r"pass(?:word|wd|phrase|code|wort)|secret|token|(?:api|access)[ _-]?key|contraseña|mot de passe|senha"
_ASSIGNED = re.compile(
    rf"(?:(?:{_NAME})\w*[\"']? ?[=:] ?|--(?:{_NAME}) |\bBearer )[\"']?([^\s\"'$<]{{4,}})|://[^/\s:]+:([^@\s]+)@",
    re.I,
)
_UNBROKEN = re.compile(rf"[A-Za-z0-9_+-]{{{SHORTEST_KEY},}}")


def names_a_secret(label: str) -> bool:
    return bool(re.search(rf"{_NAME}|\bpin\b", label, re.I))


def secrets_in(text: str) -> Iterator[str]:
    """What is given as the value of a password or a key, and every long run of random characters."""
    for found in _ASSIGNED.finditer(text):
        value = found[1] or found[2]
        if not value.isalpha() or ": " not in found[0]:  # "Password: choose one" is prose
            yield value
    yield from filter(_is_random, _UNBROKEN.findall(text))


def hidden(text: str, known: Iterable[str] = ()) -> str:
    """Without its secrets, and without the `known` ones."""
    for secret in sorted({*secrets_in(text), *known}, key=len, reverse=True):
        text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", HIDDEN, text)
    return text


def holds_secret(text: str, known: Iterable[str]) -> bool:
    """Whether one of these stands in it, however it was spaced, spoken or misread."""

    def letters(words: str) -> str:
        return re.sub(r"[\W_]", "", in_figures(words)).lower()

    plain = letters(text)
    return any(
        SHORTEST_SECRET <= len(secret) <= len(plain) + 2 and fuzz.partial_ratio(secret, plain) >= 85
        for secret in map(letters, known)
    )


def _is_random(word: str) -> bool:
    """Names go from letters to digits, or from one case to the other, far less often than keys do."""
    kinds = [(letter.isdigit(), letter.isupper()) for letter in word if letter.isalnum()]
    turns = sum(
        one != other and (one, other) != ((False, True), (False, False)) for one, other in pairwise(kinds)
    )
    return any(map(str.isdigit, word)) and turns >= 0.28 * len(word)
