"""Turn a cleanly written text into what recognisers and subtitlers really deliver."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from prism_video.tags import COLUMNS, PAUSE, Tag
from training.corpus import UNKNOWN, Text

MARKS = '.,;:!?…¿¡。，、！？।،؟۔"“”'
# The share of texts that keep their punctuation, get a recogniser's faulty one, or have none.
STYLES = {"clean": 0.25, "faulty": 0.27, "bare": 0.42, "capitals only": 0.06}
MISHEARD, UNHEARD = 0.015, 0.005  # of the words
PAUSES = {"step": 0.55, "sentence": 0.12, "within": 0.008}  # the chance of one at each kind of place


class Augmenter:
    def __init__(self, texts: Sequence[Text], seed: int) -> None:
        self._random = random.Random(seed)
        self._alike: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in sorted({word.lower().strip(MARKS) for text in texts for word in text.words}):
            self._alike[word[:2], len(word) // 2].append(word)

    def __call__(self, text: Text) -> Text:
        chance = self._random.random
        style = self._random.choices(list(STYLES), list(STYLES.values()))[0]
        words = _restyled(text, style, self._random)
        timed = chance() < 0.6
        heard, rows = [], []
        for at, (word, tags) in enumerate(zip(words, text.tags, strict=True)):
            if at and timed and chance() < PAUSES[_place(text, at)]:
                heard.append(PAUSE)
                rows.append(np.full(COLUMNS, UNKNOWN, np.float32))
            if at and chance() < UNHEARD and not tags[Tag.ENDS]:
                continue
            others = self._alike.get((word[:2], len(word) // 2)) if word.isalpha() else None
            heard.append(self._random.choice(others) if others and chance() < MISHEARD else word)
            rows.append(tags.copy())
            if heard[-1].lower() != word.lower():  # a reader gets past a wrong small word
                rows[-1][Tag.GARBLED] = 1 if len(word) > 3 and heard[-1][:4] != word[:4].lower() else UNKNOWN
        return Text(text.name, tuple(heard), np.stack(rows))


def bare(text: Text) -> Text:
    """As automatic captions are: no punctuation, and no capital to open a sentence."""
    return Text(text.name, tuple(_restyled(text, "bare", random.Random(0))), text.tags)


def _place(text: Text, at: int) -> str:
    if not text.tags[at - 1, Tag.ENDS]:
        return "within"
    return "step" if text.tags[at, Tag.NEW_STEP] == 1 else "sentence"


def _restyled(text: Text, style: str, rng: random.Random) -> list[str]:
    if style == "clean":
        return list(text.words)
    if style == "capitals only":
        return [word.strip(MARKS) or word for word in text.words]
    lower_all = style == "bare" and rng.random() < 0.4
    words, opened, opens = [], True, style == "faulty"
    for word, tags in zip(text.words, text.tags, strict=True):
        core = word.strip(MARKS) or word
        mark = word[len(word.rstrip(MARKS)) :]
        if lower_all or (opened and core[1:] == core[1:].lower() and core.split("'")[0] != "I"):
            core = core.lower()
        opened = mark.endswith((".", "?", "!"))
        mark = _faulty(mark, bool(tags[Tag.ENDS]), rng) if style == "faulty" else ""
        words.append((core[:1].upper() + core[1:] if opens else core) + mark)
        opens = mark.endswith((".", "?", "!"))
    return words


def _faulty(mark: str, ends: bool, rng: random.Random) -> str:
    """Recognisers run sentences together, and put a full stop wherever the speaker draws breath."""
    if mark:
        return rng.choices([mark, "", ",", "."], [0.62, 0.24, 0.08, 0.06])[0]
    return rng.choices(["", ".", ","], [0.7, 0.15, 0.15] if ends else [0.975, 0.014, 0.011])[0]
