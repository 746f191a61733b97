"""How well each passage of a video's words matches each checklist item, by meaning and word by word."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from prism_video.guide import Quote
from prism_video.protocols import TextEncoder
from prism_video.text.english import PARTICLES
from prism_video.text.facts import terms
from prism_video.text.negation import NEGATORS
from prism_video.text.stems import is_content, stem
from prism_video.types import Floats

MAX_CLAUSES = 3  # that one item may span
MAX_PAUSE = 10.0  # seconds between them
CLAUSE_COST = 0.05
UNRELATED, SYNONYMS = 0.45, 0.8  # cosines between two words
PARTICLE_WEIGHT = 0.5  # of "back" or "down"
SHARING_COST = 0.15  # of a passage that another item has taken


class Likeness:
    """Scores fall as items take passages: words that one item explains are no evidence for another."""

    def __init__(self, items: Sequence[str], clauses: Sequence[Quote], encoder: TextEncoder) -> None:
        self.passages = _passages(clauses)  # the single clauses come first
        texts = [" ".join(clauses[at].text for at in passage) for passage in self.passages]
        self._meaning = encoder.embed_texts(items) @ encoder.embed_texts(texts).T
        self._members = np.array([[*run, *[run[0]] * (MAX_CLAUSES - len(run))] for run in self.passages])
        self._costs = CLAUSE_COST * np.array([len(passage) - 1 for passage in self.passages])

        wanted, said = [_words(item) for item in items], [_words(clause.text) for clause in clauses]
        spelling = {root: word for words in (*said, *wanted) for root, word in words.items()}
        row = {root: index for index, root in enumerate(spelling)}
        uses = Counter(root for words in wanted for root in words)
        self._wanted = [[row[root] for root in words] for words in wanted]
        self._weights = [
            np.array([(PARTICLE_WEIGHT if root in PARTICLES else 1) / uses[root] for root in words])
            for words in wanted
        ]
        self._unexplained = [[row[root] for root in words] for words in said]
        self._vectors = encoder.embed_texts(list(spelling.values()))
        self._amounts = np.array([word[-1].isdigit() or " " in word for word in spelling.values()])
        self._found = [self._found_in(item, range(len(clauses))) for item in range(len(items))]
        self._coverage = np.array([self._covered(item, self._members) for item in range(len(items))])
        self.scores: Floats = (self._meaning + self._coverage) / 2 - self._costs  # items × passages

    def take(self, item: int, passage: range) -> None:
        alike = self._alike(item, [word for clause in passage for word in self._unexplained[clause]])
        explained = {word for word, likeness in alike.items() if likeness.max(initial=0) > 0.5}
        for clause in passage:
            self._unexplained[clause] = [word for word in self._unexplained[clause] if word not in explained]
        touched = np.isin(self._members, passage).any(axis=1)
        for other, found in enumerate(self._found):
            found[passage] = self._found_in(other, passage)
            left = self._covered(other, self._members[touched])
            share = left / np.maximum(self._coverage[other, touched], 1e-6)
            score = (share * self._meaning[other, touched] + left) / 2
            self.scores[other, touched] = score - self._costs[touched] - SHARING_COST

    def _alike(self, item: int, words: Sequence[int]) -> dict[int, Floats]:
        """For each of the words, how far it stands for each word of the item. Amounts must be equal."""
        wanted, others = np.array(self._wanted[item], int), np.unique(np.array(words, int))
        cosines = self._vectors[others] @ self._vectors[wanted].T
        alike = np.clip((cosines - UNRELATED) / (SYNONYMS - UNRELATED), 0, 1)
        alike = np.where(self._amounts[wanted], others[:, None] == wanted, alike)
        return dict(zip(others.tolist(), alike, strict=True))

    def _found_in(self, item: int, clauses: range) -> Floats:
        """clauses × the item's words."""
        alike = self._alike(item, [word for clause in clauses for word in self._unexplained[clause]])
        nothing = np.zeros(len(self._wanted[item]), np.float32)
        return np.array(
            [np.max([nothing, *map(alike.__getitem__, self._unexplained[at])], 0) for at in clauses]
        )

    def _covered(self, item: int, members: NDArray[np.intp]) -> Floats:
        """The share of the item's words in each passage. Words that no other item has count most."""
        weights = self._weights[item]
        return np.asarray(self._found[item][members].max(axis=1) @ weights / max(weights.sum(), 1e-6))


def _passages(clauses: Sequence[Quote]) -> list[range]:
    return [
        range(start, start + length)
        for length in range(1, MAX_CLAUSES + 1)
        for start in range(len(clauses) - length + 1)
        if all(
            clauses[at + 1].start - clauses[at].end <= MAX_PAUSE for at in range(start, start + length - 1)
        )
    ]


def _words(text: str) -> dict[str, str]:
    """Each amount, and each content word by its stem."""
    found = terms(text)
    words = {
        stem(word): word
        for word in found
        if isinstance(word, str) and is_content(word) and word not in NEGATORS
    }
    amounts = (str(replace(term, bound="")) for term in found if not isinstance(term, str))
    return words | {amount: amount for amount in amounts}
