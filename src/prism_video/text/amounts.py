"""Whether words give an amount that someone following them would need."""

import re

from prism_video.text.facts import quantities

_NOT_AN_AMOUNT = re.compile(
    r"\S+ years?\b|(?:dozen|hundred|thousand|\d00) times\b|\b(?:19|20)\d\d\b"
    r"|\bone\b(?! (?:\w+ )?(?:cup|table|tea|pound|min|hour|inch|egg))",
    re.IGNORECASE,
)


def has_amount(text: str) -> bool:
    return bool(quantities(_NOT_AN_AMOUNT.sub("", text)))


def has_measure(text: str) -> bool:
    """An amount with a unit, as opposed to a bare count."""
    return any(quantity.unit not in ("", "parts", "percent") for quantity in quantities(text))
