"""Exact words, in any script. They find part numbers and names, which embeddings blur."""

import re
import unicodedata

import regex

from prism_video.text.english import FUNCTION_WORDS
from prism_video.text.stems import stem

_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# In scripts whose words are not set apart, each letter is a token and a word is a run of them.
_TOKEN = regex.compile(rf"{_UNSPACED}|\d+(?:[.,]\d+)*|[[\p{{L}}\p{{M}}]--{_UNSPACED}]+", regex.V1)


def searchable(text: str) -> str:
    """The text's tokens, without case, accents or English endings, each between spaces."""
    unaccented = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    tokens = _TOKEN.findall(unicodedata.normalize("NFC", unaccented))
    return f" {' '.join(stem(token) if token.isascii() else token for token in tokens)} "


def query_terms(query: str) -> list[str]:
    """What a searchable text must hold, all of it, to have the query's words."""
    terms = (searchable(word) for word in query.casefold().split() if word not in FUNCTION_WORDS)
    return [term for term in terms if term.strip()]
