"""A spoken sentence as it reads in a guide: without its fillers, and with its verbs as commands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from prism_video.narration.passages import Passage
from prism_video.tags import Tag
from prism_video.text.english import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    RELATIVES,
    SUBJECTS,
    bare,
    word_set,
)
from prism_video.text.facts import amounts, negation_count
from prism_video.text.sentences import ends_sentence, join_words
from prism_video.text.stems import content_stems
from prism_video.text.verbs import base_form, known_base
from prism_video.types import Floats

SWITCH_COST = 0.7  # in log odds, of starting or ending a run of marked words
_SPEAKERS = frozenset(
    word for word in SUBJECTS if word.split("'")[0] in ("i", "we", "you", "he", "she", "they")
)
SURE_FILLER = 0.8  # how likely a run must be that holds more than small words
_BEFORE_ORDER = word_set(
    "and so now then next i we you i'm we're i'll we'll i've we've am are will going gonna to let's "
    "just start by"
)
_UNFINISHED = DETERMINERS - {"this", "these", "those"} | word_set(
    "to of with for from at like as is are be look looks"
)
_NEVER_DROPPED = word_set("only unless until except")
_END_MARKS = re.compile(r"[.,;:!?…。，、！？।]*$")

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Wording:
    words: tuple[str, ...]
    tags: Floats  # a row for each of them
    commands: bool
    corrected: str | None  # all that was said, less a slip that was taken back

    @property
    def text(self) -> str:
        return join_words(self.words)


def reword(sentence: Passage, english: bool, as_order: bool) -> Wording:
    """Unless `as_order`, a verb keeps its subject, so that no remark becomes a command."""
    slips = _slips(sentence)
    dropped = _fillers(sentence, as_order) | slips
    kept = np.flatnonzero(~dropped) if not dropped.all() else np.arange(len(sentence))
    words = list(_punctuated(sentence, kept.tolist()))
    tags = sentence.tags[kept]
    verbs = [at for at in range(len(words)) if tags[at, Tag.VERB] > 0.5 and _has_no_subject(words[:at])]
    if english:
        words = [re.sub(r"^i(?=$|['’,])", "I", word) for word in words]
    if english and as_order and verbs:
        for at in (at for at in verbs if tags[at, Tag.INFLECTED] > 0.5):
            words[at] = words[at].lower().replace(bare(words[at]), base_form(bare(words[at])))
        words = [
            "the" if word in ("my", "our") and after != "own" else word
            for word, after in zip(words, [*words[1:], ""], strict=True)
        ]
    said = [word.text for word, slip in zip(sentence.words, slips, strict=True) if not slip]
    return Wording(tuple(words), tags, as_order and bool(verbs), join_words(said) if slips.any() else None)


def marked(chances: Floats) -> Mask:
    """The likeliest runs of words that have a tag, by Viterbi's method."""
    odds = np.log(chances.clip(1e-4, 1 - 1e-4) / (1 - chances).clip(1e-4, 1))
    best: dict[bool, tuple[float, list[bool]]] = {False: (0.0, []), True: (0.0, [])}
    for gain in odds.tolist():
        best = {
            state: max(
                (score + gain * state - SWITCH_COST * (state != was), [*path, state])
                for was, (score, path) in best.items()
            )
            for state in best
        }
    return np.array(max(best.values())[1], bool)


def runs(mask: Mask) -> Iterator[slice]:
    for is_marked, group in groupby(range(len(mask)), mask.__getitem__):
        if is_marked and (places := list(group)):
            yield slice(places[0], places[-1] + 1)


def _slips(sentence: Passage) -> Mask:
    """Words taken back. A number goes only if another follows, and a negation never."""
    slips = marked(sentence.tags[:, Tag.SLIP])
    for run in runs(slips):
        wrong, rest = sentence[run].text, sentence[run.stop :].text
        if not rest or (amounts(wrong) and not amounts(rest)) or "not" in wrong or "n't" in wrong:
            slips[run] = False
    return slips


