"""Clauses that have the form of an order, until the rest of the narration shows that they are none.

Each goes back to the speaker's own words.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from prism_video.text.cautions import warns
from prism_video.text.chatter import chatter_kind
from prism_video.text.clauses import Clause
from prism_video.text.english import lowered
from prism_video.text.facts import negations
from prism_video.text.stance import announces_mistake, puts_right

PAST_SHARE = 0.3  # of all commands, for a procedure to count as told in the past
MISTAKE_SENTENCES = 4  # the most that a mistake shown on purpose is taken to last

_FORETELLS = re.compile(r"\byou(?:'ll| will|(?:'re| are) (?:going to|gonna)) (?!(?:\w+ )?(?:to|want|need) )")


def undo_false_orders(clauses: Sequence[Clause]) -> list[Clause]:
    settled = list(clauses)
    for undo in (_stories, _announcement, _outcomes, _temptations, _mistakes):
        undo(settled)
    return settled


def _stories(clauses: list[Clause]) -> None:
    """Amid commands in the present, a clause in the past is a story."""
    past, commands = sum(clause.past for clause in clauses), sum(bool(clause.command) for clause in clauses)
    if past < PAST_SHARE * commands:
        clauses[:] = [clause.as_said() if clause.past else clause for clause in clauses]


def _announcement(clauses: list[Clause]) -> None:
    """After a greeting, or before "first", "we're going to replace the socket" only names the task."""
    orders = [at for at, clause in enumerate(clauses) if clause.command]
    if len(orders) < 2:
        return
    at, said = orders[0], {word.bare for word in clauses[orders[0]].words}
    intends = said & {"going", "gonna", "let's"} and not said & {"first", "start", "begin", "now"}
    greeted = at > 0 and chatter_kind(clauses[at - 1].text) == "greeting"
    precedes_first = any(word.bare == "first" for word in clauses[orders[1]].words[:3])
    if intends and (greeted or precedes_first):
        clauses[at] = clauses[at].as_said()


def _outcomes(clauses: list[Clause]) -> None:
    """After a warning, "you'll hit the pipe" says what would happen."""
    for at, (before, clause) in enumerate(pairwise(clauses), start=1):
        foretells = clause.subject == "you" and _FORETELLS.search(lowered(clause.text))
        if foretells and (warns(before.text) or negations(before.text)):
            clauses[at] = replace(clause.as_said(), dependent=True)


def _temptations(clauses: list[Clause]) -> None:
    """The first of "You'll want to add flour. It spoils it. Wet your hands instead"."""
    for end, clause in enumerate(clauses):
        if clause.subject or clause.wording != clause.command or not clause.wording.endswith(" instead"):
            continue
        orders = [at for at in range(max(0, end - 2), end) if clauses[at].command]
        if orders and clauses[start := orders[-1]].subject:
            clauses[start] = replace(clauses[start].as_said(), withdrawn=True)
            for at in range(start + 1, end + 1):
                clauses[at] = replace(clauses[at], dependent=True)


def _mistakes(clauses: list[Clause]) -> None:
    """After "here's what not to do": the next sentence, and then all that the presenter does alone."""
    since = MISTAKE_SENTENCES + 1  # sentences since a mistake was announced
    for at, clause in enumerate(clauses):
        opens = clause.joiner is None
        since += opens
        orders = opens and clause.command and clause.subject not in ("i", "we")
        if announces_mistake(clause.text):
            since, clauses[at] = 0, clause.as_said()
        elif puts_right(clause.text) or (orders and since > 1):
            since = MISTAKE_SENTENCES + 1
        elif since <= (MISTAKE_SENTENCES if clause.command else 1):
            clauses[at] = replace(clause.as_said(), withdrawn=True, dependent=True)
