"""Translation that is checked: by its digits, and by translating it back."""

from collections.abc import Sequence

from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.text.facts import negations, numbers, same_facts
from prism_video.text.languages import language_code, language_name
from prism_video.text.negation import NEGATOR_LANGUAGES, prohibits
from prism_video.text.stems import content_stems, share_found, tokens
from prism_video.writing.requests import ask, clean_text, text_request

LEAST_RETURNED = 0.6  # the share of content words that must survive the round trip, each way
MOST_COPIED = 0.7  # names stay as they are, so some words may
MOST_TOKENS = 256


def differs(language: str | None, source: str | None) -> bool:
    return language is not None and language_name(language) != language_name(source)


def translate(
    texts: Sequence[str], writer: Generator, prompts: Prompts, language: str | None, source: str | None
) -> dict[str, str]:
    """The translation of each text that has a trustworthy one."""
    distinct = list(dict.fromkeys(texts))
    drafts = zip(distinct, _ask_for(distinct, writer, prompts, language), strict=True)
    kept = {
        text: draft
        for text, draft in drafts
        if _is_new(text, draft) and _same_digits(text, draft) and _still_forbids(text, draft, language)
    }
    returned = _ask_for(list(kept.values()), writer, prompts, source)
    return {text: kept[text] for text, back in zip(kept, returned, strict=True) if _survived(text, back)}


def _ask_for(texts: Sequence[str], writer: Generator, prompts: Prompts, language: str | None) -> list[str]:
    name = language_name(language)
    requests = [
        text_request(prompts, "translate", min(MOST_TOKENS, 24 + len(text)), text=text, language=name)
        for text in texts
    ]
    return [clean_text(reply.text) if reply.complete else "" for reply in ask(writer, requests)]


def _is_new(text: str, translation: str) -> bool:
    """A weak model copies most of the words, and a copy would pass every other check."""
    words, written = [word for word in tokens(text) if word[0].isalpha()], set(tokens(translation))
    return bool(written) and sum(word in written for word in words) <= MOST_COPIED * len(words)


def _same_digits(text: str, translation: str) -> bool:
    """Numbers in digits stay so, and none is new. Only digits can be read in every language."""
    old, new = (
        numbers(" ; ".join(word for word in tokens(side) if word[-1].isdigit()))
        for side in (text, translation)
    )
    return old <= new <= old | numbers(text)


def _still_forbids(text: str, translation: str, language: str | None) -> bool:
    """A model can lose a negation one way and put it back on the return, so look for it where we can."""
    readable = language_code(language or "en") in NEGATOR_LANGUAGES
    return not (readable and prohibits(text) and negations(text)) or bool(negations(translation))


def _survived(text: str, back: str) -> bool:
    alike = min(share_found(text, back), share_found(back, text)) >= LEAST_RETURNED
    return bool(back) and same_facts(text, back) and (alike or not content_stems(f"{text} {back}"))
