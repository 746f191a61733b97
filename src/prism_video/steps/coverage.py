"""Which times of a video its words account for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile

from prism_video.evidence.lines import Line, Reason, Still
from prism_video.guide import Label
from prism_video.intervals import Interval
from prism_video.types import Transcript
from prism_video.vision.anchor import Anchor
from prism_video.vision.frames import Frames

TITLE_SEQUENCE = 15.0  # seconds of silence that may open a narrated video
CARD_SECONDS = 5.0  # a title that stays longer stands over the work


def talking_times(spoken: Sequence[Line]) -> list[Interval]:
    """Talk explains its own time only where it tells steps; otherwise it may be a song."""
    if all(line.left_out for line in spoken):
        return []
    opening = [(0.0, spoken[0].start)] if spoken[0].start < TITLE_SEQUENCE else []
    return opening + [line.quote.interval for line in spoken]


def card_times(written: Sequence[Line]) -> list[Interval]:
    return [
        (line.start, min(line.end, line.start + CARD_SECONDS))
        for line in written
        if line.left_out is Reason.CARD
    ]


def stops_of(spoken: Sequence[Line], transcript: Transcript, frames: Frames) -> list[float]:
    """Times that no step is stretched over: the closing chatter, and the end of what could be read."""
    closing = takewhile(lambda line: line.left_out is Reason.CHATTER, reversed(spoken))
    end = frames.end if frames.media.has_video else transcript.sound_end or frames.media.duration
    if all(line.left_out for line in spoken):
        return [end]
    return [*(line.start for line in closing), end]


def labels_of(lines: Sequence[Line], anchors: Mapping[int, Anchor], frames: Frames) -> list[Label]:
    """The lines as a guide stores them, each with the frames that it anchors."""
    anchored = defaultdict(list)
    for frame, anchor in sorted(anchors.items()):
        anchored[anchor.label].append(float(frames.times[frame]))
    ordered = sorted((line for line in lines if not isinstance(line, Still)), key=lambda line: line.start)
    return [line.as_label().changed(frames=tuple(anchored[line.quote.text])) for line in ordered]
