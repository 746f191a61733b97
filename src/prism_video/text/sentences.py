"""Words, sentences and the spaces between them, in any script."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from prism_video.types import Cue

_UNSPACED = "\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # scripts written without spaces
_WORD = re.compile(r"[^\s。！？，、]+[。！？，、]*|[。！？，、]+")
_END = re.compile(r"[.!?…。！？।؟][\"'”’)]*$")
_ABBREVIATION = re.compile(r"(?:approx|tbsp|tbs|tsp|oz|lbs?|mins?|secs?|hrs?|no|fig|etc|deg|ft|pkg)\.$", re.I)
_NEVER_LAST = re.compile(r"(?:dr|mr|mrs|ms|st|vs|e\.g|i\.e)\.$", re.I)


def timed_words(cues: Sequence[Cue]) -> list[Cue]:
    """Each cue's words, sharing its time by their length. A rolling caption ends at the next."""
    words = []
    for cue, following in zip_longest(cues, cues[1:]):
        texts = _WORD.findall(cue.text)
        until = following.start if following and cue.start < following.start < cue.end else cue.end
        pace = (until - cue.start) / max(1, sum(len(text) + 1 for text in texts))
        start = cue.start
        for text in texts:
            end = start + pace * (len(text) + 1)
            words.append(replace(cue, start=start, end=end, text=text))
            start = end
    return words


def ends_sentence(word: str, following: str) -> bool:
    return bool(_END.search(word)) and not _is_abbreviation(word, following)


def is_punctuated(cues: Sequence[Cue]) -> bool:
    """Automatic captions often have no marks at all."""
    words = [word for cue in cues for word in _WORD.findall(cue.text)]
    marks = sum(bool(_END.search(word)) or word.endswith(",") for word in words)
    return len(words) < 20 or marks * 40 > len(words)


def join_words(texts: Sequence[str]) -> str:
    return re.sub(f"(?<=[{_UNSPACED}]) | (?=[{_UNSPACED}])", "", " ".join(texts))


def as_sentence(text: str) -> str:
    """With a capital and a full stop."""
    text = text.strip().rstrip(",;:-–—，、 ")
    if not text:
        return text
    if not _END.search(text):
        text += "。" if re.match(f"[{_UNSPACED}]", text[-1]) else "."
    return capitalized(text)


def capitalized(text: str) -> str:
    """With a capital, unless it opens with a name such as "iPhone" or "setup.py"."""
    first = text.split(" ", 1)[0]
    plain = first.islower() and first.replace("'", "").rstrip(",.").replace("-", "").isalpha()
    return text[:1].upper() + text[1:] if plain else text


def split_sentences(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence of a written text starts and ends. A line break ends one too."""
    words = list(_WORD.finditer(text))
    first = 0
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else None
        numbering = at == first and re.fullmatch(r"\d{1,2}\.", word[0])
        if (
            following is None
            or "\n" in text[word.end() : following.start()]
            or (ends_sentence(word[0], following[0]) and not numbering)
        ):
            yield words[first].start(), word.end()
            first = at + 1


def space_between(before: str, after: str) -> str:
    """What usually parts two words or sentences: a space, or in some scripts nothing."""
    return " " if before and after and " " in join_words([before[-1], after[0]]) else ""


def _is_abbreviation(word: str, following: str) -> bool:
    return bool(
        _NEVER_LAST.fullmatch(word) or (_ABBREVIATION.fullmatch(word) and not following[:1].isupper())
    )


def letters(text: str) -> str:
    """Its letters and digits alone, in lower case."""
    return re.sub(r"[\W_]", "", text.lower())