def _fillers(sentence: Passage, as_order: bool) -> Mask:
    words = [bare(word.text) for word in sentence.words]
    fillers = marked(sentence.tags[:, Tag.FILLER])
    for run in list(runs(fillers)):
        text, inside = sentence[run].text, run.start > 0 and run.stop < len(words)
        stranded = inside and words[run.start - 1] in SUBJECTS and words[run.stop - 1] in ("to", "gonna")
        stranded |= run.start > 0 and run.stop == len(words) and words[run.start - 1] in _UNFINISHED
        stranded |= run.start > 0 and words[run.start - 1] in RELATIVES and words[run.start] in SUBJECTS
        doubtful = content_stems(text) and sentence.tags[run, Tag.FILLER].mean() < SURE_FILLER
        if (
            amounts(text)
            or negation_count(text)
            or _NEVER_DROPPED.intersection(words[run])
            or stranded
            or doubtful
        ):
            fillers[run] = False
        elif not as_order and (subject := _subject_in(words, run)) is not None:
            fillers[subject : run.stop] = False
        if inside and words[run.start] in ("and", "or", "but") and words[run.stop] not in CONJUNCTIONS:
            fillers[run.start] = False
    fillers[: _lead_in(sentence, words, fillers, as_order)] = True
    return fillers


def _lead_in(sentence: Passage, words: Sequence[str], fillers: Mask, as_order: bool) -> int:
    """How many opening words are a bare "and", or the "we will" before an order."""
    for at, word in enumerate(words):
        if as_order and sentence.tags[at, Tag.VERB] > 0.5 and word not in _BEFORE_ORDER:
            return (
                at if "you" not in words[:at] or fillers[words.index("you")] else 0
            )  # "you'll cut yourself"
        if not fillers[at] and word not in _BEFORE_ORDER:
            break
    first = int(fillers.argmin())
    return first + 1 if words[first] == "and" and first + 1 < len(words) else 0


def _subject_in(words: Sequence[str], run: slice) -> int | None:
    """The place in a run of the subject of a verb that follows it."""
    leads_to_verb = run.stop < len(words) and known_base(words[run.stop])
    subjects = [at for at in range(run.start, run.stop) if words[at] in SUBJECTS]
    return (
        subjects[-1] if subjects and leads_to_verb and words[run.stop - 1] not in ("know", "mean") else None
    )


def _has_no_subject(before: Sequence[str]) -> bool:
    """Whether a verb after these words is a command."""
    clause = re.split(r",|\b(?:and|then)\b", " ".join(before))[-1].split()
    governed = bool(clause) and bare(clause[-1]) in (
        "by",
        "of",
        "for",
        "without",
        "after",
        "before",
        "while",
        "to",
    )
    return not governed and not any(
        bare(word) in _SPEAKERS | AUXILIARIES - {"do", "not", "never"} for word in clause[-3:]
    )


def _punctuated(sentence: Passage, kept: Sequence[int]) -> Iterator[str]:
    """The kept words, with commas where they belong and no full stop but one that asks or exclaims."""
    texts = [word.text for word in sentence.words]
    stops = [ends_sentence(text, following) for text, following in zip(texts, [*texts[1:], "A"], strict=True)]
    commas = [
        chance > (0.3 if stop else 0.6) or text.endswith(",")
        for text, stop, chance in zip(texts, stops, sentence.tags[:, Tag.COMMA].tolist(), strict=True)
    ]
    for at, following in zip(kept, [*kept[1:], None], strict=True):
        text = texts[at]
        if (
            at
            and stops[at - 1]
            and text.istitle()
            and (bare(text) in FUNCTION_WORDS or sentence.tags[at, Tag.VERB] > 0.5)
        ):
            text = text.lower()
        core = _END_MARKS.sub("", text) or text
        if following is None:
            asks = texts[-1].endswith(("?", "？")) and at == len(texts) - 1
            yield (
                text
                if asks
                else core + "?" * bool(sentence.tags[at, Tag.QUESTION] > 0.5) + "।" * texts[-1].endswith("।")
            )
        elif stops[at] or core == text or text.endswith(","):
            after_filler = following > at + 1 and commas[following - 1]  # two commas around one go with it
            yield core + "," * bool(sentence.tags[following, Tag.VERB] > 0.5 if after_filler else commas[at])
        else:
            yield text
