"""Cut a sentence down to a title, where nothing better names it."""

import re

from prism_video.text import english
from prism_video.text.facts import amounts, negation_count
from prism_video.text.sentences import capitalized

TITLE_CHARACTERS = 56
_BREAKS = (english.PREPOSITIONS - english.PARTICLES - {"of"}) | english.SUBORDINATORS | english.CONJUNCTIONS
_LIMITS = english.word_set("if unless only except")


def is_limited(text: str) -> bool:
    """Whether it holds only in some cases, or says what not to do. Half of such a sentence can mislead."""
    return bool(negation_count(text)) or not _LIMITS.isdisjoint(map(english.bare, text.split()))


def short_title(text: str) -> str:
    """The text up to its last natural break that fits. An ellipsis shows where a cut may change its sense."""
    text = " ".join(text.split()).rstrip(".。!।")
    if len(text) <= TITLE_CHARACTERS:
        return capitalized(text)
    words = text.split()
    fitting = [end for end in range(2, len(words)) if len(" ".join(words[:end])) <= TITLE_CHARACTERS]
    whole = [end for end in fitting if english.bare(words[end - 1]) not in _BREAKS | english.DETERMINERS]
    natural = [end for end in whole if english.bare(words[end]) in _BREAKS and not amounts(words[end - 1])]
    if not whole:
        return capitalized(text[:TITLE_CHARACTERS]) + "…"
    title = capitalized(" ".join(words[: (natural or whole)[-1]]).rstrip(".,;:!"))
    return title if natural and not is_limited(text) else f"{title}…"


def title_from_name(stem: str) -> str:
    stem = re.sub(r"\.[a-z]{2}(?:-\w+)?$", "", stem)  # the language of subtitles
    return capitalized(re.sub(r"[_\s]+", " ", stem).strip()) or "Guide"
