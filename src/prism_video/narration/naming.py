"""The few words of a sentence that name its action, and those that name things."""

from collections.abc import Sequence

import numpy as np

from prism_video.narration.wording import Wording, marked, runs
from prism_video.tags import Tag
from prism_video.text import english
from prism_video.text.facts import amounts, negation_count
from prism_video.text.sentences import capitalized, join_words
from prism_video.text.stems import content_stems
from prism_video.text.titles import TITLE_CHARACTERS, is_limited, short_title
from prism_video.text.verbs import base_form, known_base

SURE_THING = 0.55
WHOLE_WORDS = 6  # a sentence this short is its own title
_NO_NAMES = content_stems("something anything everything video today tutorial")
_NEVER_LAST = english.FUNCTION_WORDS - english.OBJECTS - english.PARTICLES - {"this", "these", "those"}


def _marked_title(wording: Wording) -> str:
    """Empty where the reader marks no whole phrase."""
    chosen = marked(wording.tags[:, Tag.TITLE])
    for gap in runs(~chosen):
        inside = gap.start > 0 and gap.stop < len(chosen)
        if inside and (gap.stop - gap.start <= 2 or wording.words[gap.stop] == "of"):
            chosen[gap] = True
    for run in runs(chosen):
        end = run.stop
        while end < len(chosen) and not _ends_phrase(wording.words, end):
            end += 1
        chosen[run.start : end] = True
    title = _phrase([word for word, taken in zip(wording.words, chosen, strict=True) if taken])
    return capitalized(title) if set(amounts(title)) <= set(amounts(wording.text)) else ""


def task_title_of(wording: Wording, is_english: bool) -> str:
    """ "How to hang a shelf" from "today we're hanging a shelf". Empty if it names no thing."""
    words = _marked_title(wording).split()
    verb = english.bare(words[0]) if words else ""
    rows = wording.tags[[english.bare(word) == verb for word in wording.words]]
    if not is_english or not (rows[:, Tag.VERB] > 0.5).any():
        return " ".join(words) if content_stems(" ".join(words)) - _NO_NAMES else ""
    if (rows[:, Tag.INFLECTED] > 0.5).any() or (verb.endswith("ing") and known_base(verb) != verb):
        verb = base_form(verb)
    rest = ["your" if word in ("my", "our") else word for word in words[1:]]
    return " ".join(["How to", verb, *rest]) if content_stems(" ".join(rest)) - _NO_NAMES else ""


def step_title_of(wording: Wording) -> str:
    """Titles are also read alone, as chapter names, so none hides a "not" or an "if"."""
    title = _marked_title(wording)
    if len(wording.words) <= WHOLE_WORDS and len(wording.text) <= TITLE_CHARACTERS:
        return short_title(wording.text)
    verbs = [
        english.bare(word)
        for word, row in zip(wording.words, wording.tags, strict=True)
        if row[Tag.VERB] > 0.5
    ]
    whole = (
        len(title) > 4 and (not title.isascii() or len(title.split()) > 1) and len(title) <= TITLE_CHARACTERS
    )
    if not wording.commands and english.bare(title.partition(" ")[0]) in verbs and _is_description(wording):
        return short_title(wording.text)  # "the pump sprays it" names no order to spray
    if not whole or (verbs and set(verbs).isdisjoint(map(english.bare, title.split()))):
        return short_title(wording.text)
    timed = amounts(title) and wording.text[len(title) :].startswith((" before ", " after "))
    if timed or is_limited(wording.text):
        negated = negation_count(" ".join(wording.words[: np.argmax(wording.tags[:, Tag.TITLE] > 0.5) + 1]))
        return short_title(wording.text) if negated or len(wording.text) <= TITLE_CHARACTERS else f"{title}…"
    return title


def _is_description(wording: Wording) -> bool:
    """Whether English words have no "I", "we" or "you" to do what they tell."""
    opening = {english.bare(word).split("'")[0] for word in wording.words[:8]}
    return (
        wording.text.isascii()
        and not opening & {"i", "we", "you", "let"}
        and len(opening & english.FUNCTION_WORDS) > 0
    )


def things_in(wording: Wording) -> tuple[str, ...]:
    things = []
    for run in runs(marked(wording.tags[:, Tag.THING])):
        starts = [at for at in range(run.start + 1, run.stop) if wording.tags[at, Tag.NEW_THING] > 0.5]
        for start, stop in zip([run.start, *starts], [*starts, run.stop], strict=True):
            name = _phrase(list(wording.words[start:stop]))
            forbidden = negation_count(" ".join(wording.words[max(0, start - 6) : stop]))
            sure = wording.tags[start:stop, Tag.THING].mean() >= SURE_THING
            if (
                sure
                and not forbidden
                and content_stems(name)
                and set(amounts(name)) <= set(amounts(wording.text))
            ):
                things.append(name)
    return tuple(things)


def _ends_phrase(words: Sequence[str], at: int) -> bool:
    """Whether a title can stop before this word, leaving no name, quotation or "into" unfinished."""
    last, following = english.bare(words[at - 1]), english.bare(words[at])
    if sum(map("".join(words[:at]).count, '"“”«»')) % 2:
        return False
    if words[at - 1][-1] in ",;:，、" or not following.isascii():
        return True
    if last in english.PARTICLES:
        return following not in english.DETERMINERS
    return last not in _NEVER_LAST and (
        following in english.FUNCTION_WORDS - {"of"} or following.endswith(("ly", "ing"))
    )


def _phrase(words: list[str]) -> str:
    while words and english.bare(words[-1]) in _NEVER_LAST:
        words.pop()
    while words and english.bare(words[0]) in english.CONJUNCTIONS:
        words.pop(0)
    return join_words(words).rstrip(".,;:!?，、。।")
