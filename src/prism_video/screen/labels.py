"""Decide what an overlay means for the procedure, if anything."""

import re

from prism_video.evidence.remarks import Remark, Role
from prism_video.guide import Label
from prism_video.screen.tracking import SURE_SCORE, Overlay
from prism_video.text.amounts import has_amount, has_measure
from prism_video.text.cautions import warns
from prism_video.text.chatter import chatter_kind
from prism_video.text.english import bare
from prism_video.text.openings import find_opening

CARD = "a title, a logo or a plug"
OPENING_SECONDS, CLOSING_SECONDS = 1.0, 3.0  # a bare name that comes up within these is a card

_ADDRESS = re.compile(r"@\w|\bwww\.|https?:|\.(?:com|org|net|tv|io)\b|[©®™★#]|\b\d+[km]\+", re.IGNORECASE)
_STEP_NUMBER = re.compile(r"^(?:step )?\d{1,2}[.):] +|^step \d+\W*", re.IGNORECASE)
_TEMPERATURE = re.compile(r"\d ?[CF]\b")
_WORD = re.compile(r"[^\W\d]{3}|[^\x00-\x7f]{2}")


def overlay_remark(overlay: Overlay, duration: float) -> Remark:
    """The overlay as a label, dropped if it is no part of the procedure."""
    text = _tidied(overlay.text)
    words = [bare(word) for word in text.split()]
    commands = len(words) > 1 and bool(find_opening(words, 0))
    role: Role = "action" if commands else "detail"
    if warns(text) and (commands or len(words) > 2):
        role = "caution"
    informs = role != "detail" or has_measure(text)
    at_either_end = not OPENING_SECONDS <= overlay.start <= duration - CLOSING_SECONDS
    if overlay.permanent and role != "caution":
        reason = "a watermark or a standing title"
    elif chatter_kind(text) or (_ADDRESS.search(text) and not commands):
        reason = CARD
    elif not overlay.steady and not (informs and overlay.score >= SURE_SCORE):
        reason = "words on an object, or seen too briefly"
    elif overlay.disputed:
        reason = "its number cannot be read with certainty"
    elif not informs and not _WORD.search(text):
        reason = "too little to mean anything"
    elif not informs and not has_amount(text) and at_either_end:
        reason = CARD
    else:
        reason = ""
    label = Label(
        text=overlay.text,
        source="screen",
        start=round(overlay.start, 2),
        end=round(min(overlay.end, duration), 2),
        kept=not reason,
        reason=reason,
        score=round(overlay.score * (0.9 if informs else 0.7), 2),
    )
    wording = as_quotation(text) if role == "detail" else text
    return Remark(label, wording, role, command=text if commands else "", firm=role == "action")


def as_quotation(text: str) -> str:
    return f"On screen: “{text}”"


def _tidied(text: str) -> str:
    """Without its step number, and not in capitals unless "350 F" needs them."""
    if text.isupper() and not _TEMPERATURE.search(text):
        text = text.capitalize()
    return _STEP_NUMBER.sub("", text) or text
