"""The forms of English verbs."""

from functools import lru_cache

import lemminflect


@lru_cache(maxsize=2**14)
def known_base(word: str) -> str | None:
    """The base form of a lower-case word, if the dictionary has it as a verb. A base form is its own."""
    bases = lemminflect.getAllLemmas(word, "VERB").get("VERB", ())
    return word if word in bases else next(iter(bases), None)


def base_form(verb: str) -> str:
    """Of a word that is known to be an inflected verb, in the dictionary or not: "ground" gives "grind"."""
    bases = lemminflect.getLemma(verb, "VERB")
    return str(next((base for base in bases if base != verb), verb))


def present_participle(verb: str) -> str:
    return str(lemminflect.getInflection(verb, "VBG")[0])
