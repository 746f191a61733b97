"""Whether words give an amount that someone following them would need."""

import re

from prism_video.text.facts import quantities

_NOT_AN_AMOUNT = re.compile(
    r"\S+ (?:years?|times)\b|\b(?:19|20)\d\d\b"
    r"|\bone\b(?! (?:\w+ )?(?:cup|table|tea|pound|min|hour|inch|egg))",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"\b(?:sorry|i mean|i meant|no,? wait|correction|scratch that|or rather|make that)\b\W+(?:\S+ ){0,2}"
    r"(?:\S*\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|half|seconds|minutes|hours"
    r"|t\w+spoons?)\b)",
    re.IGNORECASE,
)


def has_amount(text: str) -> bool:
    return bool(quantities(_NOT_AN_AMOUNT.sub("", text)))


def corrects_itself(text: str) -> bool:
    """Whether the speaker takes a value back: "45 minutes, I mean seconds"."""
    return bool(_CORRECTION.search(text))


def has_measure(text: str) -> bool:
    """An amount with a unit, as opposed to a bare count."""
    return any(quantity.unit not in ("", "parts", "percent") for quantity in quantities(text))
