"""What one remark does to the one before it: it may correct it, or need it."""

from collections.abc import Sequence
from dataclasses import replace

from prism_video.evidence.lines import Reason
from prism_video.evidence.remarks import Remark
from prism_video.narration.doubt import DOUBTFUL
from prism_video.narration.passages import Passage
from prism_video.tags import Role
from prism_video.text.english import bare, word_set
from prism_video.text.facts import has_measure
from prism_video.text.measures import amounts_differ
from prism_video.text.sentences import as_sentence

NEAR = 10.0  # seconds within which a sentence can bear on the one before it
SHORT_WORDS = 6
LONGEST_CORRECTION = 5  # sentences
CLEAR = 0.5
_POINTERS = word_set("it them this that these those one")
_POINTING_BACK = word_set("that that's which but")


def corrects(earlier: Sequence[Remark], remark: Remark) -> bool:
    """Whether it may take back a kept action, or give the right one. Without it the wrong one would stand."""
    before = earlier[-1]
    if before.left_out or before.role is not Role.ACTION or remark.start - before.end >= NEAR:
        return False
    short = len(remark.meant.split()) <= SHORT_WORDS
    if remark.left_out in (Reason.MISTAKE, Reason.RECAP) and before.correcting:  # "Wait, no. Turn it right."
        return True
    if remark.left_out is Reason.CHATTER and before.correcting:  # "Oops. It's the next one. The red one."
        begun = not all(one.correcting for one in earlier[-LONGEST_CORRECTION:])
        return begun and len(remark.meant.split()) <= 2 * SHORT_WORDS
    if remark.left_out is Reason.MISTAKE:
        return short
    measures = short and not remark.commands and has_measure(before.meant) and has_measure(remark.meant)
    return measures and amounts_differ(remark.meant, before.meant)  # "Add 40 ml. Excuse me, 14 ml."


def as_correction(remark: Remark) -> Remark:
    """In the speaker's own words, beside what it corrects, and marked for review."""
    return replace(
        remark,
        quote=remark.quote.changed(score=DOUBTFUL),
        role=Role.ACTION,
        left_out=None,
        corrected=None,
        wording=as_sentence(remark.quote.text),
        depends=True,
        correcting=True,
        doubted=True,
    )


def as_context(before: Remark, remark: Remark) -> Remark:
    """Brought back because the remark needs it: "Some use a knife. Never do that." """
    role = remark.role if remark.role in (Role.WARNING, Role.CHECK) else Role.TIP
    return replace(before, left_out=None, warns=remark.warns, role=role)


def introduces(before: Remark, remark: Remark) -> bool:
    """Whether an explanation may name what an order only points to: "That is the filter. Rinse it." """
    if before.role is not Role.EXPLANATION or not before.left_out or remark.start - before.end >= NEAR:
        return False
    points = not _POINTERS.isdisjoint(map(bare, remark.wording.split()[:4]))
    return remark.role is Role.ACTION and not remark.left_out and points and before.clarity >= CLEAR


def comments_on(before: Remark, remark: Remark) -> bool:
    """Whether it points back at a doubtful tip, which it may rebut: "We used to oil it. That's a myth." """
    doubtful = not before.left_out and before.role is Role.TIP and before.quote.score < DOUBTFUL
    points_back = bare(remark.meant.split()[0]) in _POINTING_BACK
    return doubtful and points_back and not before.depends and remark.start - before.end < NEAR


def rivals_of(sentence: Passage, remark: Remark) -> list[Remark]:
    """Where sources disagree on an amount or a negation, the guide shows both."""
    return [
        Remark(
            quote=remark.quote.changed(text=word.rival, score=DOUBTFUL),
            disputes=True,
            role=Role.CHECK,
            wording=f"This was also heard as “{word.rival}”.",
            depends=True,
            correcting=True,
        )
        for word in sentence.words
        if word.rival and not remark.left_out
    ]
