"""What can be wrong with one sentence, given the lines that it cites."""

from collections.abc import Iterator, Sequence
from enum import Enum

from prism_video.evidence.changes import (
    changes_direction,
    changes_frequency,
    changes_obligation,
    moves_amount,
)
from prism_video.evidence.lines import Line
from prism_video.evidence.prohibitions import forbidden, is_prohibition, without_purposes
from prism_video.text.english import word_set
from prism_video.text.facts import (
    NEGATED_AGAIN,
    affirmed,
    amounts,
    content,
    negation_count,
    negations,
    terms,
    units,
)
from prism_video.text.stems import tokens

_CONDITIONS = word_set("if unless only except until")
_CONDITIONAL = _CONDITIONS | word_set(
    "when whenever once should for case optional optionally can may or till"
)


class Fault(Enum):
    """The values are what a writer is told."""

    NO_CITATION = "it cites no line"
    SEEN_AMOUNT = "it gives a number that rests on a picture alone"
    CHANGED_AMOUNT = "a number, sign, unit or bound is not as in its lines"
    MOVED_AMOUNT = "an amount goes with something else in its lines"
    CHANGED_FREQUENCY = "the word before an amount (every, for, after, by) is not as in its lines"
    CHANGED_NEGATION = 'it adds, loses or moves a "not"; forbid just what its lines forbid, with a negative'
    CHANGED_OBLIGATION = "what is optional or required is not as in its lines"
    CHANGED_DIRECTION = "it has the opposite of a word in its lines"
    CHANGED_ORDER = "its lines tell the actions in another order"
    DROPPED_AMOUNT = "its lines give a number that is left out"
    DROPPED_NEGATION = 'its lines have a "not" that is left out'
    DROPPED_LIMIT = "its lines have a condition, or forbid a thing, that is left out"
    NEW_REASON = 'it gives a reason with a "not" that its lines lack'
    LOST_WARNING = "a warning is in no step"
    LOST_AMOUNT = "an amount is in no step"

    def is_excused(self, reviewed: bool) -> bool:
        """Words alone cannot tell whether an omission matters, so a review decides."""
        omission = self in (Fault.DROPPED_AMOUNT, Fault.DROPPED_NEGATION)
        return self in (Fault.DROPPED_LIMIT, Fault.NEW_REASON) or (omission and reviewed)


def faults_of(text: str, lines: Sequence[Line], told: str) -> Iterator[Fault]:
    """The gravest first. `told` is all that the guide says of these lines, as one may make two sentences."""
    said = " ; ".join(line.meant for line in lines if line.meant)
    if not said:
        yield from [Fault.NO_CITATION] if not lines else [Fault.SEEN_AMOUNT] * bool(amounts(text))
        return
    warnings = [line.meant for line in lines if is_prohibition(line.meant, line.surely_warns)]
    findings = {
        Fault.CHANGED_AMOUNT: not gives_amounts(said, text)
        or (units(text) - units(said) and units(said) - units(told)),
        Fault.MOVED_AMOUNT: moves_amount(said, text),
        Fault.CHANGED_FREQUENCY: changes_frequency(said, text),
        Fault.CHANGED_NEGATION: reverses(said, text) or any(_unsaid(one, told) for one in warnings),
        Fault.CHANGED_OBLIGATION: changes_obligation(said, text, told),
        Fault.CHANGED_DIRECTION: changes_direction(said, text, told),
        Fault.DROPPED_AMOUNT: not gives_amounts(told, said),
        Fault.DROPPED_NEGATION: negation_count(told) < max(negation_count(line.meant) for line in lines),
        Fault.DROPPED_LIMIT: any(forbidden(one) - content(terms(told)) for one in warnings)
        or (_CONDITIONS.intersection(tokens(said)) and _CONDITIONAL.isdisjoint(tokens(told))),
        Fault.NEW_REASON: negation_count(text) and not negation_count(said),
    }
    yield from (fault for fault, found in findings.items() if found)


def gives_amounts(said: str, text: str) -> bool:
    """Whether each amount of the text is among those said."""
    return set(amounts(text)) <= set(amounts(said))


def reverses(said: str, text: str) -> bool:
    """Whether the text forbids what was asked for, or asks for what was forbidden."""
    order = without_purposes(text)
    if not negation_count(said):
        return bool(negation_count(order))
    scopes, allowed = negations(said), affirmed(terms(said))
    negated = frozenset().union(*scopes)
    shared = negated & content(terms(text))
    mixed = any(  # "Don't wet the pin", from "Don't bend the pin. Don't wet the board."
        sum(bool(scope & other) and not scope & negated <= other for other in scopes) > 1
        and not any(scope & negated <= other or other & shared <= scope for other in scopes if other & shared)
        for scope in negations(order)
    )
    return mixed or bool(forbidden(order) & allowed - negated or forbidden(said) & affirmed(terms(order)))


def _unsaid(warning: str, told: str) -> bool:
    """Whether a prohibition has lost its negation, or one of a double."""
    doubled = any(NEGATED_AGAIN in scope for scope in negations(warning))
    kept = set().union(*negations(told)) & content(terms(warning))
    return not negation_count(told) or (doubled and negation_count(told) == 1 and len(kept) > 1)
