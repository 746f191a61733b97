"""The labelled texts, as words with the tags that the reader should give them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pysubs2

from prism_video.tags import COLUMNS, Role, Tag
from prism_video.types import Floats
from training.markup import MarkedLine, parse_texts

HERE = Path(__file__).parent
ROLES = dict(zip("AWCTNGERMX", Role, strict=True))
UNKNOWN = -1.0  # a tag that is not labelled for such a word, and so is not trained
_UNMARKED = (Role.RECAP, Role.MISTAKE, Role.CHATTER)
_SENTENCE_END = (".", "?", "!")


@dataclass(frozen=True)
class Text:
    name: str
    words: tuple[str, ...]  # punctuated as a good subtitler would
    tags: Floats  # words × columns


def read_scripts(files: Sequence[Path]) -> list[Text]:
    return [
        _text(f"{file.stem}: {name}", lines)
        for file in files
        for name, lines in parse_texts(file.read_text("utf-8")).items()
        if lines
    ]


def read_captions(folder: Path) -> list[Text]:
    """Their labels hold each word's offset in its place, as the captions are not ours to copy."""
    texts = []
    for heading, lines in parse_texts((HERE / "caption_labels.txt").read_text("utf-8")).items():
        name = heading.split()[0]
        texts.append(_text(name, list(_filled(lines, caption_words(folder / f"{name}.srt")))))
    return texts


def caption_words(path: Path) -> list[str]:
    return [word for event in pysubs2.load(str(path)) for word in event.plaintext.split()]


def _filled(lines: Sequence[MarkedLine], source: Sequence[str]) -> Iterator[MarkedLine]:
    capital = True
    for line in lines:
        words = []
        for word in line.words:
            offset, mark = re.findall(r"(\d+)(.*)", word.text)[0]
            text = source[int(offset)].rstrip(".,?!")
            words.append(replace(word, text=(text[:1].upper() + text[1:] if capital else text) + mark))
            capital = mark.endswith(_SENTENCE_END)
        yield replace(line, words=tuple(words))


def _text(name: str, lines: Sequence[MarkedLine]) -> Text:
    words = tuple(word.text for line in lines for word in line.words)
    return Text(name, words, np.concatenate([tags_of(line) for line in lines]))


def tags_of(line: MarkedLine) -> Floats:
    role, tags = ROLES[line.code], np.full((len(line.words), COLUMNS), UNKNOWN, np.float32)

    def marked(*marks: str) -> list[bool]:
        return [not word.marks.isdisjoint(marks) for word in line.words]

    tags[:, : len(Role)] = np.arange(len(Role)) == role
    tags[:, Tag.ENDS] = np.arange(len(tags)) == len(tags) - 1
    tags[:, Tag.COMMA] = [word.text.endswith((",", ";", ":", "，", "、", "،")) for word in line.words]
    tags[:, Tag.QUESTION] = [word.text.endswith(("?", "？", "؟")) for word in line.words]
    tags[:, Tag.SECRET] = marked("secret")
    if role not in _UNMARKED:
        tags[:, Tag.GARBLED] = np.where(marked("drop", "slip"), UNKNOWN, marked("garbled"))
        tags[:, Tag.FILLER], tags[:, Tag.SLIP] = marked("drop"), marked("slip")
        tags[:, Tag.NEW_STEP], tags[:, Tag.DEPENDS] = "#" in line.flags, "+" in line.flags
        tags[:, Tag.INFLECTED] = marked("inflected")
    if role in (Role.ACTION, Role.GOAL):
        tags[:, Tag.VERB], tags[:, Tag.TITLE] = marked("verb", "inflected"), marked("title")
    if role in (Role.ACTION, Role.NEED):
        things = tags[:, Tag.THING] = np.array(marked("thing"))
        tags[things, Tag.NEW_THING] = np.array(marked("new thing"))[things]
    if role == Role.ACTION:
        tags[:, Tag.MAIN] = "!" in line.flags
    return tags
