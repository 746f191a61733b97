"""Short names for steps and for the whole procedure, taken from the video's own words."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from prism_video.text import english
from prism_video.text.amounts import has_amount
from prism_video.text.english import word_set
from prism_video.text.facts import negations, quantities
from prism_video.text.quantities import UNITS
from prism_video.text.sentences import capitalized
from prism_video.text.stance import is_limited
from prism_video.text.stems import content_words

TITLE_CHARACTERS = 46
LIMITED_CHARACTERS = 64  # a title may run this long to keep its condition
_BREAKS = (english.PREPOSITIONS | {"using", "giving"}) - word_set(
    "of about up down out off away aside together back"
)
_ASIDES = (english.SUBORDINATORS | english.RELATIVES | {"so", "but", "it's", "i", "we"}) - {"that", "than"}
_WARNS = frozenset({"careful", "sure"})
_NO_TASKS = word_set("show teach tell talk be learn go walk sure get")
_END = (
    r"(?=[.,!?;:]|$| (?:today|and (?:i|it|we|this|you)|so|but|which|that|because|from|for|with(?:out)?|using"
    r"|at home|in (?:just|under|\d+)|the (?:perfect|best|easy|right)|let)\b)"
)
_NAME = rf"(?P<name>(?:[\w'’&-]+ ){{0,7}}?[\w'’&-]+){_END}"
_ANNOUNCEMENTS = tuple(
    (re.compile(pattern, re.I), template)
    for pattern, template in (
        (rf"\bhow (?:to|i|we|you can) {_NAME}", "How to {}"),
        (
            rf"\b(?:let's|going to|gonna|want to|will) (?:be )?(?:make|making|cook|prepare) {_NAME}",
            "How to make {}",
        ),
        (rf"\b(?:(?:we're|we are|i'm|i am) making|i made) {_NAME}", "How to make {}"),
        (
            rf"\b(?:today|in this video),? (?:we|i)(?:'ll|\S* (?:\w+ )?(?:going to|gonna|will)) {_NAME}",
            "How to {}",
        ),
        (rf"\bin (?:the )?(?:case|event) of {_NAME}", "What to do in case of {}"),
    )
)


def short_title(text: str) -> str:
    """A clause up to its last natural break that fits. A list or a phrase that is cut short is marked."""
    words = text.rstrip(".。!").split()
    bares = [english.bare(word) for word in words]
    small = (english.FUNCTION_WORDS - english.OBJECTS) | _WARNS | {"that"}
    first = next((at for at, word in enumerate(bares) if at and word not in small), 0)  # its object
    whole = next((at for at in range(first + 1, len(words)) if bares[at] in _ASIDES), len(words))
    fitting = [end for end in range(first + 1, whole + 1) if len(" ".join(words[:end])) <= TITLE_CHARACTERS]
    complete = [
        end
        for end in fitting
        if bares[end - 1] not in english.FUNCTION_WORDS - english.OBJECTS - english.PARTICLES
        or end == len(words)
    ]
    phrases = [end for end in complete if end == whole or _opens_phrase(words[:whole], end)]
    items = [end for end in complete if words[end - 1].endswith(",") or bares[end : end + 1] == ["and"]]
    if not (phrases or items or complete):
        return capitalized(text[:TITLE_CHARACTERS]) + "…" * (len(text) > TITLE_CHARACTERS)
    title = " ".join(words[: (phrases or items or complete)[-1]]).rstrip(".,;:!")
    return capitalized(title) + ("" if phrases else "…")


def _opens_phrase(words: Sequence[str], at: int) -> bool:
    """Whether a preposition stands here with its object: not the "off" of "turn it off, slowly"."""
    before = english.bare(words[at - 1])
    return (
        words[at].lower() in _BREAKS and at + 1 < len(words) and not (before in _BREAKS or has_amount(before))
    )


def limited_title(text: str) -> str:
    """A short title that does not pass for the whole where the rest limits it, or limits what it forbids."""
    title = short_title(text)
    rest = text[len(title.rstrip("…")) :].strip(" .,;:!")
    timed = has_amount(title) and rest.startswith(("before ", "after "))  # "unplug it an hour before"
    if not rest or not (is_limited(text) or negations(title) or timed):
        return title
    return capitalized(text) if len(text) <= LIMITED_CHARACTERS else title.rstrip("…") + "…"


def unfinished_title(text: str) -> str:
    """For words that were taken back: up to the first number, or else the verb alone."""
    words = short_title(text).rstrip("…").split()
    sure = list(takewhile(lambda word: not quantities(word) and english.bare(word) not in UNITS, words))
    if sure == words and not has_amount(text):
        sure = words[:1]
    while len(sure) > 1 and english.bare(sure[-1]) in english.FUNCTION_WORDS - english.OBJECTS:
        sure.pop()
    return " ".join(sure or words[:1]).rstrip(",") + "…"


def announced_title(sentences: Iterable[str]) -> str | None:
    """The name that a presenter gives the procedure, as in "today we're making flatbread"."""
    text = " ".join(sentences)
    found = [(match, template) for pattern, template in _ANNOUNCEMENTS for match in pattern.finditer(text)]
    for match, template in sorted(found, key=lambda pair: pair[0].start()):
        first, *rest = words = match["name"].split()
        things = rest if template == "How to {}" else words
        if first.lower() not in _NO_TASKS and content_words(" ".join(things)):
            pointed = first.lower() in ("these", "this", "some", "my", "our")
            return template.format(" ".join(rest if pointed else words))
    return None


def title_from_name(stem: str) -> str:
    return capitalized(re.sub(r"[_\s]+", " ", stem).strip()) or "Guide"
