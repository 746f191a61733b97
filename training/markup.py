"""Read texts that are labelled as LABELS.md describes."""

import re
from dataclasses import dataclass

_HEAD = re.compile(r"([#+]?)([AWCTNGERMX])(!?) +(\S.*)")
_PIECE = re.compile(r"\[\[|\]\]|\s+|.")
_SPANS = {"[": "drop", "[[": "slip", "{": "title", "<": "thing"}
_ENDS = {"]": "drop", "]]": "slip", "}": "title", ">": "thing"}
_PREFIXES = {"*": "verb", "~": "inflected", "^": "garbled", "§": "secret"}


@dataclass(frozen=True)
class MarkedWord:
    text: str
    marks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class MarkedLine:
    code: str
    flags: str  # any of "#", "+" and "!"
    words: tuple[MarkedWord, ...]


def parse_texts(source: str) -> dict[str, list[MarkedLine]]:
    """Each text by its name."""
    texts: dict[str, list[MarkedLine]] = {}
    lines: list[MarkedLine] = []
    for number, line in enumerate(map(str.strip, source.splitlines()), 1):
        if line.startswith("=="):
            lines = texts[f"{line.strip('= ')} (line {number})"] = []
        elif line:
            try:
                lines.append(parse_line(line))
            except ValueError as error:
                raise ValueError(f"line {number}: {error}: {line}") from None
    return texts


def parse_line(line: str) -> MarkedLine:
    if not (head := _HEAD.fullmatch(line)):
        raise ValueError("it does not start with a code")
    words: list[MarkedWord] = []
    inside: set[str] = set()
    text, marks = "", set[str]()
    for piece in _PIECE.findall(head[4] + " "):
        if piece in _SPANS:
            inside.add(_SPANS[piece])
            marks |= {"new thing"} if piece == "<" else set()
        elif piece in _ENDS:
            if _ENDS[piece] not in inside:
                raise ValueError(f"{piece} closes nothing")
            inside.remove(_ENDS[piece])
        elif piece in _PREFIXES:
            marks.add(_PREFIXES[piece])
        elif not piece.isspace():
            text += piece
            marks |= inside if piece.isalnum() else set()
        elif text:
            words.append(MarkedWord(text, frozenset(marks)))
            text, marks = "", set()
    if inside:
        raise ValueError("a mark is not closed")
    return MarkedLine(head[2], head[1] + head[3], tuple(words))
