"""Keep the words that a user took out of a guide out of everything that quotes them or is made from them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import regex

from prism_video.guide import Guide, Label, Quote, Removal, Step
from prism_video.intervals import merged, share_covered
from prism_video.steps.notices import UNCLEAR
from prism_video.steps.titles import title_for
from prism_video.text.english import FUNCTION_WORDS

MASK = "…"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"  # each of these letters counts as a word
_WORD = regex.compile(rf"{_UNSPACED}|[\w--{_UNSPACED}]+", regex.V1)
_CODE = re.compile(r"\d{4}|[^\W\d]\d|\d[^\W\d]{3}|_")  # a password, a key or an account, but not "2" or "5kg"

Quoted = TypeVar("Quoted", Quote, Label)


@dataclass(frozen=True)
class Removed:
    """What is gone from a guide's steps. Most such words are ordinary, and may stand elsewhere by chance."""

    words: frozenset[str]
    codes: frozenset[str]  # no chance explains these
    singled_out: frozenset[str]  # taken out of a sentence that stayed
    pairs: frozenset[tuple[str, str]]  # that stood side by side
    quotes: frozenset[Quote]  # the evidence of the sentences that lost words

    def shows_in(self, text: str) -> bool:
        words = _words(text)
        return not (self.codes.isdisjoint(words) and self.singled_out.isdisjoint(words)) or any(
            pair in self.pairs for pair in pairwise(words)
        )


def without_removed(guide: Guide, earlier: Guide, generated: Guide) -> Guide:
    """`guide`, with nothing left of the words that only `earlier` had.

    Whatever the user typed since `earlier` stays as typed. `generated` tells our words from their older ones.
    """
    removed = _removed(guide, earlier)
    if not removed.words and not removed.quotes:
        return guide
    removals = {*guide.removed, *map(_removal, removed.quotes)}
    removals |= {_removal(label) for label in guide.labels if removed.codes.intersection(_words(label.text))}
    times = {
        source: merged(one.interval for one in removals if one.source == source)
        for source in ("speech", "screen", "vision")
    }
    cited = {quote for step in guide.steps for quote in step.evidence} - removed.quotes

    def cleaned(quoted: Quoted) -> Quoted:
        quote = quoted.as_quote() if isinstance(quoted, Label) else quoted
        if quote not in cited and share_covered(quote.interval, times[quote.source]) > 0.5:
            return quoted.changed(text="")
        return quoted.changed(text=_masked(quoted.text, removed.words))

    def heading(text: str, ours: bool) -> str:
        return _masked(text, removed.words if ours and removed.shows_in(text) else removed.codes)

    def cleaned_step(step: Step) -> Step:
        sentences = tuple(one.changed(evidence=tuple(map(cleaned, one.evidence))) for one in step.sentences)
        title = heading(step.title, ours=step.title in our_titles)
        if title != step.title and step.text:
            title = title_for(sentences)
        return step.changed(title=title, sentences=sentences)

    our_titles = {step.title for step in generated.steps}
    needs = (
        heading(need, ours=False)
        for need in guide.needs
        if need not in generated.needs or not removed.shows_in(need)
    )
    return guide.changed(
        title=heading(guide.title, ours=guide.title == generated.title),
        summary=heading(guide.summary, ours=False) if guide.summary == earlier.summary else guide.summary,
        warnings=tuple(heading(warning, ours=warning.startswith(UNCLEAR)) for warning in guide.warnings),
        needs=tuple(needs),
        steps=tuple(map(cleaned_step, guide.steps)),
        chapters=tuple(one.changed(title=heading(one.title, ours=True)) for one in guide.chapters),
        checklist=tuple(one.changed(evidence=tuple(map(cleaned, one.evidence))) for one in guide.checklist),
        labels=tuple(
            cleaned(label).changed(reason=heading(label.reason, ours=False)) for label in guide.labels
        ),
        removed=tuple(sorted(removals, key=lambda one: (one.start, one.end, one.source))),
    )


def without_codes(steps: Sequence[Step], guide: Guide, earlier: Guide) -> list[Step]:
    """New steps, without any password or number that the user took out of `earlier` to make `guide`."""
    codes = _removed(guide, earlier).codes
    return [
        step.changed(sentences=tuple(one.worded(_masked(one.text, codes)) for one in step.sentences))
        for step in steps
    ]


def _removed(guide: Guide, earlier: Guide) -> Removed:
    typed = set(_headings(guide)) - set(_headings(earlier))
    kept = {word for text in (*(step.text for step in guide.steps), *typed) for word in _words(text)}
    present = {sentence.text for step in guide.steps for sentence in step.sentences}
    gone: list[str] = []
    singled_out: set[str] = set()
    quotes: set[Quote] = set()
    for step in earlier.steps:
        heirs = [one for other in guide.steps if _overlap(step, other) for one in other.sentences]
        remaining = {word for heir in heirs for word in _words(heir.text)}
        for sentence in step.sentences:
            if sentence.text not in present and (lost := set(_words(sentence.text)) - remaining):
                gone += [sentence.text, *(quote.text for quote in sentence.evidence)]
                quotes |= {quote for quote in sentence.evidence if quote.text}
                singled_out |= lost if 2 * len(lost) <= len(_words(sentence.text)) else set()
    words = {word for text in gone for word in _words(text)}
    dropped = {*_headings(earlier), earlier.summary} - {*_headings(guide), guide.summary}
    words |= {word for text in dropped for word in _words(text) if _CODE.search(word)}
    words -= kept | FUNCTION_WORDS
    return Removed(
        words=frozenset(words),
        codes=frozenset(filter(_CODE.search, words)),
        singled_out=frozenset(word for word in singled_out & words if not word.isdecimal()),
        pairs=frozenset(pair for text in gone for pair in pairwise(_words(text)) if words.issuperset(pair)),
        quotes=frozenset(quotes),
    )


def _headings(guide: Guide) -> Iterator[str]:
    yield from (guide.title, *guide.needs, *(step.title for step in guide.steps))


def _overlap(one: Step, other: Step) -> bool:
    return one.start <= other.end and other.start <= one.end


def _removal(quoted: Quote | Label) -> Removal:
    return Removal(source=quoted.source, start=quoted.start, end=quoted.end)


def _words(text: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(text)]


def _masked(text: str, words: frozenset[str]) -> str:
    masked = _WORD.sub(lambda found: MASK if found[0].casefold() in words else found[0], text)
    return text if masked == text else re.sub(rf"{MASK}(?:\W*{MASK})+", MASK, masked)
