"""Join what is done on screen to the words that tell it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz

from prism_video.evidence.lines import Reason
from prism_video.evidence.remarks import Deed, Remark
from prism_video.guide import Style
from prism_video.tags import Role
from prism_video.text.english import bare, word_set
from prism_video.text.facts import amounts, negation_count
from prism_video.text.secrets import HIDDEN
from prism_video.text.sentences import letters
from prism_video.text.stems import content_stems
from prism_video.text.titles import is_limited

EARLIEST, LATEST = 2.0, 10.0  # seconds by which an action may come before its words, and after them
NEAR = 3.0  # the same for words that do not name it
SOUNDS_ALIKE, SPELLED_OUT = 72, 85  # of 100
ANNOUNCING_WORDS = 8
REMEMBERED = 12  # ways of joining them, at a time

# How a command's signs are spoken, and the words with which any use of a computer is told.
_SIGNS = word_set("space minus dash hyphen dollar slash dot capital capitals underscore")
_CLICKING = content_stems("click tap button icon")
_OPERATING = _CLICKING | content_stems(
    "press hit select choose pick go open type enter return run call change set key "
    "under up down menu option command prompt terminal word words okay yeah"
)


class _Mention(NamedTuple):
    likeness: float
    start: int
    end: int


def join_deeds(spoken: Sequence[Remark], deeds: Sequence[Deed]) -> list[Remark]:
    """Both in the order of the guide. Words that only point give way to the action, which cites them."""
    spoken = [remark.dropped(Reason.SHOWN) if _is_mumbled(remark, deeds) else remark for remark in spoken]
    # Where few actions have a name, the pointer was probably lost among things that move by themselves.
    unsure = 2 * sum(bool(deed.names) for deed in deeds) < len(deeds)
    deeds = [replace(deed, doubted=True) for deed in deeds] if unsure else deeds
    narrated = any(not remark.left_out for remark in spoken)
    owned: dict[Remark, list[Deed]] = defaultdict(list)
    runs: list[tuple[float, list[Remark]]] = []
    reached = 0.0
    for deed, owner in zip(deeds, _owners(deeds, spoken if narrated else []), strict=True):
        reached = max(reached, owner.start if owner else deed.start)
        if owner and not owner.left_out:
            owned[owner].append(deed)
        else:  # beside a narrator, an action with no name and no words would only confuse
            reason = (
                Reason.MISTAKE if owner else Reason.SCRAP if (narrated or unsure) and not deed.names else None
            )
            runs.append((reached, [deed.dropped(reason)]))
    runs[:0] = ((remark.start, _joined(remark, owned[remark])) for remark in spoken)
    ordered = [run for _, run in sorted(runs, key=lambda run: run[0])]
    for before, run in pairwise(run for run in ordered if not run[0].left_out):
        if _announces(before, run):
            before[0] = replace(before[0], new_step=max(before[0].new_step, run[0].new_step))
            run[0] = replace(run[0], depends=True)
    return [one for run in ordered for one in run]


def _is_mumbled(remark: Remark, deeds: Sequence[Deed]) -> bool:
    """Whether it is an aside that only echoes the actions of its time: "where is it, ah, Options"."""
    if remark.left_out or remark.role is not Role.TIP or remark.warns or remark.secrets:
        return False
    near = [
        deed
        for deed in deeds
        if deed.names and remark.start - NEAR < deed.end and deed.start < remark.end + NEAR
    ]
    return bool(near) and _only_points(remark, near)


def _announces(before: Sequence[Remark], run: Sequence[Remark]) -> bool:
    """Whether a short order says what the actions after it are for: "Now lock the file." """
    order = before[0]
    is_bare = len(before) == 1 and not isinstance(order, Deed) and order.commands and not order.depends
    follows = min(one.start for one in run) - order.end < NEAR and any(isinstance(one, Deed) for one in run)
    operates = not content_stems(order.wording).isdisjoint(_OPERATING)
    return is_bare and follows and not operates and len(order.wording.split()) <= ANNOUNCING_WORDS


def _owners(deeds: Sequence[Deed], spoken: Sequence[Remark]) -> list[Remark | None]:
    """For each action the words that tell it, if any do. Both keep their order."""
    best: dict[int, tuple[float, tuple[Remark | None, ...]]] = {-1: (0.0, ())}  # by the last remark used
    for deed in deeds:
        options = {last: (score, (*path, None)) for last, (score, path) in best.items()}
        for at, remark in enumerate(spoken):
            if (claim := _claim(remark, deed)) > 0 and (fitting := [last for last in best if last <= at]):
                score, path = max((best[last] for last in fitting), key=lambda option: option[0])
                if at not in options or score + claim > options[at][0]:
                    options[at] = score + claim, (*path, remark)
        best = {last: options[last] for last in sorted(options)[-REMEMBERED:]}
    return list(max(best.values(), key=lambda option: option[0])[1])


def _claim(remark: Remark, deed: Deed) -> float:
    if not remark.start - EARLIEST <= deed.end <= remark.end + LATEST:
        return 0
    apart = max(0.0, deed.end - remark.end, 3 * (remark.start - deed.end))
    if remark.left_out:  # the screen shows better than words whether a named action is undone
        return NEAR - apart if remark.left_out is Reason.MISTAKE and not deed.names else 0
    named = sum((found.likeness / 100) ** 3 for name in deed.names if (found := _mention(name, remark.meant)))
    told = remark.role is Role.ACTION and (deed.end >= remark.start or not deed.names)
    return NEAR * (told + named) - apart / (2 if named else 1)


def _joined(remark: Remark, deeds: Sequence[Deed]) -> list[Remark]:
    if not deeds:
        return [remark]
    first, *others = (replace(deed, depends=True, doubted=False) for deed in deeds)
    if remark.role is Role.ACTION and _only_points(remark, deeds):
        lead = replace(first, depends=remark.depends, new_step=max(remark.new_step, first.new_step))
        return [lead, replace(remark, wording="", depends=True), *others]
    rest = []
    for deed in (first, *others):
        spelled = _spelled(remark, deed)
        remark = spelled or remark
        rest.append(replace(deed, wording="") if spelled or (remark.commands and not deed.names) else deed)
    opens = max(remark.new_step, first.new_step) if first.names else remark.new_step
    return [replace(remark, new_step=opens), *rest]


def _only_points(remark: Remark, deeds: Sequence[Deed]) -> bool:
    """Whether the words say nothing that the actions do not: "click here", "go to File, then Save"."""
    rest, told = remark.wording, " ".join(deed.wording for deed in deeds)
    for name in (name for deed in deeds for name in deed.names):
        if found := _mention(name, rest):
            rest = rest[: found.start] + rest[found.end :]
    plain = not is_limited(remark.meant) and set(amounts(remark.meant)) <= set(amounts(told))
    known = _OPERATING | content_stems(told) if any(deed.names for deed in deeds) else _CLICKING
    return plain and content_stems(rest) <= known


def _spelled(remark: Remark, deed: Deed) -> Remark | None:
    """With a command as the screen shows it, in the place of the words that spell it out."""
    found = _mention(deed.typed[0], remark.wording) if len(deed.typed) == 1 and not remark.styles else None
    if not found or found.likeness < SPELLED_OUT or remark.role is not Role.ACTION:
        return None
    (_, start, end), (typed,), text = found, deed.typed, remark.wording
    if negation_count(text[start:end]) or not set(amounts(text[start:end])) <= set(amounts(typed)):
        return None
    styles = (Style(kind="code", start=start, end=start + len(typed)),)
    return replace(remark, wording=text[:start] + typed + text[end:], styles=styles, title=deed.title)


def _mention(name: str, text: str) -> _Mention | None:
    """Where words say a label or a command, however they were heard: "what is space l s"."""
    wanted, words = letters(name), list(re.finditer(r"[\w$-]+(?:['’./][\w-]+)*", text))
    sounded = ["" if bare(word[0]) in _SIGNS else letters(word[0]) for word in words]
    spans = [
        _Mention(
            fuzz.ratio(wanted, "".join(sounded[first : last + 1])), words[first].start(), words[last].end()
        )
        for first in range(len(words))
        for last in range(first, min(len(words), first + 4 * len(name.split()) + 4))
        if sounded[first] and sounded[last]
    ]
    best = max(spans, key=lambda span: span.likeness, default=None)
    least = SOUNDS_ALIKE if len(wanted) > 3 else 100
    return best if best and best.likeness >= least and HIDDEN not in name else None
