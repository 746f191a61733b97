"""What a "do not" rules out, and whether other words ask for just that."""

import re

from prism_video.text.facts import Stems, affirmed, content, negations, terms
from prism_video.text.negation import NEGATORS, prohibits

_CARRIERS = content(terms("apply"))  # "never apply butter" forbids the butter
_PURPOSE = re.compile(r"\b(?:to avoid|so (?:that )?(?:\w+ ){1,3}(?:\w+n['’]t|not))\b[^,;.]*", re.IGNORECASE)


def without_purposes(text: str) -> str:
    """Without reasons such as "so that it does not stick", which forbid nothing."""
    return _PURPOSE.sub("", text)


def is_prohibition(text: str, warns: bool = False) -> bool:
    """Whether it forbids something, other than as a reason: "oil it to avoid rust" does not.

    `warns` says that it is known to be a warning.
    """
    text = without_purposes(text)
    return bool(negations(text)) and (warns or prohibits(text))


def forbidden(text: str) -> Stems:
    """What a text rules out: ice and oil in "do not use ice or oil on it", stirring in "never stir it"."""
    text = without_purposes(text)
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


def _negated(text: str) -> Stems:
    return frozenset().union(*negations(text))
