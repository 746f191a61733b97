"""A spoken sentence as clauses, one action each, worded as commands.

Rewording only drops lead-ins and puts the verb in its base form, so quantities and negations survive.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from prism_video.text import english
from prism_video.text.boundaries import CONDITIONS, SETTINGS, Cut, find_cuts
from prism_video.text.cautions import threatens, warns
from prism_video.text.chatter import chatter_kind, is_anecdote
from prism_video.text.english import plain, word_set
from prism_video.text.facts import negations
from prism_video.text.openings import Opening, find_opening, skip_fillers
from prism_video.text.sentences import Word, join_words
from prism_video.text.stance import announces_mistake, is_for_show, opens_condition, puts_right

MAX_SETTING_WORDS = 16
PAST_SHARE = 0.3  # of all commands, for a procedure to count as told in the past
MISTAKE_SENTENCES = 4  # the most that a mistake shown on purpose is taken to last

_INTENDS = word_set("going gonna let's")
_BEGINS = word_set("first start begin now")
_FORETELLS = re.compile(
    r"\byou(?:'ll| will|'re go\w+(?: to)?| are going to) (?!(?:\w+ )?(?:to|want|wanna|need) )"
)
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
        shares_subject = bool(self.command) and not self.subject and self.joiner is not None
        return replace(
            self, wording=wording, command="", past=False, dependent=self.dependent or shares_subject
        )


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
        clause, opening = (
            Clause(tuple(sentence[first:end]), _tidy(sentence[head:end]), joiner=joiner),
            cut.opening,
        )
        if opening:
            setting, command = sentence[head : cut.at], _command(sentence[:end], opening)
            # "If you force it, you'll bend it" stays as it was said.
            foretells = words[head] in ("if", "unless") and opening.subject == "you" and not opening.prefix
            wording = f"{_tidy(setting)}, {command}" if setting else command
            tied = "instead" in words[first : opening.verb] or (
                not setting and _still_governs(clauses, joiner)
            )
            clause = replace(
                clause,
                wording=clause.wording if foretells else wording,
                command=command,
                subject=opening.subject,
                dependent=tied,
                past=opening.past and not {"i've", "we've", "have"} & set(words[cut.at : opening.verb]),
            )
            shown = opening.subject in ("i", "we") and is_for_show(
                words[max(0, first - 4) : end], words[end:]
            )
            if shown or (not opening.subject and joiner == "and" and clauses[-1].withdrawn):
                clause = replace(clause.as_said(), withdrawn=True, dependent=joiner is not None)
            elif opening.past and is_anecdote(" ".join(words[max(0, first - 12) : end])):
                clause = clause.as_said()
        clauses.append(clause)
        first = end
    return clauses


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


def settle(clauses: Sequence[Clause]) -> list[Clause]:
    """Undo the orders that only the rest of the narration shows to be none."""
    return _without_mistakes(_without_outcomes(_without_announcement(_without_stories(clauses))))


def _without_stories(clauses: Sequence[Clause]) -> list[Clause]:
    """Amid commands in the present, a clause in the past is a story."""
    past, commands = sum(clause.past for clause in clauses), sum(bool(clause.command) for clause in clauses)
    told_in_past = past >= PAST_SHARE * commands
    return [clause.as_said() if clause.past and not told_in_past else clause for clause in clauses]


def _without_announcement(clauses: list[Clause]) -> list[Clause]:
    """ "We're going to replace the socket" names the task if it follows a greeting, or "first" follows it."""
    orders = [index for index, clause in enumerate(clauses) if clause.command]
    if len(orders) < 2:
        return clauses
    at, said = orders[0], {word.bare for word in clauses[orders[0]].words}
    greeted = at > 0 and chatter_kind(clauses[at - 1].text) == "greeting"
    precedes_first = "first" in [word.bare for word in clauses[orders[1]].words[:3]]
    if said & _INTENDS and not said & _BEGINS and (greeted or precedes_first):
        clauses[at] = clauses[at].as_said()
    return clauses


def _without_outcomes(clauses: list[Clause]) -> list[Clause]:
    """After a warning, "you'll hit the pipe" says what would happen."""
    for index, (before, clause) in enumerate(pairwise(clauses), start=1):
        foretells = clause.subject == "you" and _FORETELLS.search(plain(clause.text))
        if foretells and (warns(before.text) or negations(before.text)):
            clauses[index] = replace(clause.as_said(), dependent=True)
    return clauses


def _without_mistakes(clauses: Sequence[Clause]) -> list[Clause]:
    """After "here's what not to do": the next sentence, and then all that the presenter does alone."""
    settled: list[Clause] = []
    left = 0  # sentences that may still belong to the mistake
    for clause in clauses:
        left -= clause.joiner is None
        orders = clause.joiner is None and clause.command and clause.subject not in ("i", "we")
        if puts_right(clause.text) or (orders and left < MISTAKE_SENTENCES - 1):
            left = -1
        if announces_mistake(clause.text):
            left = MISTAKE_SENTENCES
            clause = clause.as_said()
        elif settled and left >= 0 and (clause.command or left >= MISTAKE_SENTENCES - 1):
            clause = replace(clause.as_said(), withdrawn=True, dependent=True)
        settled.append(clause)
    return settled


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
    completes = plain(before) in english.NEEDS_COMPLEMENT
    return english.bare(last) in (("and", "but") if completes else ("and", "but", "so", "okay", "alright"))


def _joined(texts: list[str]) -> str:
    """Words as the middle of a sentence: no capital on a small word, nothing left hanging at the end."""
    while len(texts) > 1 and _hangs(*texts[-2:]):
        texts = texts[:-1]
    if texts and english.bare(texts[0]) in english.FUNCTION_WORDS and not re.match(r"I\b", texts[0]):
        texts = [texts[0].lower(), *texts[1:]]
    return join_words(texts).rstrip(".,;:!…")
