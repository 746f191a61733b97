"""Read a checklist as people write one: an item a line, in plain text or Markdown."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from prism_video.domains.domain import (
    MAX_BYTES,
    MAX_CHARACTERS,
    MAX_ITEMS,
    MAX_LOOKS,
    Item,
    load_domain,
    preset_names,
)
from prism_video.errors import InputError
from prism_video.textfile import read_text

_MARKERS = re.compile(
    r"""(?: [-*+–—>](?:\s+|$) | -(?=[^\W\d]{2}) | [•◦▪▫■□●○‣⁃·☐☑☒✓✔✅⬜\uf0a7\uf0b7]\ufe0f?\s* | o\t
          | \[[ xX✓]?\]\s*
          | (?:step|phase)\s*\d{1,3}\s*(?:[.:)–—-]\s*|\t|$)
          | \d{1,3}(?:[.):](?!\d)|、|\t|\s[-–—]\s(?!\d))\s* | \d{1,2}(?:\.\d{1,2})+[.)\t]\s*
          | \(\d{1,3}\)\s* | \(?(?:[a-z]|[ivx]{2,4})[.)]\s+
        )+""",
    re.VERBOSE | re.IGNORECASE,
)
_RULE = re.compile(r"[-=_*]{3,}")
_HEADING = re.compile(
    r"#.*|.*[:：]|(?:the )?(?:step|phase|item|task|checklist|instruction|direction)s?", re.I
)
_EMPHASIS = re.compile(r"(\*\*|`)(.+?)\1")
_LOOKS = re.compile(r"(.+?)\(looks(?: like)?:(.*)\)\.?", re.IGNORECASE)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\ufeff\u00ad]")
_SMALL_WORDS = frozenset({"and", "of", "the", "s", "phase"})
SAME_NAME = 0.85  # enough for a plural or another spelling


@dataclass
class _Entry:
    line: int
    text: str
    marked: bool  # by a bullet, a number or a checkbox


def read_checklist(path: Path) -> tuple[Item, ...]:
    """The items in order. One may end in `(looks: this; or that)`. A .toml file is read as a domain."""
    if path.suffix.lower() == ".toml":
        items = load_domain(path).checklist
    else:
        entries = _without_title(list(_entries(_lines(path))))
        if len(entries) > MAX_ITEMS:
            raise InputError(f"{path} has {len(entries)} items, and a checklist may have {MAX_ITEMS}.")
        items = _with_preset([_item(entry, path) for entry in entries])
    if not items:
        raise InputError(f"{path} has no checklist items; write one a line.")
    return items


def listed_checklist(texts: Sequence[str]) -> tuple[Item, ...]:
    """The same from items that a program gives one by one."""
    entries = [_Entry(number, text, marked=False) for number, text in enumerate(texts, 1) if text.strip()]
    if not 0 < len(entries) <= MAX_ITEMS:
        raise InputError(f"The checklist has {len(entries)} items, and must have 1 to {MAX_ITEMS}.")
    return _with_preset([_item(entry, "the checklist") for entry in entries])


def _lines(path: Path) -> list[str]:
    text = _INVISIBLE.sub("", read_text(path, MAX_BYTES))
    if text.lstrip().startswith(("{", "<", "%PDF")) or re.search(r"^ *\|.*\| *$", text, re.MULTILINE):
        raise InputError(f"{path} holds formatting or a table; save it as plain text with one item a line.")
    return text.split("\n")


def _entries(lines: Sequence[str]) -> Iterator[_Entry]:
    open_entry = None  # a marked item that an indented line may continue
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        text = _unquoted(_EMPHASIS.sub(r"\2", line).strip())
        marker = _MARKERS.match(text)
        text = " ".join(text[marker.end() if marker else 0 :].split())
        heading = not marker and (_HEADING.fullmatch(text) or _RULE.fullmatch(below.strip()))
        if heading or not any(character.isalpha() for character in text):
            open_entry = None
        elif open_entry and not marker and line[0].isspace():
            open_entry.text += f" {text}"
        else:
            yield (entry := _Entry(number, text, bool(marker)))
            open_entry = entry if marker else None


def _unquoted(text: str) -> str:
    """A spreadsheet's one column, saved as CSV."""
    text = text.rstrip(",;")
    cell = re.fullmatch(r'"((?:[^"]|"")*)"', text)
    return cell[1].replace('""', '"').strip() if cell else text


def _without_title(entries: list[_Entry]) -> list[_Entry]:
    """Unmarked lines above a list that is mostly marked introduce it."""
    marks = [entry.marked for entry in entries]
    return entries[marks.index(True) :] if sum(marks) > len(marks) / 2 else entries


def _item(entry: _Entry, path: Path | str) -> Item:
    text, looks = found.groups() if (found := _LOOKS.fullmatch(entry.text)) else (entry.text, "")
    try:
        return Item(text=text, looks=tuple(filter(str.strip, looks.split(";"))))
    except ValidationError:
        raise InputError(
            f"Line {entry.line} of {path} is past the limit of {MAX_CHARACTERS} characters "
            f"and {MAX_LOOKS} descriptions for an item; write one item a line."
        ) from None


def _with_preset(items: Sequence[Item]) -> tuple[Item, ...]:
    """Where most items name a preset's phases, those gain what the preset knows of them."""
    for name in preset_names():
        phases = load_domain(name).checklist
        found = [_phase_named(item.text, phases) for item in items]
        if sum(phase is not None for phase in found) >= max(2, len(items) / 2):
            return tuple(
                phase.model_copy(update={"text": item.text, "looks": item.looks or phase.looks})
                if phase
                else item
                for item, phase in zip(items, found, strict=True)
            )
    return tuple(items)


def _phase_named(name: str, phases: Sequence[Item]) -> Item | None:
    """Knows "CalotTriangleDissection" and "Dissection of Calot's triangle" for one phase."""
    for arrange in (list, sorted):
        known = {"".join(arrange(_words(phase.text))): phase for phase in phases}
        if close := difflib.get_close_matches("".join(arrange(_words(name))), known, 1, SAME_NAME):
            return known[close[0]]
    return None


def _words(name: str) -> list[str]:
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return [word for word in words if word not in _SMALL_WORDS]
