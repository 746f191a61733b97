"""Lend punctuation to captions that have none. Without it, "if" can attach to the wrong instruction."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from prism_video.speech.disputes import with_rivals
from prism_video.text.english import bare
from prism_video.text.sentences import timed_words
from prism_video.types import Cue

MIN_AGREEMENT = 0.5  # of the captions' words; below it the two are not the same speech
_MARKS = re.compile(r"[.,;:!?]*$")


def borrow_punctuation(captions: Sequence[Cue], heard: Sequence[Cue]) -> tuple[Cue, ...]:
    """The captions' own words, with the marks, capitals and times of the recognised words that they match."""
    words: list[Cue] = timed_words(captions)
    blocks = Levenshtein.opcodes([bare(word.text) for word in words], [bare(word.text) for word in heard])
    agreed = sum(block.src_end - block.src_start for block in blocks if block.tag == "equal")
    if agreed < MIN_AGREEMENT * len(words):
        return tuple(captions)
    for tag, first, last, other_first, other_last in blocks.as_list():
        if tag == "equal":
            words[first:last] = [replace(word, confidence=1.0) for word in heard[other_first:other_last]]
        elif other_last > other_first and last and (marks := _MARKS.findall(heard[other_last - 1].text)[0]):
            words[last - 1] = replace(words[last - 1], text=words[last - 1].text.rstrip(".,;:!?") + marks)
    return with_rivals(words, heard)
