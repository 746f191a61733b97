"""Short names for steps and for the whole procedure, taken from the video's own words."""

import re
from collections.abc import Iterable
from itertools import takewhile

from prism_video.text import english
from prism_video.text.amounts import has_amount
from prism_video.text.english import word_set
from prism_video.text.sentences import capitalized
from prism_video.text.stems import content_words

TITLE_CHARACTERS = 46
_BREAKS = (english.PREPOSITIONS | {"using", "giving"}) - word_set("of about up down out away aside together")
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
    phrases = [
        end
        for end in complete
        if end == whole
        or (bares[end] in _BREAKS and bares[end - 1] not in _BREAKS and not has_amount(bares[end - 1]))
    ]
    items = [end for end in complete if words[end - 1].endswith(",") or bares[end : end + 1] == ["and"]]
    if not (phrases or items or complete):
        return capitalized(text[:TITLE_CHARACTERS]) + "…" * (len(text) > TITLE_CHARACTERS)
    title = " ".join(words[: (phrases or items or complete)[-1]]).rstrip(".,;:!")
    return capitalized(title) + ("" if phrases else "…")


def without_amounts(title: str) -> str:
    """The title up to its first number."""
    words = list(takewhile(lambda word: not re.search(r"\d", word) and not has_amount(word), title.split()))
    while len(words) > 1 and english.bare(words[-1]) in english.FUNCTION_WORDS - english.OBJECTS:
        words.pop()
    return title if len(words) == len(title.split()) else " ".join(words).rstrip(",") + "…"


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
