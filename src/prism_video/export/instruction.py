"""What a printed work instruction says, apart from its layout. The PDF and the DOCX both draw this."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from prism_video.guide import Finding, Guide, Kind, Phrase, Step
from prism_video.render import outline
from prism_video.text.clock import clock

COLOURS = {
    "ink": "1B2430",
    "muted": "5C6675",
    "rule": "D5DAE1",
    "accent": "1F5FBF",
    "panel": "F2F4F7",
    "danger": "A8231B",
    "danger_panel": "FDF0EE",
    "review": "8A5A00",
}
STATUS_COLOURS = {"seen": "ink", "out_of_order": "review", "missing": "danger", "cannot_tell": "muted"}
SHORT_TITLE = 80

# XML or PDF/A forbids these. The direction overrides could also make "15" read as "51".
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Run:
    text: str
    caution: bool = False
    bold: bool = False  # it names a control, or the kind of what follows
    code: bool = False


@dataclass(frozen=True)
class Passage:
    """A paragraph, and the direction it reads in."""

    runs: tuple[Run, ...]
    rtl: bool

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass(frozen=True)
class Row:
    """A line of a table: a warning and its step, or a checklist item and what was found."""

    passage: Passage
    label: str
    colour: str
    time: str = ""


@dataclass(frozen=True)
class PrintedStep:
    number: int
    chapter: Passage | None  # the chapter that begins here
    title: Passage
    body: tuple[Passage, ...]
    time: str
    mark: str
    mark_colour: str
    pictures: tuple[str, ...]  # keys of the pictures


@dataclass(frozen=True)
class Instruction:
    title: Passage
    short_title: Passage  # for the foot of each page
    source: str
    facts: str
    language: str | None
    rtl: bool
    summary: tuple[Passage, ...]
    notes: tuple[Passage, ...]
    warnings: tuple[Row, ...]
    needs: tuple[Passage, ...]
    checklist: tuple[Row, ...]
    steps: tuple[PrintedStep, ...]
    phrases: dict[str, str]  # by their names in `Phrase`


def compose(guide: Guide, pictures: Mapping[str, bytes]) -> Instruction:
    title = guide.title or guide.source.name
    notes = guide.warnings if guide.steps else (*guide.warnings, guide.say(Phrase.NO_STEPS))
    chapters = {part.steps[0][0]: part.chapter.title for part in outline.sections(guide) if part.chapter}
    language = re.match(r"[a-z]{2,3}(?![a-z])", (guide.language or "").lower())
    return Instruction(
        title=_passage(title),
        short_title=_passage(title if len(title) <= SHORT_TITLE else f"{title[:SHORT_TITLE]}…"),
        source=one_line(guide.source.name),
        facts=f"{clock(guide.source.duration)}  ·  {one_line(outline.step_count(guide))}",
        language=language[0] if language else None,
        rtl=reads_right_to_left(" ".join([guide.title, *(step.text for step in guide.steps)])),
        summary=tuple(map(_passage, _lines(guide.summary))),
        notes=tuple(map(_passage, notes)),
        warnings=tuple(_warning(*pair, guide) for pair in outline.numbered_cautions(guide).items()),
        needs=tuple(map(_passage, guide.needs)),
        checklist=tuple(_finding(finding, guide) for finding in guide.checklist),
        steps=tuple(
            _step(n, step, guide, chapters.get(n), pictures) for n, step in enumerate(guide.steps, 1)
        ),
        phrases={phrase.name: one_line(guide.say(phrase)) for phrase in Phrase},
    )


def one_line(text: str) -> str:
    """The text with single spaces and no control characters."""
    return " ".join(_UNPRINTABLE.sub("", " ".join(text.split())).split())


def reads_right_to_left(text: str) -> bool:
    directions = Counter(map(unicodedata.bidirectional, text))
    return directions["R"] + directions["AL"] > directions["L"]


def _passage(text: str) -> Passage:
    return Passage((Run(one_line(text)),), reads_right_to_left(text))


def _body(step: Step, guide: Guide) -> Iterator[Passage]:
    for paragraph in outline.paragraphs(step):
        warns, label = paragraph.kind is Kind.WARNING, one_line(paragraph.label(guide))
        lines = [[Run(f"{label}: ", warns, bold=True)] if label else []]
        for style, runs in groupby(paragraph.runs, itemgetter(1)):
            for number, piece in enumerate("".join(words for words, _ in runs).splitlines()):
                lines += [[]] * bool(number)
                text = _UNPRINTABLE.sub("", re.sub(r"\s+", " ", piece))
                lines[-1].append(Run(text, warns, bold=style == "control", code=style == "code"))
        for line in lines:
            if text := "".join(run.text for run in line).strip():
                yield Passage(tuple(line), reads_right_to_left(text.removeprefix(label)))


def _lines(text: str) -> list[str]:
    return [line for line in map(one_line, text.splitlines()) if line]


def _step(
    number: int, step: Step, guide: Guide, chapter: str | None, pictures: Mapping[str, bytes]
) -> PrintedStep:
    return PrintedStep(
        number=number,
        chapter=None if chapter is None else _passage(chapter),
        title=_passage(step.title),
        body=() if outline.repeats_title(step) else tuple(_body(step, guide)),
        time=outline.time_span(step),
        mark=one_line(guide.say(Phrase.EDITED) if step.edited else outline.weak_note(step, guide)),
        mark_colour="review" if step.weak else "accent",
        pictures=tuple(picture.shown_path for picture in step.pictures if picture.shown_path in pictures),
    )


def _warning(caution: str, steps: list[int], guide: Guide) -> Row:
    label = one_line(guide.say(Phrase.STEP if len(steps) == 1 else Phrase.STEPS))
    return Row(_passage(caution), f"{label} {', '.join(map(str, steps))}", "danger")


def _finding(finding: Finding, guide: Guide) -> Row:
    label, colour = one_line(outline.status_name(finding, guide)), STATUS_COLOURS[finding.status]
    words = " — ".join(filter(None, (finding.item, outline.finding_detail(finding, guide))))
    return Row(_passage(words), label, colour, "" if finding.start is None else clock(finding.start))
