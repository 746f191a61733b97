"""Timed words, and the sentences they form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from prism_video.text.english import FUNCTION_WORDS, bare, word_set
from prism_video.types import Cue

PAUSE = 2.0  # seconds of silence that end a sentence which has no full stop
LONG_PAUSE = 8.0  # and one that breaks off on a word such as "the"
MAX_WORDS = 120

_UNSPACED = "\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"  # scripts written without spaces
_WORD = re.compile(r"[^\s。！？]+[。！？]*")
_END = re.compile(r"[.!?…。！？।؟][\"'”’)]*$")
_ABBREVIATION = re.compile(r"(?:approx|tbsp|tbs|tsp|oz|lbs?|mins?|secs?|hrs?|no|fig|etc|deg|ft|pkg)\.$", re.I)
_NEVER_LAST = re.compile(r"(?:dr|mr|mrs|ms|st|vs|e\.g|i\.e)\.$", re.I)
_NEVER_FIRST = word_set("it them of or into until with to for minutes degrees")
_DANGLING = word_set("the a an to of and or not don't never for with your")


@dataclass(frozen=True)
class Word(Cue):
    opens_line: bool = False  # first in a subtitle of several words

    @cached_property
    def bare(self) -> str:
        return bare(self.text)


def timed_words(cues: Sequence[Cue]) -> list[Word]:
    """Each cue's words, sharing its time by their length."""
    words = []
    for cue in cues:
        texts = _WORD.findall(cue.text)
        pace = (cue.end - cue.start) / max(1, sum(len(text) + 1 for text in texts))
        start = cue.start
        for index, text in enumerate(texts):
            end = start + pace * (len(text) + 1)
            words.append(Word(start, end, text, cue.confidence, opens_line=index == 0 and len(texts) > 1))
            start = end
    return words


def is_punctuated(cues: Sequence[Cue]) -> bool:
    """Automatic captions often have no marks at all."""
    words = [word for cue in cues for word in _WORD.findall(cue.text)]
    marks = sum(bool(_END.search(word)) or word.endswith(",") for word in words)
    return len(words) < 20 or marks * 40 > len(words)


def sentences(words: Sequence[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    punctuated = is_punctuated(words)
    for word in words:
        if sentence and _ends(sentence, word, punctuated):
            yield sentence
            sentence = []
        if sentence and word.start < sentence[-1].start:  # subtitles may overlap
            word = replace(word, start=sentence[-1].start, end=max(word.end, sentence[-1].start))
        sentence.append(word)
    if sentence:
        yield sentence


def join_words(texts: Sequence[str]) -> str:
    return re.sub(f"(?<=[{_UNSPACED}]) | (?=[{_UNSPACED}])", "", " ".join(texts))


def as_sentence(text: str) -> str:
    """With a capital and a full stop."""
    text = text.strip().rstrip(",;:-–— ")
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
    return [join_words([word.text for word in part]) for part in sentences(timed_words([Cue(0, 0, text)]))]


def _ends(sentence: Sequence[Word], following: Word, punctuated: bool) -> bool:
    last = sentence[-1]
    if _END.search(last.text):
        continues = _ABBREVIATION.fullmatch(last.text) and not following.text[0].isupper()
        return not (
            continues
            or _NEVER_LAST.fullmatch(last.text)
            or (last.text.endswith("...") and last.bare in _DANGLING)
        )
    if last.bare in _DANGLING or last.text.endswith((",", "'ll")):
        return following.start - last.end > LONG_PAUSE or len(sentence) >= 4 * MAX_WORDS
    capital = following.opens_line and following.text[0].isupper() and following.bare in FUNCTION_WORDS
    runs_on = following.text[0].islower() and (punctuated or following.bare in _NEVER_FIRST)
    return (
        following.start - last.end > (LONG_PAUSE if runs_on else PAUSE)
        or (capital and following.bare.split("'")[0] != "i")
        or (len(sentence) >= MAX_WORDS and following.bare in ("now", "next", "okay", "finally"))
        or len(sentence) >= 4 * MAX_WORDS
    )
