"""A step's sentences, and how they follow a change to its text."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Literal

from rapidfuzz import fuzz, process, utils

from prism_video.guide.base import Quote, Record
from prism_video.intervals import gaps, merged
from prism_video.text.negation import prohibits
from prism_video.text.sentences import sentence_spans, space_between

SAME_SENTENCE = 55  # of 100: how alike a reworded sentence is to the one it was


class Kind(StrEnum):
    ACTION = "action"
    WARNING = "warning"
    TIP = "tip"  # an explanation too
    CHECK = "check"


class Style(Record):
    """A run of a sentence's characters that names a control on screen, or is to be typed."""

    kind: Literal["control", "code"]
    start: int
    end: int


class Sentence(Record):
    text: str
    kind: Kind = Kind.ACTION
    evidence: tuple[Quote, ...] = ()
    spacing: str | None = None  # the white space before it, where a user typed other than the usual
    styles: tuple[Style, ...] = ()

    def runs(self) -> Iterator[tuple[str, str]]:
        """Its text in pieces, each with the kind of its style or with none."""
        reached = 0
        for style in self.styles:
            if reached <= style.start < style.end <= len(self.text):
                yield from (
                    (self.text[reached : style.start], ""),
                    (self.text[style.start : style.end], style.kind),
                )
                reached = style.end
        yield self.text[reached:], ""

    def worded(self, text: str) -> "Sentence":
        """With another text, in which the same words keep their styles."""
        styles, reached = [], 0
        for words, kind in self.runs():
            if kind and (at := text.find(words, reached)) >= 0:
                styles.append(
                    Style.model_validate({"kind": kind, "start": at, "end": (reached := at + len(words))})
                )
        return self.changed(text=text, styles=self.styles if text == self.text else tuple(styles))


def spaced(sentences: Sequence[Sentence]) -> Iterator[tuple[str, Sentence]]:
    """Each sentence with what stands between it and the one before."""
    before = ""
    for sentence in sentences:
        usual = space_between(before, sentence.text)
        yield usual if sentence.spacing is None or not before else sentence.spacing, sentence
        before = sentence.text or before


def text_of(sentences: Sequence[Sentence]) -> str:
    return "".join(space + sentence.text for space, sentence in spaced(sentences))


def reworded(old: Sequence[Sentence], text: str) -> tuple[Sentence, ...]:
    """`text` as sentences. Each has the kind and the evidence of the one that it was made from.

    Only a sentence that is new, or newly forbids something, is judged by its wording.
    """
    if text == text_of(old):
        return tuple(old)
    new = cut(text, [sentence.text for sentence in old])
    origins = _origins([sentence.text for sentence in old], [sentence.text for sentence in new])
    return tuple(
        _heir(sentence, [old[at] for at in places]) for sentence, places in zip(new, origins, strict=True)
    )


def cut(text: str, whole: Sequence[str] = (), warnings: Sequence[str] = ()) -> list[Sentence]:
    """The text as sentences. No cut is made inside a passage of `whole`, and each warning is one sentence."""
    warned = merged(_places(warnings, text))
    kept = merged(_places(whole, text))
    spans: list[tuple[int, int]] = [(int(start), int(end)) for start, end in warned]
    for first, last in ((int(first), int(last)) for first, last in gaps((0, len(text)), warned)):
        for start, end in ((first + start, first + end) for start, end in sentence_spans(text[first:last])):
            inside = (
                start > first
                and spans
                and any(opens < spans[-1][1] <= start < shuts for opens, shuts in kept)
            )
            spans.append((spans.pop()[0] if inside else start, end))
    sentences, reached = [], 0
    for start, end in sorted(spans):
        space = text[reached:start]
        usual = not reached or space == space_between(text[:reached], text[start:end])
        sentences.append(
            Sentence(
                text=text[start:end],
                kind=Kind.WARNING if (start, end) in warned else Kind.ACTION,
                spacing=None if usual else space,
            )
        )
        reached = end
    return sentences


def with_evidence(sentences: Sequence[Sentence], evidence: Sequence[Quote]) -> tuple[Sentence, ...]:
    """Each quote given to the sentence most like it, without changing the quotes' order."""
    holders = list(sentences) or [Sentence(text="")] * bool(evidence)
    shares: list[list[Quote]] = [[] for _ in holders]
    at = 0
    for quote in evidence:
        at += _likest(quote.text, [holder.text for holder in holders[at:]], least=0) or 0
        shares[at].append(quote)
    return tuple(holder.changed(evidence=tuple(share)) for holder, share in zip(holders, shares, strict=True))


def _places(passages: Sequence[str], text: str) -> Iterator[tuple[int, int]]:
    for passage in filter(str.split, passages):
        yield from (found.span() for found in re.finditer(r"\s*".join(map(re.escape, passage.split())), text))


def _origins(old: Sequence[str], new: Sequence[str]) -> list[list[int]]:
    """For each new sentence, the places of the old ones that went into it, the likest first."""
    origins = [[] if (at := _likest(text, old)) is None else [at] for text in new]
    taken = {at for places in origins for at in places}
    for at in (at for at in range(len(old)) if at not in taken):
        rewritten = len(old) == len(new) and not origins[at]  # wholly, where it stood
        heir = at if rewritten else _likest(old[at], new, least=90)  # or joined to another
        if heir is not None and new[heir] not in old:
            origins[heir].append(at)
    return origins


def _likest(text: str, others: Sequence[str], least: int = SAME_SENTENCE) -> int | None:
    if text in others:
        return others.index(text)
    best = process.extractOne(
        text, others, scorer=fuzz.token_set_ratio, processor=utils.default_process, score_cutoff=least
    )
    return best[2] if best else None


def _heir(sentence: Sentence, origins: Sequence[Sentence]) -> Sentence:
    kinds = [origin.kind for origin in origins] or [Kind.ACTION]
    newly_forbids = prohibits(sentence.text) and not any(prohibits(origin.text) for origin in origins)
    return sentence.changed(
        kind=Kind.WARNING if newly_forbids or Kind.WARNING in kinds else kinds[0],
        evidence=tuple(quote for origin in origins for quote in origin.evidence),
        styles=origins[0].worded(sentence.text).styles if origins else (),
    )
