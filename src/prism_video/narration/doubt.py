"""How far a reworded sentence can be trusted."""

from statistics import fmean

from prism_video.narration.passages import Passage
from prism_video.narration.wording import Wording
from prism_video.tags import Role
from prism_video.text.stems import content_words

SURE, DOUBTFUL = 0.95, 0.45
CLEARLY_HEARD = 0.9  # the mean word probability below which a sentence loses confidence
GUESSED = 0.2  # the probability of a word that the recogniser was unsure of


def confidence_in(sentence: Passage, before: Passage | None, wording: Wording, role: Role) -> float:
    heard = min(1.0, fmean(word.confidence for word in sentence.words) / CLEARLY_HEARD) ** 2
    guessed = any(word.confidence < GUESSED and content_words(word.text) for word in sentence.words)
    if guessed or wording.corrected is not None or any(word.rival for word in sentence.words):
        return DOUBTFUL
    return min(SURE, heard * float(sentence.roles[role]))
