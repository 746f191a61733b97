"""Tag the narrator's words, and cut them into the sentences of a guide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from prism_video.protocols import Tagger
from prism_video.tags import PAUSE, Role, Tag
from prism_video.text.english import SUBORDINATORS, bare, word_set
from prism_video.text.facts import negation_count, quantities
from prism_video.text.sentences import ends_sentence, join_words
from prism_video.types import Cue, Floats

PAUSE_SECONDS = 1.0  # a silence that the reader is told of
LONG_SILENCE = 10.0  # and one that ends any sentence
END, END_AT_FULL_STOP = 0.4, 0.03  # how likely an end must be for a cut
SURE_END = 0.97
MAX_WORDS, MIN_PART, FRAGMENT_WORDS = 30, 4, 12
_LEANING = SUBORDINATORS | word_set("to for with without which at from by")


@dataclass(frozen=True)
class Passage:
    """Words with their tags."""

    words: Sequence[Cue]
    tags: Floats

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Passage":
        return Passage(self.words[part], self.tags[part])

    @property
    def text(self) -> str:
        return join_words([word.text for word in self.words])

    @property
    def roles(self) -> Floats:
        """How likely each role is. Fillers have little say."""
        return np.asarray(np.average(self.tags[:, : len(Role)], 0, 1.2 - self.tags[:, Tag.FILLER]))

    def opening(self, tag: Tag) -> float:
        return float(self.tags[:4, tag].mean())


def tagged(texts: Sequence[Sequence[Cue]], tagger: Tagger) -> list[Passage]:
    spoken = [list(_with_pauses(words)) for words in texts]
    rows = tagger.tag([[text for text, _ in heard] for heard in spoken])
    return [
        Passage(words, tags[[is_word for _, is_word in heard]])
        for words, heard, tags in zip(texts, spoken, rows, strict=True)
    ]


def _with_pauses(words: Sequence[Cue]) -> Iterator[tuple[str, bool]]:
    shouted = "".join(word.text for word in words).isupper()
    for before, word in zip([None, *words], words, strict=False):
        if before and word.start - before.end >= PAUSE_SECONDS:
            yield PAUSE, False
        yield word.text.lower() if shouted else word.text, True


def sentences_of(speech: Passage) -> Iterator[Passage]:
    cuts = [0]
    for at in range(1, len(speech)):
        if _ends_before(speech, cuts[-1], at):
            cuts.append(at)
    for start, end in pairwise(_without_fragments(speech, [*cuts, len(speech)])):
        yield from _shortened(speech[start:end])


def _without_fragments(speech: Passage, cuts: Sequence[int]) -> list[int]:
    """A clause that cannot stand alone joins the neighbour from which it is less surely parted."""

    def sureness(cut: int) -> float:
        if cut in (0, len(speech)) or speech.words[cut].start - speech.words[cut - 1].end > LONG_SILENCE:
            return 1.0
        return float(speech.tags[cut - 1, Tag.ENDS])

    weakest = (min(edges, key=sureness) for edges in pairwise(cuts) if _is_fragment(speech[slice(*edges)]))
    undone = {cut for cut in weakest if sureness(cut) < SURE_END}
    return [cut for cut in cuts if cut not in undone]


def _is_fragment(sentence: Passage) -> bool:
    """ "To remove the cup", "when it is dry": a clause that leans on another, with no sign of a main one."""
    kept = np.flatnonzero(sentence.tags[:, Tag.FILLER] < 0.5)
    words = [bare(sentence.words[at].text) for at in kept.tolist()]
    if not words or sentence.text.endswith("?") or sentence.roles[Role.CHATTER] > 0.5:
        return False
    later = sentence.tags[kept[2:]]
    has_main = (later[:, Tag.VERB] > 0.5).any() or (later[:-1, Tag.COMMA] > 0.3).any()
    leans = words[0] in _LEANING or words[:2] == ["so", "that"]
    return leans and not has_main and len(words) <= FRAGMENT_WORDS


def _ends_before(speech: Passage, start: int, at: int) -> bool:
    last, following = speech.words[at - 1 : at + 1]
    chance = speech.tags[at - 1, Tag.ENDS]
    if following.start - last.end > LONG_SILENCE:
        return True
    if ends_sentence(last.text, following.text):
        return bool(chance > END_AT_FULL_STOP) or last.text.endswith(("?", "？"))
    return bool(chance > END) and _may_cut(speech[max(start, at - MAX_WORDS) : at], speech[at : at + 3])


def _may_cut(before: Passage, after: Passage) -> bool:
    """No cut parts a number from its unit, or an order from the "not" or the "if" that may cover it."""
    last, first = before.words[-1].text, bare(after.words[0].text)
    if len(after) > 1 and first in ("and", "or", "nor") and after.tags[1, Tag.VERB] > 0.5:
        conditional = {"if", "unless"} & {bare(word.text) for word in before.words[:4]}
        return not conditional and not negation_count(before.text)
    whole = quantities(f"{last} {first}")
    return bool(last.endswith(",")) or (whole == quantities(f"{last} ; {first}") and not negation_count(last))


def _shortened(sentence: Passage) -> Iterator[Passage]:
    """In parts that can be read, cut where an end is likeliest."""
    cuts = [0]
    while (sentence.tags[cuts[-1] :, Tag.FILLER] < 0.5).sum() > MAX_WORDS:
        start = cuts[-1]
        places = range(start + MIN_PART, min(start + MAX_WORDS + MIN_PART, len(sentence) - MIN_PART + 1))
        likeliest = sorted(places, key=lambda at: -sentence.tags[at - 1, Tag.ENDS])
        cuts.append(
            next((at for at in likeliest if _may_cut(sentence[start:at], sentence[at:])), likeliest[0])
        )
    return (sentence[start:end] for start, end in pairwise([*cuts, len(sentence)]))
