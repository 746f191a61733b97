"""The words of a text that carry its meaning, as stems, so that two wordings can be compared."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from prism_video.text.english import FUNCTION_WORDS, bare
from prism_video.text.verbs import known_base

_TOKEN = re.compile(r"\d+(?:[.,:/]\d+)*|(?<!\w)\.\d+|[^\W\d_]+(?:'[^\W\d_]+)?|[.,;:!?()\n°%$€£-]")
_FRACTION_SIGN = re.compile(r"(?=[¼-¾⅐-⅞])")
_PLAIN = str.maketrans({"’": "'", "⁄": "/", "–": "-", "−": "-", "—": ",", "º": "°", "˚": "°", "…": ","})
_MINUS = re.compile(
    r"(?:(?<=[^\d\s] )|(?<=\())-(?=\.?\d)|^-(?=[\d.]+ ?(?:°|deg|[cf]\b))"
)  # not a range or a bullet
_CONTRACTION = re.compile(r"\b(?:cannot|(?:do|does|did|is|are|should|must|wo|ca)nt)\b|\b\w+n't\b")

# Grammar, filler and verbs so general that a rewrite may swap or drop them.
_LIGHT = """a an the this that these those it its itself they them their there here i me my we us our you your
    yourself he him his she her who what which whom how why where some any all each every both other another
    one ones is are was were be been being am do does did done doing have has had having will would shall
    should can could may might must need needs needed want wants wanted go goes going gone gonna wanna gotta
    get gets getting got make makes making made sure let lets take takes taking took put puts putting place
    places placed placing add adds added adding use uses used using give gives giving try trying ensure
    remember forget start starting begin beginning proceed continue keep keeping throw pop grab come comes
    and or but so as because of to in into on onto at by for with from about around approximately roughly
    through per than then now next first firstly finally lastly also too again just simply basically
    actually really very quite pretty kind sort like bit okay ok alright well um uh oh yeah yes please ahead
    guys today nice nicely lovely good great beautiful delicious perfect thing things stuff way step steps
    obviously literally definitely anyway important see know think say guess mean when once"""
LIGHT = frozenset(_LIGHT.split())


def tokens(text: str) -> list[str]:
    """Lower-case words, numbers and punctuation. Every contracted negation becomes "not"."""
    text = unicodedata.normalize("NFKC", _FRACTION_SIGN.sub(" ", text).translate(_PLAIN)).translate(_PLAIN)
    text = _MINUS.sub("minus ", _CONTRACTION.sub("not", text.lower()))
    return [re.sub(r"'(?:s|re|ll|m|ve|d)$", "", token) for token in _TOKEN.findall(text)]


@lru_cache(maxsize=2**14)
def stem(word: str) -> str:
    word = known_base(word) or word
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer cannot be shared by threads


def content_words(text: str) -> list[str]:
    """The stems of all but the grammar, in order. Unlike `content_stems`, it has "add" and lacks "off"."""
    return [stem(word) for word in map(bare, text.split()) if word and word not in FUNCTION_WORDS]


def is_content(token: str) -> bool:
    return token[0].isalpha() and token not in LIGHT


def content_stems(text: str) -> set[str]:
    """The stems that a rewording has to keep."""
    return {stem(token) for token in tokens(text) if is_content(token)}


def share_found(text: str, within: str) -> float:
    """The share of the text's content words that `within` has too."""
    stems = content_stems(text)
    return len(stems & content_stems(within)) / len(stems) if stems else 0.0
