"""A narrative made of the steps' own words."""

from collections.abc import Sequence
from itertools import cycle, islice

from prism_video.text.cautions import warns
from prism_video.text.english import action_verb, bare, is_adverb
from prism_video.text.sentences import join_words, split_sentences

MAX_STEPS = 24  # a longer guide is told through this many of its steps
_LINKS = ("Next,", "Then", "After that,")


def narrate(texts: Sequence[str]) -> str:
    """The steps as prose, whole, so that no quantity or warning is parted from its action."""
    texts = [text for text in dict.fromkeys(texts) if text.strip()]
    if len(texts) > MAX_STEPS:
        kept = [texts[round(index * (len(texts) - 1) / (MAX_STEPS - 1))] for index in range(MAX_STEPS)]
        return f"{' … '.join(kept)} (This outline quotes {MAX_STEPS} of {len(texts)} steps.)"
    if len(texts) < 2:
        return join_words(texts)
    links = ["First,", *islice(cycle(_LINKS), len(texts) - 2), "Finally,"]
    return join_words([_linked(link, text) for link, text in zip(links, texts, strict=True)])


def _linked(link: str, text: str) -> str:
    """Only an order takes a "Then": a warning or a statement holds throughout."""
    word = bare(text.split()[0])
    orders = action_verb(word) == (word, "base") or is_adverb(word)
    if orders and not warns(split_sentences(text)[0]):
        return f"{link} {text[0].lower()}{text[1:]}"
    return text
