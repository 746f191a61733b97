"""A guide as CommonMark."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from prism_video.guide import Finding, Guide, Kind, Phrase, Step
from prism_video.render.outline import (
    Paragraph,
    PictureUrl,
    finding_detail,
    numbered_cautions,
    paragraphs,
    relative_url,
    sections,
    status_name,
    step_name,
    time_span,
    weak_note,
)
from prism_video.text.clock import clock

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]|~#${}]")
_BLOCK_MARKER = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")


def render_markdown(guide: Guide, picture_url: PictureUrl = relative_url) -> str:
    return "\n\n".join(block for block in _blocks(guide, picture_url) if block) + "\n"


def _text(text: str) -> str:
    """One line that a Markdown reader shows as it is written."""
    return _BLOCK_MARKER.sub(r"\1\\", _escaped(text).strip())


def _escaped(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", html.escape(re.sub(r"\s+", " ", text), quote=False))


def _styled(paragraph: Paragraph) -> str:
    pieces = []
    for style, runs in groupby(paragraph.runs, itemgetter(1)):
        words = "".join(words for words, _ in runs)
        if style == "code":  # between more backticks than it holds in a row
            fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
            pieces.append(
                f"{fence}{' ' * (len(fence) > 1)}{' '.join(words.split())}{' ' * (len(fence) > 1)}{fence}"
            )
        else:
            bold = "**" * (style == "control" and paragraph.kind is not Kind.WARNING)
            pieces.append(f"{bold}{_escaped(words)}{bold}")
    return _BLOCK_MARKER.sub(r"\1\\", "".join(pieces).strip())


def _blocks(guide: Guide, picture_url: PictureUrl) -> Iterator[str]:
    yield f"# {_text(guide.title)}"
    yield f"{_text(guide.source.name)} · {clock(guide.source.duration)}"
    yield from (f"> **{_text(guide.say(Phrase.NOTE))}:** {_text(warning)}" for warning in guide.warnings)
    yield _text(guide.summary)
    yield _list(guide.say(Phrase.NEEDS), [_text(need) for need in guide.needs])
    warnings = [
        f"**{_text(text)}** ({_text(step_name(numbers[0], guide))})"
        for text, numbers in numbered_cautions(guide).items()
    ]
    yield _list(guide.say(Phrase.WARNINGS), warnings)
    if not guide.steps:
        yield _text(guide.say(Phrase.NO_STEPS))
    for section in sections(guide):
        yield f"## {_text(section.chapter.title if section.chapter else guide.say(Phrase.STEPS))}"
        for number, step in section.steps:
            yield from _step(number, step, guide, picture_url)
    yield _list(guide.say(Phrase.CHECKLIST), [_finding(finding, guide) for finding in guide.checklist])


def _list(heading: str, items: list[str]) -> str:
    return f"## {_text(heading)}\n\n" + "\n".join(f"- {item}" for item in items) if items else ""


def _step(number: int, step: Step, guide: Guide, picture_url: PictureUrl) -> Iterator[str]:
    yield f"### {number}. {_text(step.title)}"
    yield time_span(step) + (f" · {_text(guide.say(Phrase.EDITED).lower())}" if step.edited else "")
    for picture in step.pictures:
        if url := picture_url(picture.shown_path):
            yield f"![{_text(step.title)}]({url})"
    for paragraph in paragraphs(step):
        label = _text(paragraph.label(guide))
        line = f"{label}: " * bool(label) + _styled(paragraph)
        if paragraph.kind is Kind.ACTION:
            yield line
        else:
            yield f"> **{line}**" if paragraph.kind is Kind.WARNING else f"> {line}"
    if step.weak:
        yield f"*{_text(weak_note(step, guide))}*"


def _finding(finding: Finding, guide: Guide) -> str:
    time = "" if finding.start is None else f" ({clock(finding.start)})"
    detail = f". {_text(told)}" if (told := finding_detail(finding, guide)) else ""
    return f"{_text(finding.item)}: **{_text(status_name(finding, guide))}**{time}{detail}"
