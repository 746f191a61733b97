"""Where two accounts of the same speech differ."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from prism_video.text.english import bare
from prism_video.text.facts import amounts, negation_count
from prism_video.text.sentences import join_words
from prism_video.types import Cue

LONGEST_DISPUTE = 6  # words; where more differ, one account has lost the thread


def differences(words: Sequence[Cue], other: Sequence[Cue]) -> Iterator[tuple[range, range]]:
    """Each stretch in which they differ between two places where they agree, as its places in both."""
    blocks = Levenshtein.opcodes([bare(word.text) for word in words], [bare(word.text) for word in other])
    same = [block for block in blocks if block.tag == "equal"]
    for before, after in pairwise(same):
        yield range(before.src_end, after.src_start), range(before.dest_end, after.dest_start)


def with_rivals(words: Sequence[Cue], other: Sequence[Cue]) -> tuple[Cue, ...]:
    """The words, each with its rival where `other` says another number or differs by a negation."""
    marked = list(words)
    for ours, theirs in differences(words, other):
        if rival := rival_in(
            words[ours.start - 1 : ours.stop + 1], other[theirs.start - 1 : theirs.stop + 1]
        ):
            marked[ours.start] = replace(marked[ours.start], rival=rival)
    return tuple(marked)


def rival_in(ours: Sequence[Cue], theirs: Sequence[Cue]) -> str:
    """Their words, if they dispute ours. Both open and close with a word on which they agree."""
    if max(len(ours), len(theirs)) > LONGEST_DISPUTE + 2:
        return ""
    one, other = (join_words([word.text for word in words]).strip(".,") for words in (ours, theirs))
    values = [[amount.values for amount in amounts(text)] for text in (one, other)]
    return (
        other
        if (all(values) and values[0] != values[1]) or negation_count(one) != negation_count(other)
        else ""
    )
