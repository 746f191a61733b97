"""What a spoken remark does to those just before it: it may need them, limit them or take them back."""

from dataclasses import replace

from prism_video.evidence.remarks import Remark
from prism_video.narration.relevance import DESCRIBES, DOUBTFUL, OFF_TOPIC, PLAIN
from prism_video.text.amounts import has_amount
from prism_video.text.cautions import points_back, rejects
from prism_video.text.chatter import SIGN_OFFS
from prism_video.text.english import PARTICLES, bare, command_verb
from prism_video.text.facts import negations
from prism_video.text.stance import (
    asks_condition,
    continues,
    is_limited,
    opens_condition,
    restates,
    takes_back,
)

MAX_PARTS = 3  # clauses of the sentence before that a remark can bring back


def tie(remark: Remark, earlier: list[Remark]) -> Remark:
    """The remark in its context. The earlier ones that it bears on are changed in place."""
    before = earlier[-1]
    if before.label.kept and not remark.command and restates(before.wording, remark.wording):
        earlier[-1] = replace(before, withdrawn=True)
        return replace(remark.relabelled(kept=True, reason="", score=DOUBTFUL), dependent=True)
    if (before.label.kept and _qualifies(remark)) or _answers(remark, before):
        remark = replace(_kept(remark), dependent=True)
    if not remark.label.kept:
        return remark
    if remark.joiner == "and" and remark.role == "action" and before.label.reason == "chatter: plug":
        return remark.dropped(before.label.reason)  # "visit my site and download the plans"
    if is_ambiguous(remark, before):
        remark = remark.relabelled(score=min(remark.label.score, DOUBTFUL))
    if withdraws := _withdraws(remark):
        earlier[-1] = replace(before, withdrawn=True)
    refers = withdraws or (remark.role == "caution" and points_back(remark.wording))
    if refers or remark.dependent or _needs(remark, before):
        if refers or not before.label.kept:
            _keep_sentence(earlier)  # "Some people use butter. Don't do that."
        return replace(remark, dependent=True)
    if remark.role == "action" and remark.joiner is not None and _opens_instruction(before):
        earlier[-1] = replace(_kept(before), role="action")
    return remark


def is_ambiguous(remark: Remark, before: Remark) -> bool:
    """Whether an unpunctuated "if" stands between the two, and could govern either."""
    return remark.joiner == "" and " if " in before.wording and "," not in before.label.text


def _opens_instruction(remark: Remark) -> bool:
    """Half of an instruction is not talk: "Go to the site and download it", "Lid off, and pour"."""
    if remark.label.reason == OFF_TOPIC:
        return bool(remark.command)
    words = remark.wording.split()
    return remark.label.reason == DESCRIBES and 1 < len(words) <= 4 and words[-1] in PARTICLES


def _qualifies(remark: Remark) -> bool:
    """Whether to drop it, or to part it from the remark before, would change what that one asks."""
    same_sentence = remark.joiner is not None and remark.label.reason == DESCRIBES
    limits = same_sentence and (is_limited(remark.wording) or any(negations(remark.wording)))
    return limits or remark.dependent or continues(remark.wording)


def _answers(remark: Remark, before: Remark) -> bool:
    """Whether it is the second half of "Still loose? Add a shim"."""
    follows_on = continues(remark.wording) or remark.label.text.startswith("Then ")
    return asks_condition(before.wording) and (follows_on or (bool(remark.command) and not remark.moves_on))


def _withdraws(remark: Remark) -> bool:
    """Whether it takes back the remark before, as "Sorry, 16" does and "Add 18, sorry, 16" does not."""
    opening = " ".join(remark.label.text.split()[:5])
    corrects = takes_back(opening) and not (remark.firm and remark.wording == remark.command)
    return corrects or (rejects(remark.wording) and not is_limited(remark.wording))


def _needs(remark: Remark, before: Remark) -> bool:
    """Whether it would mislead in a step without the remark before."""
    if remark.joiner is not None and remark.wording.startswith("never ") and not command_verb(remark.wording):
        return True  # "Stand to the left, never behind it."
    if not before.label.kept:
        # "The stripe is negative, and it must face left": the end of a sentence leans on its start.
        leans = remark.role == "caution" or bare(remark.wording.partition(" ")[0]) in ("it", "they")
        return leans and remark.joiner is not None and before.label.reason in (DESCRIBES, OFF_TOPIC)
    if takes_back(before.label.text) and before.dependent and not has_amount(before.label.text):
        return True  # "Wait, no. Turn it left."
    if remark.joiner is None:
        return remark.role == "action" and _leaves_open(before) and not remark.moves_on
    linked = bool(remark.joiner) or before.label.text.endswith(",")
    return before.withdrawn or (before.dependent and bool(before.command) and linked and not remark.moves_on)


def _leaves_open(remark: Remark) -> bool:
    """Whether a condition has yet to say what to do: "If it sparks, stop. Call an electrician." """
    if not (remark.label.kept and opens_condition(remark.wording)):
        return False
    return not remark.command or remark.role == "caution" or remark.command.split()[0] == "stop"


def _keep_sentence(earlier: list[Remark]) -> None:
    for index in reversed(range(len(earlier))[-MAX_PARTS:]):
        part = earlier[index]
        earlier[index] = replace(_kept(part), dependent=part.dependent or part.joiner is not None)
        if part.joiner is None:
            break


def _kept(remark: Remark) -> Remark:
    if remark.label.kept or remark.label.reason.endswith(SIGN_OFFS):
        return remark
    return remark.relabelled(kept=True, reason="", score=PLAIN)
