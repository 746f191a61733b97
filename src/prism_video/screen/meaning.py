"""Decide what each overlay means for the procedure, if anything."""

import re
from collections import Counter
from collections.abc import Sequence

from prism_video.evidence.lines import Reason
from prism_video.evidence.remarks import Remark
from prism_video.guide import Quote
from prism_video.narration.reading import read_written
from prism_video.protocols import Tagger
from prism_video.screen.reading import Screen
from prism_video.screen.tracking import SURE_SCORE, Overlay
from prism_video.tags import Role
from prism_video.text.facts import amounts, has_measure, negations
from prism_video.text.negation import prohibits
from prism_video.text.sentences import as_sentence, capitalized
from prism_video.text.titles import short_title

OPENING_SECONDS, CLOSING_SECONDS = 1.0, 3.0  # a bare name that comes up within these is a card
MIN_OVERLAYS = 3  # bare nouns count only in a video that is told in overlays
TITLE_SECONDS = 5.0
TITLE_WORDS = range(2, 11)
TITLE_SCORE = 0.97

_ADDRESS = re.compile(r"@\w|\bwww\.|https?:|\.(?:com|org|net|tv|io)\b|[©®™★#]|\b\d+[km]\+", re.IGNORECASE)
_STEP_NUMBER = re.compile(r"^(?:step )?\d{1,2}[.):] +|^step \d+\W*", re.IGNORECASE)
_TEMPERATURE = re.compile(r"\d ?[CF]\b")
_WORD = re.compile(r"[^\W\d]{3}|[^\x00-\x7f]{2}")


def read_overlays(screen: Screen, silent: set[int], tagger: Tagger) -> tuple[list[Remark], str | None]:
    """A remark for each overlay, and the video's title. Those that are no part of the procedure say why."""
    duration = screen.frames.media.duration
    remarks = overlay_remarks(overlays := screen.overlays(silent), duration, tagger)
    # A sign that was seen once may be the words on a vest, which the frames beside it show to move.
    if once := {
        one.frames[0]
        for one, read in zip(overlays, remarks, strict=True)
        if read.role is Role.WARNING and not one.steady
    }:
        screen.read_beside(once)
        remarks = overlay_remarks(overlays := screen.overlays(silent), duration, tagger)
    pairs = list(zip(overlays, remarks, strict=True))
    cards = {frame for overlay, remark in pairs if remark.left_out is Reason.CARD for frame in overlay.frames}
    showings = Counter(overlay.text for overlay in overlays)
    distinct = {overlay.text for overlay, remark in pairs if not remark.left_out}

    def in_context(overlay: Overlay, remark: Remark) -> Remark:
        if remark.left_out or (
            remark.warns and (not screen.shows_software or negations(overlay.text) or prohibits(overlay.text))
        ):
            return remark
        if screen.operated and not overlay.prominent:
            return remark.dropped(Reason.SCENERY)
        if cards >= set(overlay.frames):
            return remark.dropped(Reason.CARD)
        if not remark.commands and (screen.shows_software or not amounts(overlay.text)):
            if screen.shows_software or showings[overlay.text] > 2 or len(distinct) < MIN_OVERLAYS:
                return remark.dropped(Reason.SCENERY)
            if overlay.frames[0] in silent and screen.frames.share("idle", overlay.frames[-2:]) == 1:
                return remark.dropped(Reason.CARD)
        return remark

    judged = [in_context(overlay, remark) for overlay, remark in pairs]
    return judged, _title(overlays, judged)


def overlay_remarks(overlays: Sequence[Overlay], duration: float, tagger: Tagger) -> list[Remark]:
    """Each overlay judged by itself."""
    readings = read_written([_tidied(overlay.text) for overlay in overlays], tagger)
    return [_remark(overlay, *reading, duration) for overlay, reading in zip(overlays, readings, strict=True)]


def _title(overlays: Sequence[Overlay], remarks: Sequence[Remark]) -> str | None:
    """Words that open the video, as a title card does."""
    for overlay, remark in zip(overlays, remarks, strict=True):
        text = overlay.text
        is_card = overlay.start < TITLE_SECONDS and overlay.prominent and overlay.score >= TITLE_SCORE
        if (
            is_card
            and overlay.steady
            and len(text.split()) in TITLE_WORDS
            and remark.role is not Role.CHATTER
            and not amounts(text)
        ):
            return capitalized(text.lower() if text.isupper() else text)
    return None


def as_quotation(text: str) -> str:
    return f"On screen: “{text}”."


def _remark(overlay: Overlay, role: Role, things: tuple[str, ...], duration: float) -> Remark:
    text = _tidied(overlay.text)
    several = len(text.split()) > 1 or not text.isascii()
    commands, warns = role is Role.ACTION and several, role is Role.WARNING and several
    at_edge = not OPENING_SECONDS <= overlay.start <= duration - CLOSING_SECONDS
    warns = warns and bool(negations(text) or prohibits(text) or (overlay.steady and not at_edge))
    informs = commands or warns or has_measure(text)
    start, end = round(overlay.start, 2), round(min(overlay.end, duration), 2)
    score = round(overlay.score * (0.9 if informs else 0.7), 2)
    return Remark(
        quote=Quote(source="screen", start=start, end=end, text=overlay.text, score=score),
        corrected=text,
        warns=warns,
        left_out=_reason(overlay, role, informs, at_edge),
        role=role,
        wording=as_sentence(text) if commands or warns else as_quotation(text),
        title=short_title(text),
        things=() if role is Role.WARNING else things,
        commands=commands,
    )


def _reason(overlay: Overlay, role: Role, informs: bool, at_edge: bool) -> Reason | None:
    text = overlay.text
    if overlay.permanent and role is not Role.WARNING:
        return Reason.WATERMARK
    if _ADDRESS.search(text) and role is not Role.ACTION:
        return Reason.WATERMARK if overlay.cornered else Reason.CARD
    if not overlay.steady and not (informs and overlay.score >= SURE_SCORE):
        return Reason.FLEETING
    if overlay.disputed:
        return Reason.ILLEGIBLE
    if informs:
        return None
    if not _WORD.search(text):
        return Reason.SCRAP
    if not amounts(text) and at_edge:
        return Reason.WATERMARK if overlay.cornered else Reason.CARD
    return {Role.GOAL: Reason.CARD, Role.CHATTER: Reason.SCENERY}.get(role)


def _tidied(text: str) -> str:
    """Without its step number, and not in capitals unless "350 F" needs them."""
    if text.isupper() and not _TEMPERATURE.search(text):
        text = text.capitalize()
    return _STEP_NUMBER.sub("", text) or text
