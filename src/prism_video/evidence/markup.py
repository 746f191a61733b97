"""The two marks that a written sentence may have: **a control** and `what is typed`."""

import re

from prism_video.guide import Sentence, Style

_MARKED = re.compile(r"`([^`]+)`|\*\*(?=\S)(.+?)\*\*")
_MARKS = {"code": "`", "control": "**", "": ""}


def from_markup(markup: str) -> tuple[str, tuple[Style, ...]]:
    text, styles, reached = "", [], 0
    for found in _MARKED.finditer(markup):
        text += markup[reached : found.start()]
        words, reached = found[1] or found[2], found.end()
        styles.append(
            Style(kind="code" if found[1] else "control", start=len(text), end=len(text) + len(words))
        )
        text += words
    return text + markup[reached:], tuple(styles)


def as_markup(sentence: Sentence) -> str:
    return "".join(_MARKS[style] + words + _MARKS[style] for words, style in sentence.runs())
