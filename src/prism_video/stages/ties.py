"""What a spoken remark does to those just before it: it may need them, limit them or take them back."""

import re
from dataclasses import replace

from prism_video.stages.remarks import Remark
from prism_video.stages.verdicts import DOUBTFUL, OFF_TOPIC, PLAIN
from prism_video.text.amounts import has_amount
from prism_video.text.cautions import points_back, rejects
from prism_video.text.english import command_verb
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

_STALLS = re.compile(r"stop(?: \w+){0,2}|(?:do not|don't) (?:panic|worry).*")


def tie(remark: Remark, earlier: list[Remark]) -> Remark:
    """The remark in its context. The earlier ones that it bears on are changed in place."""
    before = earlier[-1]
    if before.label.kept and _qualifies(remark):
        remark = replace(_kept(remark), dependent=True)
    if before.label.kept and not remark.command and restates(before.wording, remark.wording):
        earlier[-1] = replace(before, withdrawn=True)
        return replace(remark.relabelled(kept=True, reason="", score=DOUBTFUL), dependent=True)
    if not remark.label.kept:
        return remark
    if remark.joiner == "and" and remark.role == "action" and before.label.reason == "chatter: plug":
        return remark.dropped(before.label.reason)  # "visit my site and download the plans"
    if is_ambiguous(remark, before):
        remark = remark.relabelled(score=min(remark.label.score, DOUBTFUL))
    if _withdraws(remark):
        earlier[-1] = replace(before, withdrawn=True)
    if _withdraws(remark) or (remark.role == "caution" and points_back(remark.wording)):
        _keep_sentence(earlier)  # "Some people use butter. Don't do that."
    elif remark.dependent or _needs(remark, before):
        earlier[-1] = _kept(before)
    else:
        if remark.firm and remark.joiner is not None and _is_half_an_order(before):
            earlier[-1] = replace(_kept(before), role="action")
        return remark
    return replace(remark, dependent=True)


def is_ambiguous(remark: Remark, before: Remark) -> bool:
    """Whether an unpunctuated "if" stands between the two, and could govern either."""
    return remark.joiner == "" and " if " in before.wording and "," not in before.label.text


def _qualifies(remark: Remark) -> bool:
    """Whether to drop it, or to part it from the remark before, would change what that one asks."""
    objects = remark.joiner == "but" and not remark.command and remark.label.reason.startswith("describes")
    return (
        remark.dependent
        or continues(remark.wording)
        or (objects and (is_limited(remark.wording) or bool(negations(remark.wording))))
    )


def _withdraws(remark: Remark) -> bool:
    """ "Don't do that" and "Sorry, 16" do; "Add 18, sorry, 16" corrects only itself."""
    opening = " ".join(remark.label.text.split()[:5])
    corrects = takes_back(opening) and not (remark.firm and remark.wording == remark.command)
    return corrects or (rejects(remark.wording) and not is_limited(remark.wording))


def _needs(remark: Remark, before: Remark) -> bool:
    if asks_condition(before.wording):
        return continues(remark.wording) or (bool(remark.command) and not remark.moves_on)
    if remark.joiner is not None and remark.wording.startswith("never ") and not command_verb(remark.wording):
        return True  # "Stand to the left, never behind it."
    if not before.label.kept:
        return False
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
    return not remark.command or bool(_STALLS.fullmatch(remark.command))


def _is_half_an_order(remark: Remark) -> bool:
    """ "Go to the site" in "Go to the site and download it"."""
    return bool(remark.command) and remark.label.reason == OFF_TOPIC


def _keep_sentence(earlier: list[Remark]) -> None:
    for index in reversed(range(len(earlier))[-MAX_PARTS:]):
        part = earlier[index]
        earlier[index] = replace(_kept(part), dependent=part.dependent or part.joiner is not None)
        if part.joiner is None:
            break


def _kept(remark: Remark) -> Remark:
    return remark if remark.label.kept else remark.relabelled(kept=True, reason="", score=PLAIN)
