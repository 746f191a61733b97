"""Join text on screen to the narration: as support, as an addition, or as steps of its own."""

from collections.abc import Sequence
from dataclasses import replace

from prism_video.evidence.lines import Reason
from prism_video.evidence.remarks import Remark
from prism_video.guide import WEAK_CONFIDENCE
from prism_video.screen.meaning import as_quotation
from prism_video.text.facts import (
    affirmed,
    amounts,
    content,
    has_measure,
    negation_count,
    negations,
    numbers,
    terms,
)
from prism_video.text.measures import amounts_differ

NEAR = 3.0  # seconds between words and the text that shows them
REPEATS = 0.6  # the share of an overlay's words that makes it a subtitle
TOGETHER = 0.6  # seconds; overlays that come up this close are one step
DISPUTED = 0.9 * WEAK_CONFIDENCE


def add_overlays(
    groups: Sequence[Sequence[Remark]], written: Sequence[Remark], spoken: Sequence[Remark]
) -> tuple[list[list[Remark]], list[Remark]]:
    """The steps' remarks in order of time, and the overlays as they now stand."""
    told = [list(group) for group in groups]
    own: list[list[Remark]] = []
    judged = list(written)
    narration = _words_of(spoken) if written else ""
    said_stems, said_numbers = content(terms(narration)), numbers(narration)
    for index, remark in enumerate(written):
        if remark.left_out:
            continue
        text = remark.meant
        stems = content(terms(text))
        nearby = [other for other in spoken if _apart(remark, [other]) < NEAR]
        group = _nearest(remark, told)
        closest = max(group, key=lambda other: len(stems & content(terms(other.meant))), default=None)
        in_group = len(stems & content(terms(_words_of(group)))) / max(len(stems), 1)
        heard = (
            len(stems & said_stems) >= REPEATS * len(stems)
            and numbers(text) <= said_numbers
            and (not remark.warns or _is_warned_of(text, spoken, nearby))
        )
        if closest and in_group and _disagree(text, closest.meant):
            judged[index] = replace(
                remark, quote=remark.quote.changed(score=DISPUTED), disputes=True, wording=as_quotation(text)
            )
            group.insert(group.index(closest) + 1, judged[index])
        elif closest and heard and _supports(text, closest.meant):
            judged[index] = replace(remark, wording="")
            group.insert(group.index(closest) + 1, judged[index])
        elif heard and (nearby or remark.warns):
            judged[index] = remark.dropped(Reason.REPEAT)
        elif group and (remark.warns or (has_measure(text) and in_group > 0)):
            judged[index] = replace(remark, wording=as_quotation(text))
            group.append(judged[index])
        elif nearby and not remark.warns:
            judged[index] = remark.dropped(Reason.NOTHING_NEW)
        elif own and remark.start - own[-1][0].start < TOGETHER:
            own[-1].append(remark)
        else:
            own.append([remark])
    return sorted(told + own, key=lambda group: group[0].start), judged


def _disagree(written: str, said: str) -> bool:
    """Whether they give different amounts, or the screen forbids just what the voice asks for."""
    forbidden = not negation_count(said) and any(
        scope and scope <= affirmed(terms(said)) for scope in negations(written)
    )
    return forbidden or amounts_differ(written, said)


def _is_warned_of(written: str, spoken: Sequence[Remark], nearby: Sequence[Remark]) -> bool:
    """Whether the narrator gives this warning too."""
    if not (scopes := negations(written)):
        return any(other.warns for other in nearby)
    forbidden = [scope for other in spoken if not other.left_out for scope in negations(other.meant)]
    return all(any(scope & other for other in forbidden) for scope in scopes)


def _supports(written: str, said: str) -> bool:
    stems = content(terms(written))
    return (
        len(written.split()) > 1
        and len(stems & content(terms(said))) >= REPEATS * len(stems)
        and set(amounts(written)) <= set(amounts(said))
        and negation_count(written) <= negation_count(said)
    )


def _words_of(remarks: Sequence[Remark]) -> str:
    return " ".join(remark.meant for remark in remarks)


def _nearest(remark: Remark, groups: Sequence[list[Remark]]) -> list[Remark]:
    """The group closest in time, or an empty one if none is near."""
    near = [group for group in groups if _apart(remark, group) < NEAR]
    return min(near, key=lambda group: _apart(remark, group), default=[])


def _apart(remark: Remark, run: Sequence[Remark]) -> float:
    """Seconds between a remark and a run of them; the more they overlap, the further below zero."""
    spoken = [other for other in run if other.quote.source == "speech"] or run
    return max(remark.start, spoken[0].start) - min(remark.end, spoken[-1].end)
