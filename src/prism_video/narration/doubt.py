"""How far a reworded sentence can be trusted."""

from statistics import fmean

import numpy as np

from prism_video.narration.passages import Passage
from prism_video.narration.wording import Wording
from prism_video.tags import Role, Tag
from prism_video.text.stems import content_words

SURE, DOUBTFUL = 0.95, 0.45
CLEARLY_HEARD = 0.9  # the mean word probability below which a sentence loses confidence
GUESSED = 0.2  # the probability of a word that the recogniser was unsure of


def is_doubted(sentence: Passage, wording: Wording) -> bool:
    """Whether a word of it was guessed, taken back, or heard otherwise too."""
    guessed = any(word.confidence < GUESSED and content_words(word.text) for word in sentence.words)
    return guessed or wording.corrected is not None or any(word.rival for word in sentence.words)


def confidence_in(sentence: Passage, wording: Wording, role: Role) -> float:
    heard = min(1.0, fmean(word.confidence for word in sentence.words) / CLEARLY_HEARD) ** 2
    return DOUBTFUL if is_doubted(sentence, wording) else min(SURE, heard * float(sentence.roles[role]))


def clarity_of(sentence: Passage, before: Passage | None, wording: Wording) -> float:
    """How likely it is that none of its words is garbled, and that it was cut at the right places."""
    ends = sentence.tags[:, Tag.ENDS]
    edges = ends[-1] * (before.tags[-1, Tag.ENDS] if before else 1) * (1 - ends[:-1].max(initial=0))
    return float((1 - wording.tags[:, Tag.GARBLED].max()) * np.cbrt(edges))
