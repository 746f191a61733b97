"""Join text on screen to the narration: as support, as an addition, or as steps of its own."""

from collections.abc import Sequence
from dataclasses import replace

from prism_video.evidence.remarks import Remark
from prism_video.screen import Overlay, as_quotation
from prism_video.text.amounts import has_measure
from prism_video.text.chatter import chatter_kind
from prism_video.text.facts import content, numbers, terms
from prism_video.text.sentences import capitalized

NEAR = 3.0  # seconds between words and the text that shows them
REPEATS = 0.6  # the share of an overlay's words that makes it a subtitle
TOGETHER = 0.6  # seconds; overlays that come up this close are one step
TITLE_SECONDS = 5.0
TITLE_WORDS = range(2, 11)
TITLE_SCORE = 0.97


def add_overlays(
    groups: Sequence[Sequence[Remark]], written: Sequence[Remark], spoken: Sequence[Remark]
) -> tuple[list[list[Remark]], list[Remark]]:
    """The steps' remarks in order of time, and the overlays with those that add nothing marked as dropped."""
    told = [list(group) for group in groups]
    own: list[list[Remark]] = []
    judged = list(written)
    narration = _words_of(spoken) if written else ""
    said_stems, said_numbers = content(terms(narration)), numbers(narration)
    for index, remark in enumerate(written):
        if not remark.label.kept:
            continue
        text = remark.label.text
        stems = content(terms(text))
        nearby = [other for other in spoken if _apart(remark, [other]) < NEAR]
        group = _nearest(remark, told)
        in_group = len(stems & content(terms(_words_of(group)))) / max(len(stems), 1)
        heard = (
            len(stems & said_stems) >= REPEATS * len(stems)
            and numbers(text) <= said_numbers
            and (remark.role != "caution" or any(other.role == "caution" for other in nearby))
        )
        if group and heard and in_group >= REPEATS and len(text.split()) > 1:
            group.append(replace(remark, wording="", role="detail"))  # evidence, but no new words
        elif nearby and heard:
            judged[index] = remark.dropped("repeats the narration")
        elif group and (remark.role == "caution" or (has_measure(text) and in_group > 0)):
            group.append(replace(remark, wording=as_quotation(text), role="detail"))
        elif nearby:
            judged[index] = remark.dropped("adds no amount or warning to the narration")
        elif own and remark.start - own[-1][0].start < TOGETHER:
            own[-1].append(remark)
        else:
            own.append([remark])
    return sorted(told + own, key=lambda group: group[0].start), judged


def overlay_title(overlays: Sequence[Overlay]) -> str | None:
    """Words that open the video, as a title card does."""
    for overlay in overlays:
        text = overlay.text
        is_card = overlay.start < TITLE_SECONDS and overlay.prominent and overlay.score >= TITLE_SCORE
        if (
            is_card
            and len(text.split()) in TITLE_WORDS
            and chatter_kind(text) in (None, "introduction")
            and not numbers(text)
        ):
            return capitalized(text.lower() if text.isupper() else text)
    return None


def _words_of(remarks: Sequence[Remark]) -> str:
    return " ".join(remark.label.text for remark in remarks)


def _nearest(remark: Remark, groups: Sequence[list[Remark]]) -> list[Remark]:
    """The group closest in time, or an empty one if none is near."""
    near = [group for group in groups if _apart(remark, group) < NEAR]
    return min(near, key=lambda group: _apart(remark, group), default=[])


def _apart(remark: Remark, run: Sequence[Remark]) -> float:
    """Seconds between a remark and a run of them; the more they overlap, the further below zero."""
    return max(remark.start, run[0].start) - min(remark.end, run[-1].end)
