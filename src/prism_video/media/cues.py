"""Reduce subtitle events to the words that were spoken, each once."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from prism_video.types import Cue

# Only real tags: "heat to <180 and >160" is text.
MARKUP = re.compile(
    r"</?(?:[biusc](?:\.[\w.-]+)?|em|strong|ruby|(?:v|lang|font|span)(?:[ .][^<>]{0,200})?)>"
    r"|<[\d:]{4,9}[.,]\d{3}>|\{\\[^{}]{0,500}\}|\x1b\[[\d;]*m"
    r"|[\u200b\u200e\u200f\u202a-\u202e\x00-\x08\x0e-\x1f\x7f]",
    re.IGNORECASE,
)
ENTITY = re.compile(r"&#?\w{1,8};")  # with its semicolon: "mix&notice" holds no "&not"
LINE_BREAK = re.compile(r"\n|\\[Nn]|<br ?/?>", re.IGNORECASE)
NOTES = "♪♫♬♩🎵🎶"
LYRICS = re.compile(rf"[{NOTES}][^{NOTES}]*(?:[{NOTES}]|$)")
BRACKETED = re.compile(r"\[[^\[\]]{0,80}\]|\([^()]{0,80}\)")
SOUNDS = re.compile(
    r"\b(?:music|applause|laugh\w*|chuckl\w+|giggl\w+|sighs?|cough(?:s|ing)|gasps?|groans?|grunts?|cheer\w+"
    r"|inaudible|indistinct\w*|silence|singing|sizzl(?:es|ing)|beep(?:s|ing)|whirr\w+|clears throat|__)\b",
    re.IGNORECASE,
)
# Whatever holds one of these is kept, even if it is written like a sound or a speaker's name.
MEANINGFUL = re.compile(
    r"[\d¼-¾⅐-⅞]|n['’]t\b|\b(?:no|not|never|avoid|until|if|when|optional|warning|caution|danger|important"
    r"|careful|note|tip|step|remember|first|next|then|now|finally)\b",
    re.IGNORECASE,
)
TURN = re.compile(r"^(?:>>+\s*|[-–—]\s+|[-–—](?![\d.-]))")
LABEL = re.compile(r"^([^\W\d][\w.'’ -]{0,30}):(?:\s+|$)")
ROLE = re.compile(
    r"(?:speaker|narrator|presenter|instructor|voice-?over|man|woman)(?:[ _]\d+)?", re.IGNORECASE
)
MIN_TURNS = 3  # lines that a name must open to count as a speaker's
MAX_ROLL_GAP = 0.1  # seconds between cues that repeat a line


def spoken_cues(events: Iterable[Cue]) -> list[Cue]:
    """Sorted cues without markup, sound descriptions, lyrics, speaker names or repeated lines."""
    fresh = list(_without_repeats(sorted(dict.fromkeys(events), key=lambda event: event.start)))
    speakers = _speakers(line for _, lines in fresh for line in lines)
    return [
        Cue(max(0.0, event.start), max(0.0, event.start, event.end), text)
        for event, lines in fresh
        if (text := _speech(lines, speakers))
    ]


def _without_repeats(events: Iterable[Cue]) -> Iterator[tuple[Cue, list[str]]]:
    """Each event with its new lines. Rolling captions open with the lines that closed the last cue."""
    before: list[str] = []
    before_end = 0.0
    for event in events:
        if lines := _lines(event.text):
            depths = (4, 3, 2, 1) if event.start - before_end <= MAX_ROLL_GAP else ()
            repeated = next((depth for depth in depths if before[-depth:] == lines[:depth]), 0)
            yield event, lines[min(repeated, len(before)) :]
            before, before_end = lines, event.end


def _lines(text: str) -> list[str]:
    unmarked = (MARKUP.sub("", line).replace("\\h", " ") for line in LINE_BREAK.split(text))
    lines = (ENTITY.sub(lambda match: html.unescape(match[0]), line).split() for line in unmarked)
    return [" ".join(words) for words in lines if words]


def _speakers(lines: Iterable[str]) -> set[str]:
    """Roles, and capitalised names that keep opening sentences. "FLOUR: 2 cups" names no one."""
    turns: Counter[str] = Counter()
    for line in lines:
        if label := LABEL.match(spoken := TURN.sub("", line)):
            name, rest = label[1], spoken[label.end() :]
            if ROLE.fullmatch(name):
                turns[name] += MIN_TURNS
            elif name.isupper() and not MEANINGFUL.search(name) and not rest[:1].isnumeric():
                turns[name] += MIN_TURNS if line.startswith(">>") else 1
    return {name for name, count in turns.items() if count >= MIN_TURNS}


def _speech(lines: list[str], speakers: set[str]) -> str:
    bare = (
        LABEL.sub(lambda label: "" if label[1] in speakers else label[0], TURN.sub("", line))
        for line in lines
    )
    text = LYRICS.sub(" ", " ".join(BRACKETED.sub(_unless_sound, line) for line in bare))
    return " ".join(text.split()) if any(map(str.isalnum, text)) else ""


def _unless_sound(match: re.Match[str]) -> str:
    """Brackets describe a sound if they name one or stand alone; in "press [Enter]" they do not."""
    alone = match[0] == match.string and (match[0].startswith("[") or match[0].isupper())
    names_sound = SOUNDS.search(match[0]) and len(match[0].split()) <= 4
    return " " if (alone or names_sound) and not MEANINGFUL.search(match[0]) else match[0]
