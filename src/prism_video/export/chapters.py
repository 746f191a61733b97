"""Chapter lists for players and video sites."""

import html
import logging
from collections.abc import Sequence

from prism_video.export.instruction import one_line
from prism_video.guide import Chapter, Guide, Step
from prism_video.text.clock import clock

log = logging.getLogger(__name__)

# YouTube ignores a list that breaks any of its rules.
MIN_CHAPTERS = 3
MIN_SECONDS = 10
MAX_DESCRIPTION_BYTES = 5000
NO_ANGLE_BRACKETS = str.maketrans("<>", "＜＞")

MAX_JOINED_TITLE = 100


def render_vtt(guide: Guide) -> str:
    """One WebVTT cue per step."""
    cues = [
        f"{number}\n{_timestamp(step.start)} --> {_timestamp(max(step.end, step.start + 0.001))}\n"
        f"{html.escape(one_line(step.title) or f'Step {number}', quote=False)}\n"
        for number, step in enumerate(guide.steps, start=1)
    ]
    return "\n".join(["WEBVTT\n", *cues])


def render_description(guide: Guide) -> str:
    """Lines of a time and a title, from the guide's chapters if it has enough, or else from its steps."""
    parts = guide.chapters if len(guide.chapters) >= MIN_CHAPTERS else guide.steps
    duration = int(guide.source.duration)
    shortest = MIN_SECONDS
    while len(groups := _group(parts, duration, shortest)) >= MIN_CHAPTERS:
        if len((text := _lines(groups)).encode()) <= MAX_DESCRIPTION_BYTES:
            return text
        shortest += MIN_SECONDS
    log.warning(
        "YouTube needs %d chapters of %d seconds or more, so it will show these times as links only.",
        MIN_CHAPTERS,
        MIN_SECONDS,
    )
    return _lines(_group(parts, duration, 1))


def _lines(groups: Sequence[tuple[int, list[str]]]) -> str:
    return "".join(f"{clock(start)} {_join(titles)}\n" for start, titles in groups)


def _group(parts: Sequence[Chapter | Step], duration: int, shortest: int) -> list[tuple[int, list[str]]]:
    """Starts and titles, from 0:00, with whatever would be too short joined to the entry before."""
    groups: list[tuple[int, list[str]]] = [(0, [])]
    for part in parts:
        start = int(part.start)
        if start - groups[-1][0] >= shortest and duration - start >= shortest:
            groups.append((start, []))
        groups[-1][1].append(one_line(part.title).translate(NO_ANGLE_BRACKETS) or "Untitled")
    return groups


def _join(titles: Sequence[str]) -> str:
    """Whole titles only, since half of one can mean its opposite."""
    line, *others = list(dict.fromkeys(titles)) or ["Introduction"]
    for title in others:
        if len(line) + len(title) > MAX_JOINED_TITLE:
            return f"{line} / …"
        line += f" / {title}"
    return line


def _timestamp(seconds: float) -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{milliseconds:03}"
