"""Which of a video's sentences a guide keeps."""

from collections.abc import Sequence
from itertools import pairwise

from prism_video.guide import Guide
from prism_video.text.sentences import split_sentences
from prism_video.text.stems import content_words, tokens
from prism_video.types import Cue

NEAR = 20.0  # seconds
LONG_SENTENCE = 35  # words
_CHATTER = (
    "side note",
    "greeting",
    "opening",
    "closing",
    "outro",
    "self-promo",
    "filler",
    "bridge",
    "transition",
)


def group_of(label: str) -> str | None:
    """HTM-Type's labels vary in wording."""
    if "instruction" in label:
        return "instructions"
    return "warnings_and_tips" if label in ("warning", "tip") else "chatter" if label in _CHATTER else None


def is_kept(sentence: Cue, guide: Guide, by_pairs: bool) -> bool | None:
    """Whether half of its content words, or of its word pairs, are in one step near it."""
    units = _pairs if by_pairs else content_words
    if not (wanted := set(units(sentence.text))):
        return None
    near = (
        step for step in guide.steps if step.start - NEAR < sentence.end and sentence.start < step.end + NEAR
    )
    return any(2 * len(wanted.intersection(units(step.text))) >= len(wanted) for step in near)


def words_in_long_sentences(guide: Guide) -> tuple[int, int]:
    """And all of the steps' words."""
    lengths = [len(sentence.split()) for step in guide.steps for sentence in split_sentences(step.text)]
    return sum(length for length in lengths if length > LONG_SENTENCE), sum(lengths)


def _pairs(text: str) -> Sequence[str]:
    return [" ".join(pair) for pair in pairwise(word for word in tokens(text) if word[0].isalnum())]
