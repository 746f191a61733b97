"""A spoken sentence as clauses, one action each, worded as commands.

Rewording only drops lead-ins and puts the verb in its base form, so quantities and negations survive.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from prism_video.text import english
from prism_video.text.boundaries import CONDITIONS, SETTINGS, Cut, find_cuts
from prism_video.text.cautions import threatens
from prism_video.text.chatter import is_anecdote
from prism_video.text.english import lowered, word_set
from prism_video.text.openings import Opening, find_opening, skip_fillers
from prism_video.text.sentences import Word, join_words
from prism_video.text.stance import is_for_show, opens_condition

MAX_SETTING_WORDS = 16

_HESITATIONS = word_set("um uh erm uhm")
_TAGS = word_set("okay ok right alright yeah see")


@dataclass(frozen=True)
class Clause:
    words: tuple[Word, ...]
    wording: str  # as a command where it is one, without end punctuation
    command: str = ""  # the wording from its verb on; empty for a statement
    joiner: str | None = None  # the words that tied it to the clause before; None at the start of a sentence
    dependent: bool = False  # a condition or a warning before it governs it too
    question: bool = False
    subject: str = ""  # of a command as it was said: "i", "we", "you" or none
    withdrawn: bool = False  # the presenter does it, but the viewer should not
    past: bool = False  # "I sanded it": a command only where the whole procedure is told that way

    @property
    def text(self) -> str:
        return join_words([word.text for word in self.words])

    def as_said(self) -> "Clause":
        """In the speaker's own words, and so no order."""
        head = skip_fillers([word.bare for word in self.words])
        wording = _tidy(self.words[head:] or self.words)
        # Alone, the end of "I slipped and cut the wire" would read as an order.
        tied = self.dependent or (bool(self.command) and not self.subject and self.joiner is not None)
        return replace(self, wording=wording, command="", past=False, dependent=tied)


def whole_clause(sentence: Sequence[Word]) -> Clause:
    """A sentence left as it is, for languages whose grammar we do not know."""
    return Clause(tuple(sentence), join_words([word.text for word in sentence]))


def split_clauses(sentence: Sequence[Word]) -> list[Clause]:
    sentence = [word for word in sentence if word.text.strip(".,…-–—") and word.bare not in _HESITATIONS]
    words = [word.bare for word in sentence]
    if not words:
        return []
    if sentence[-1].text.endswith("?") and words[-1] not in _TAGS and not find_opening(words, 0):
        return [Clause(tuple(sentence), _tidy(sentence), question=True)]
    whole = whole_clause(sentence).as_said()
    return [whole] if threatens(whole.wording) else _cut(sentence, find_cuts(sentence))


def _cut(sentence: Sequence[Word], cuts: Sequence[Cut]) -> list[Clause]:
    words = [word.bare for word in sentence]
    clauses: list[Clause] = []
    first = 0  # where the clause in hand began, its setting included
    for cut, following in zip(cuts, [*cuts[1:], None], strict=True):
        end = following.at if following else len(words)
        head = min(skip_fillers(words, first), end - 1)
        if cut.opening is None and following and following.opening and _sets_scene(sentence[:end], head):
            continue
        joiner = " ".join(words[first:head]) if clauses else None
        clause = Clause(tuple(sentence[first:end]), _tidy(sentence[head:end]), joiner=joiner)
        if cut.opening:
            setting, command = sentence[head : cut.at], _command(sentence[:end], cut.opening)
            lead = set(words[first : cut.opening.verb])
            clause = replace(
                clause,
                wording=clause.wording if _stays(setting, cut.opening, clauses) else _order(setting, command),
                command=command,
                subject=cut.opening.subject,
                dependent="instead" in lead or (not setting and _still_governs(clauses, joiner)),
                past=cut.opening.past
                and not {"i've", "we've", "have"} & set(words[cut.at : cut.opening.verb]),
            )
            if _is_shown(clause, clauses, words[max(0, first - 4) : end], words[end:]):
                clause = replace(clause.as_said(), withdrawn=True, dependent=joiner is not None)
            elif cut.opening.past and is_anecdote(" ".join(words[max(0, first - 12) : end])):
                clause = clause.as_said()
        clauses.append(clause)
        first = end
    return clauses


def _order(setting: Sequence[Word], command: str) -> str:
    return f"{_tidy(setting)}, {command}" if setting else command


def _stays(setting: Sequence[Word], opening: Opening, earlier: Sequence[Clause]) -> bool:
    """Whether its "you" is needed: "if you force it, you'll bend it", "…, but you must wear gloves"."""
    conditional = bool(setting) and setting[0].bare in ("if", "unless")
    foretells = conditional and opening.subject == "you" and not opening.prefix
    return foretells or bool(earlier and earlier[-1].withdrawn)


def _is_shown(clause: Clause, earlier: Sequence[Clause], said: Sequence[str], rest: Sequence[str]) -> bool:
    """Whether the presenter does it only for show, or goes on doing so."""
    if clause.subject:
        return clause.subject != "you" and is_for_show(said, rest)
    return clause.joiner == "and" and earlier[-1].withdrawn


def _sets_scene(sentence: Sequence[Word], head: int) -> bool:
    """Whether the words from `head` on say when or where the next action is done."""
    first, length = sentence[head], len(sentence) - head
    return (
        first.bare in CONDITIONS
        or opens_condition(_tidy(sentence[head:]))
        or (first.bare in SETTINGS and length <= MAX_SETTING_WORDS)
        or (length <= 2 and head > 0 and first.text.istitle())  # "File, Save As"
    )


def _still_governs(clauses: Sequence[Clause], joiner: str | None) -> bool:
    """Whether an "if" earlier in the sentence may reach this far."""
    if not clauses or {"now", "next", "okay"} & set((joiner or "").split()):
        return False
    before = clauses[-1]
    if any(word.bare in ("if", "unless") for word in before.words) or opens_condition(before.wording):
        return True
    return before.dependent and bool(joiner or before.text.endswith(","))


def _command(sentence: Sequence[Word], opening: Opening) -> str:
    texts = [word.text for word in sentence]
    names_a_button = (
        opening.verb and texts[opening.verb].istitle() and sentence[opening.verb].bare == opening.base
    )
    if opening.base and not names_a_button:
        texts[opening.verb] = opening.base + ("," if texts[opening.verb].endswith(",") else "")
    texts = ["the" if text in ("my", "our") else text for text in texts[opening.start :]]
    return _joined([opening.prefix, *texts] if opening.prefix else texts)


def _tidy(words: Sequence[Word]) -> str:
    return _joined([word.text for word in words])


def _hangs(before: str, last: str) -> bool:
    completes = lowered(before) in english.NEEDS_COMPLEMENT
    return english.bare(last) in (("and", "but") if completes else ("and", "but", "so", "okay", "alright"))


def _joined(texts: list[str]) -> str:
    """Words as the middle of a sentence: no capital on a small word, nothing left hanging at the end."""
    while len(texts) > 1 and _hangs(*texts[-2:]):
        texts = texts[:-1]
    if texts and english.bare(texts[0]) in english.FUNCTION_WORDS and not re.match(r"I\b", texts[0]):
        texts = [texts[0].lower(), *texts[1:]]
    return join_words(texts).rstrip(".,;:!…")
