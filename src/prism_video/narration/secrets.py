"""Take the passwords and codes that a speaker gives away out of their words."""

from dataclasses import replace

import numpy as np

from prism_video.narration.passages import Passage
from prism_video.narration.wording import marked, runs
from prism_video.protocols import Tagger
from prism_video.tags import Tag
from prism_video.text.english import bare
from prism_video.text.secrets import HIDDEN, names_a_secret, secrets_in
from prism_video.types import Cue, Floats

BEFORE, AFTER = 10, 16  # words around "password" that are read again
SUSPICION = 6  # by which the odds of a secret are raised, as a leak cannot be taken back
SHORTEST_REPEAT = 4  # characters; a shorter secret may be said again by chance


def concealed(speech: Passage, tagger: Tagger) -> tuple[Passage, list[Cue]]:
    """With one mark in the place of each, also where it is said again, and the secrets themselves."""
    words = [bare(word.text) for word in speech.words]
    secret = marked(_chances(speech, tagger)) | [any(secrets_in(word.text)) for word in speech.words]
    for said in {tuple(words[run]) for run in runs(secret) if len("".join(words[run])) >= SHORTEST_REPEAT}:
        for at in (at for at, word in enumerate(words) if word == said[0]):
            secret[at : at + len(said)] |= tuple(words[at : at + len(said)]) == said
    cues, kept, secrets = list(speech.words), ~secret, []
    for run in runs(secret):
        last = cues[run.stop - 1]
        secrets.append(Cue(cues[run.start].start, last.end, speech[run].text))
        punctuation = last.text[len(last.text.rstrip(".,;!?。，")) :]
        cues[run.stop - 1], kept[run.stop - 1] = replace(secrets[-1], text=HIDDEN + punctuation), True
    return Passage([cues[at] for at in np.flatnonzero(kept).tolist()], speech.tags[kept]), secrets


def _chances(speech: Passage, tagger: Tagger) -> Floats:
    """Where a password is spoken of, the words are also read by themselves, which the reader finds easier."""
    words, chances = [word.text for word in speech.words], speech.tags[:, Tag.SECRET].copy()
    parts = [slice(max(0, at - BEFORE), at + AFTER) for at, word in enumerate(words) if names_a_secret(word)]
    plain = [[bare(word) or word for word in words[part]] for part in parts]
    for part, tags in zip(parts, tagger.tag(plain) if parts else (), strict=True):
        chances[part] = np.maximum(chances[part], tags[:, Tag.SECRET])
    return np.asarray(SUSPICION * chances / (1 + (SUSPICION - 1) * chances))
