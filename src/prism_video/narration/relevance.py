"""Whether a spoken clause belongs in a guide, from its grammar and its lean towards instruction or talk."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from prism_video.evidence.remarks import Role
from prism_video.text import english
from prism_video.text.amounts import has_amount, has_measure
from prism_video.text.boundaries import RUN_ON_WORDS
from prism_video.text.cautions import warns
from prism_video.text.chatter import SIGN_OFFS, chatter_kind, is_anecdote
from prism_video.text.clauses import Clause
from prism_video.text.english import command_verb, word_set
from prism_video.text.facts import negations
from prism_video.text.stance import is_hearsay, is_limited, takes_back
from prism_video.text.stems import content_words

# How much nearer to the examples of instructions than to those of talk a clause must be.
AMID_LEAN = -0.22  # a command straight after a part of the procedure
COMMAND_LEAN = -0.12  # one worded as a command
QUALIFYING_LEAN = -0.05  # a fragment, a condition or an option, straight after a part of the procedure
LOOSE_LEAN = 0.0  # a command on a verb that says little, or a statement that names an action or an amount
FOLLOWING_LEAN = 0.1  # another statement, straight after a part of the procedure
STATEMENT_LEAN = 0.2  # or on its own
PERSONAL_LEAN = 0.1  # and this much more for one about the speaker
FOREIGN_LEAN = -0.03  # a sentence whose grammar we cannot read
# The same for the examples of hazards, to keep a remark that would be dropped.
HAZARD_LEAN = 0.07
BINDING_LEAN = -0.02  # one that negates, limits, requires or foretells
FIRM = 0.95  # the strength of a plain command on a specific verb
PLAIN = 0.6  # of a statement that is kept for what stands beside it
DOUBTFUL = 0.45  # of a clause that a reader must check
CHATTER_WORDS = 40  # a longer run may hold an instruction beside its stock phrase
OFF_TOPIC = "chatter: off the topic"
DESCRIBES = "describes or comments, and asks for no action"
HEARSAY = "what others do, or what might have been done"

_NEEDS = re.compile(
    r"\b(?:(?:you|we|i)(?:'ll| will|'re going to| are going to)? (?:also |just |only )?need"
    r"|(?:i|we)(?:'m|'re| am| are) using|i like to (?:do|have)|ingredients (?:are|include))\b"
)
_PROTECTION = re.compile(
    r"\b(?:goggles|gloves|respirator|helmet|hard hat|(?:dust|face) (?:mask|shield)|safety \w+"
    r"|(?:eye|ear|hearing) (?:protection|plugs|defenders|muffs))\b"
)
_PLACES = re.compile(
    r"\b(?:(?:goes|go|going|went) (?:right |straight |back )?(?:in|into|on|onto)|in (?:goes|go|with))\b"
    r"|\b(?:followed by|comes? (?:off|out))\b|^(?:back |straight )?(?:into|onto) "
)
_MATTERS = word_set(
    "if when once until not no don't doesn't shouldn't should must instead works okay fine optional"
)
_SPEAKER = word_set("i i'm i've i'd i'll my me")
_PRESENTER = _SPEAKER | word_set("we we're we've we'll our today")
_RESTRICTS = re.compile(r"\b(?:only (?:works|fits|applies|for|if|when)|unless|except)\b")
_BINDS = re.compile(r"\b(?:must|ha(?:s|ve) to|needs?|means?|than|can|will|but|because)\b")
_CLAUSE_WORDS = (english.SUBJECTS - {"it"}) | english.AUXILIARIES
_BEFORE_PASSIVE = word_set("is are be then get gets being")


class Verdict(NamedTuple):
    role: Role
    strength: float
    reason: str = ""  # why it is dropped


def _drop(reason: str) -> Verdict:
    return Verdict("detail", 0.0, reason)


def judge(clause: Clause, lean: float, follows: bool) -> Verdict:
    """`follows` says that the clause just before was kept."""
    chatter = chatter_kind(clause.text) if len(clause.words) <= CHATTER_WORDS else None
    if takes_back(clause.text) and (follows or clause.command or has_amount(clause.text)):
        return Verdict("action" if clause.command else "detail", DOUBTFUL)
    if clause.withdrawn and (clause.dependent or lean > LOOSE_LEAN):
        return Verdict("detail", PLAIN)
    if clause.question:
        return _drop("a question")
    if warns(clause.wording) and not (chatter in SIGN_OFFS and lean < FOLLOWING_LEAN):
        return Verdict("caution", FIRM)
    instructs_too = chatter not in SIGN_OFFS and clause.command and lean > FOLLOWING_LEAN
    if chatter and not instructs_too:
        return _drop(f"chatter: {chatter}")
    return (_judge_command if clause.command else _judge_statement)(clause, lean, follows)


def tells_of_hazard(clause: Clause, verdict: Verdict, hazard: float) -> bool:
    """Whether a remark that was dropped as mere comment states a danger, a check or a limit after all."""
    text, words = clause.text.lower(), [word.bare for word in clause.words]
    general = (
        not set(words) & _PRESENTER
        and len(content_words(text)) > 1 + (clause.joiner is None)
        and len(words) <= RUN_ON_WORDS
    )
    if verdict.reason not in (DESCRIBES, HEARSAY) or not general:
        return False
    if _RESTRICTS.search(text):
        return hazard > COMMAND_LEAN
    binds = is_limited(text) or any(negations(text)) or _BINDS.search(text) or _PLACES.search(text)
    return hazard > (BINDING_LEAN if binds else HAZARD_LEAN)


def judge_foreign(clause: Clause, lean: float) -> Verdict:
    if warns(clause.text) and lean > COMMAND_LEAN:
        return Verdict("caution", 0.7)
    if lean > FOREIGN_LEAN or (lean > COMMAND_LEAN and re.search(r"\d", clause.text)):
        return Verdict("action", min(0.42 + lean, 0.85))
    return _drop(OFF_TOPIC)


def _judge_command(clause: Clause, lean: float, follows: bool) -> Verdict:
    verb, amount = command_verb(clause.command), has_amount(clause.text)
    rallies = not follows and "let's" in clause.text.lower() and len(content_words(clause.command)) < 2
    if rallies or (_names_the_task(clause) and not amount):
        return _drop("chatter: introduction")
    loose = not verb or verb in english.LIGHT_VERBS
    least = LOOSE_LEAN if loose else COMMAND_LEAN
    if follows and (verb or "forget" in clause.command):  # "give it a shake", between two actions
        least = AMID_LEAN
    elif clause.text.lower().startswith(("now", "next", "then")):  # the speaker marks it as a step
        least = COMMAND_LEAN
    if not amount and lean < least:
        return _drop(OFF_TOPIC)
    return Verdict("action", 0.8 if loose or clause.command.startswith("you ") else FIRM)


def _judge_statement(clause: Clause, lean: float, follows: bool) -> Verdict:
    text, words = clause.text.lower(), [word.bare for word in clause.words]
    amount = has_amount(text)
    runs_on = len(words) > RUN_ON_WORDS and amount  # an aside may have swallowed an instruction
    if is_anecdote(text) and not (runs_on or (amount and follows and "ago" in words)):
        return _drop("chatter: an anecdote")
    if is_hearsay(text) and not (amount or len(words) > RUN_ON_WORDS):
        return _drop(HEARSAY)
    if lean > LOOSE_LEAN and (_PLACES.search(text) or _tells_of_action(words)):
        return Verdict("action", 0.7)
    least = COMMAND_LEAN if follows else LOOSE_LEAN
    if amount and (lean > least or (follows and has_measure(text))):
        return Verdict("detail", 0.8)
    if _PROTECTION.search(text) or (_NEEDS.search(text) and lean > least):
        return Verdict("detail", 0.7)
    fragment = content_words(text) and not set(words) & _CLAUSE_WORDS
    limits = (is_limited(text) or any(negations(text))) and not set(words) & _SPEAKER
    # "and the onions", "if it sounds hollow, it is done", "that's for gas ovens only"
    qualifies = fragment or limits or _MATTERS & set(words)
    least = QUALIFYING_LEAN if qualifies else FOLLOWING_LEAN
    if set(words) & _SPEAKER and not set(words) & _MATTERS:
        least += PERSONAL_LEAN
    if lean > (least if follows else STATEMENT_LEAN):
        return Verdict("detail", PLAIN)
    return _drop(DESCRIBES)


def _names_the_task(clause: Clause) -> bool:
    """ "Let's make flatbread" announces a task; "make a well in the flour" is a step."""
    words = [english.bare(word) for word in clause.command.split()]
    announced = len(clause.words) > len(words) and clause.wording == clause.command
    return (
        announced
        and words[0] in ("make", "build")
        and "sure" not in words
        and not set(words) & english.PREPOSITIONS
    )


def _tells_of_action(words: Sequence[str]) -> bool:
    """Whether a statement reports a step: "the duct is clipped", "she tightens the nut"."""
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        base, form = english.action_verb(word) or (word, "past" if word.endswith("ed") else None)
        if form == "past":
            passive = before in _BEFORE_PASSIVE and words[0] not in english.SUBJECTS
            told = before in ("i", "we", "he", "she") and base != word and base not in english.LIGHT_VERBS
            if passive or told:
                return True
        elif form and after in english.DETERMINERS | english.PARTICLES and base not in english.LIGHT_VERBS:
            doer = {
                "ing": before in ("", "now", "and", "just", "then"),
                "third": before not in ("it", "this", "that", "which"),
                "base": base not in english.ALSO_THINGS
                and before not in english.FUNCTION_WORDS - {"and", "then", "this", "it"},
            }
            if doer[form]:
                return True
    return False
