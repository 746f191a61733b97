"""What may be kept of a caption: a specific action, as far as a second look agrees with it."""

import re

from prism_video.text import english
from prism_video.text.english import bare
from prism_video.text.facts import amounts
from prism_video.text.stems import content_words
from prism_video.text.verbs import known_base, present_participle

_VAGUE = english.word_set(
    "come head get go give make take keep let use help work find start begin continue check bring "
    "stay sit stand prepare hold cook move process set wear rest lay lie be do have look watch show "
    "point talk speak smile play perform demonstrate try interact eat walk"
)  # too general to show what is done
_BEFORE_ACTION = english.word_set("is are seen person hand hands someone")
_TOOL = re.compile(r"\busing (?:\S+ ){1,5}?to (\S+)")
_TAIL = re.compile(r"[,.;:] .*|[.]$| (?:while|which|that|and|as|to be)\b.*")
# Small models fill in where a thing lies from habit, and it is no part of the action.
_SURFACE = re.compile(
    r" (?:on|against|at) (?:a|an|the) (?:\S+ ){0,3}"
    r"(?:board|surface|table|counter|countertop|background|screen|stove)\b.*"
)


def action_phrase(caption: str) -> str:
    """ "mixing flour in a bowl" from "A person is mixing flour in a bowl on a table". Empty if too vague."""
    text = caption.lower()
    if (tool := _TOOL.search(text)) and known_base(tool[1]):
        text = present_participle(tool[1]) + text[tool.end() :]
    words = text.split()
    for index, word in enumerate(words):
        verb = known_base(bare(word))
        if (
            verb
            and bare(word) != verb
            and bare(word).endswith("ing")
            and (index == 0 or words[index - 1] in _BEFORE_ACTION)
        ):
            phrase = _SURFACE.sub("", _TAIL.sub("", " ".join(words[index:])))
            return "" if verb in _VAGUE or amounts(phrase) or len(content_words(phrase)) < 2 else phrase
    return ""


def agreed_phrase(phrase: str, second: str) -> str:
    """The longest head of a phrase that says nothing the second one does not, bar a describing word."""
    words, known = phrase.split(), set(content_words(second))
    if not second or content_words(phrase)[0] != content_words(second)[0]:
        return ""
    kept: list[str] = []
    ends = [at for at in range(2, len(words)) if words[at] in english.PREPOSITIONS - {"of"}] + [len(words)]
    for start, end in zip([0, *ends], ends, strict=False):
        if not set(content_words(words[end - 1])) <= known:  # the noun that heads this part
            break
        kept += [word for word in words[start:end] if set(content_words(word)) <= known or word == "piece"]
    agreed = " ".join(kept)
    if len(content_words(agreed)) < 2:
        return ""
    return re.sub(r"\ban? (?=(\w))", lambda found: "an " if found[1] in "aeiou" else "a ", agreed)
