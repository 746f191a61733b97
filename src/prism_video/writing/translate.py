"""Translation that is checked: by its digits and negations, and by translating it back."""

from collections.abc import Sequence

from prism_video.evidence.faults import faults_of
from prism_video.evidence.lines import Line
from prism_video.guide import Quote
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.text.facts import negation_count, numbers
from prism_video.text.languages import language_code, language_name
from prism_video.text.negation import NEGATOR_LANGUAGES, prohibits
from prism_video.text.stems import content_stems, share_found, tokens
from prism_video.types import Request
from prism_video.writing.requests import ask, room_in, text_request
from prism_video.writing.shapes import Translations, read_reply, schema_of

LEAST_RETURNED = 0.3  # the share of content words that must survive the round trip
FEW_WORDS = 3  # a text with no more content words may come back as synonyms, or stay as it is
GROWTH = 3  # how many times its tokens a translation may take, in its JSON
LARGEST_BATCH = 2400  # tokens


def translate(
    texts: Sequence[str], writer: Generator, prompts: Prompts, language: str | None, source: str | None
) -> dict[str, str]:
    """The translation of each text that has a trustworthy one. Those that fail are asked for once more."""
    wanted = list(dict.fromkeys(filter(None, texts)))
    if language_name(language) == language_name(source):
        return {text: text for text in wanted}
    found: dict[str, str] = {}
    for _ in range(2):
        drafts = _ask_for([text for text in wanted if text not in found], writer, prompts, language)
        kept = {text: draft for text, draft in drafts.items() if _looks_true(text, draft, language)}
        returned = _ask_for(list(kept.values()), writer, prompts, source)
        found |= {text: draft for text, draft in kept.items() if _survived(text, returned.get(draft, ""))}
    return found


def _ask_for(
    texts: Sequence[str], writer: Generator, prompts: Prompts, language: str | None
) -> dict[str, str]:
    def request(batch: Sequence[str], tokens: int) -> Request:
        listing = "\n".join(f"{number}. {text}" for number, text in enumerate(batch, 1))
        name = language_name(language)
        return text_request(
            prompts, "translate", tokens, schema_of(Translations), text=listing, language=name
        )

    room = min(room_in(writer, request([], 0)) // (1 + GROWTH), LARGEST_BATCH)
    batches: list[list[str]] = []
    free = 0
    for text in texts:
        if (size := writer.count_tokens(text) + 5) > free:
            batches.append([])
            free = room
        batches[-1].append(text)
        free -= size
    replies = ask(writer, [request(batch, GROWTH * room) for batch in batches])
    return {
        batch[one.number - 1]: one.text
        for batch, reply in zip(batches, replies, strict=True)
        for one in (read_reply(reply, Translations) or Translations(texts=[])).texts
        if 0 < one.number <= len(batch) and one.text
    }


def _looks_true(text: str, translation: str, language: str | None) -> bool:
    """A copy would pass the later checks, and a negation that is lost one way may return the other."""
    copied = tokens(translation) == tokens(text) and len(content_stems(text)) > FEW_WORDS and "`" not in text
    readable = language_code(language or "en") in NEGATOR_LANGUAGES
    allows = readable and prohibits(text) and negation_count(text) and not negation_count(translation)
    return _same_digits(text, translation) and not copied and not allows


def _same_digits(text: str, translation: str) -> bool:
    """Numbers in digits stay so, and none is new. Only digits can be read in every language."""
    old, new = (
        numbers(" ; ".join(word for word in tokens(side) if word[-1].isdigit()))
        for side in (text, translation)
    )
    return old <= new <= old | numbers(text)


def _survived(text: str, back: str) -> bool:
    line = Line(quote=Quote(source="speech", start=0, end=0, text=text, score=1))
    alike = len(content_stems(text)) <= FEW_WORDS or share_found(text, back) >= LEAST_RETURNED
    return (
        bool(back)
        and alike
        and all(fault.is_excused(reviewed=False) for fault in faults_of(back, [line], back))
    )
