"""How English words sound, so that a mishearing can be told from another word."""

import re

import jellyfish
from rapidfuzz import fuzz


def sound_of(word: str) -> str:
    """Its consonants as they are spoken, after a mark for an opening vowel."""
    sounds = jellyfish.metaphone(re.sub(r"(?<=a)l(?=[km])", "", word))
    return re.sub(r"^[AEIOU]Y?", "A", sounds).replace("B", "P")


def sound_likeness(one: str, other: str) -> float:
    """From 0 to 100, by sound or else by spelling."""
    one, other = (re.sub(r"\W", "", words.lower()) for words in (one, other))
    by_sound = fuzz.ratio(sound_of(one), sound_of(other)) if one.isascii() and other.isascii() else 0.0
    return max(by_sound, fuzz.ratio(one, other))
