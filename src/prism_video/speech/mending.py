"""Mend a misheard word from one that sounds alike, on screen or in the user's line about the video."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz

from prism_video.text.english import FUNCTION_WORDS, bare
from prism_video.text.facts import negation_count, quantities, units
from prism_video.text.languages import is_english
from prism_video.text.sounds import sound_of
from prism_video.text.stems import stem
from prism_video.types import Cue, Transcript

NEAR = 3.0  # seconds between a word and the text that shows it
LEGIBLE = 0.95
UNSURE = 0.8  # a word heard with less may be mended
ALIKE = 75  # of 100: how alike two spellings are that may be one word
DOUBTED = 0.1  # the confidence of a word that only its sound has mended, so that its step is reviewed


class _Written(NamedTuple):
    text: str
    before: str  # its neighbours in its line
    after: str


def mend(transcript: Transcript, on_screen: Sequence[Cue], about: str) -> Transcript:
    """Each mended word keeps what was heard. Subtitles, numbers, units and negations are never changed."""
    cues = transcript.cues
    if not is_english(transcript.language) or any(" " in cue.text for cue in cues):
        return transcript
    lines = sorted((line for line in on_screen if line.confidence >= LEGIBLE), key=lambda line: line.start)
    times, named = [line.start for line in lines], list(_written(about))
    mended = []
    for at, cue in enumerate(cues):
        shown = lines[bisect_left(times, cue.start - NEAR) : bisect_left(times, cue.end + NEAR)]
        written = [word for line in shown for word in _written(line.text)] + named
        mended.append(_mended(cues, at, written) if written else cue)
    return replace(transcript, cues=tuple(mended))


def _written(line: str) -> Iterator[_Written]:
    words = [bare(word) for word in line.split()]
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word.isalpha():
            yield _Written(word, before, after)


def _mended(cues: Sequence[Cue], at: int, written: Sequence[_Written]) -> Cue:
    cue, heard = cues[at], bare(cues[at].text)
    if not _may_change(heard) or any(stem(word.text) == stem(heard) for word in written):
        return cue
    said = {stem(bare(other.text)) for other in cues[max(0, at - 20) : at + 20]}
    before, after = (bare(cues[place].text) if 0 <= place < len(cues) else None for place in (at - 1, at + 1))
    for word in written:
        if stem(word.text) in said or not _sound_alike(heard, word.text) or not _may_change(word.text):
            continue
        agreeing = (word.before == before) + (word.after == after)
        if agreeing == 2 or cue.confidence < UNSURE or (agreeing and sound_of(heard) == sound_of(word.text)):
            text = word.text.title() if cue.text.istitle() else word.text
            whole = re.sub(r"[^\W\d]+", text, cue.text, count=1)
            return replace(cue, text=whole, heard=cue.text, confidence=1.0 if agreeing else DOUBTED)
    return cue


def _may_change(word: str) -> bool:
    plain = word.isalpha() and len(word) > 2 and word not in FUNCTION_WORDS
    return plain and not (quantities(word) or units(word) or negation_count(word))


def _sound_alike(heard: str, written: str) -> bool:
    if heard.endswith(written) or written.endswith(heard):  # "screw" and "unscrew"
        return False
    same = sound_of(heard) == sound_of(written) and abs(len(heard) - len(written)) <= 2
    return same or (fuzz.ratio(heard, written) >= ALIKE and heard[:2] == written[:2])
