"""A guide as CommonMark."""

import html
import re
from collections.abc import Iterator

from prism_video.guide import Finding, Guide, Kind, Step
from prism_video.render.outline import (
    NO_STEPS_NOTE,
    WEAK_NOTE,
    PictureUrl,
    finding_detail,
    numbered_cautions,
    paragraphs,
    relative_url,
    sections,
    status_name,
    time_span,
)
from prism_video.text.clock import clock

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]|~#${}]")
_BLOCK_MARKER = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")


def render_markdown(guide: Guide, picture_url: PictureUrl = relative_url) -> str:
    return "\n\n".join(block for block in _blocks(guide, picture_url) if block) + "\n"


def _text(text: str) -> str:
    """One line that a Markdown reader shows as it is written."""
    line = _INLINE_MARKUP.sub(r"\\\g<0>", html.escape(" ".join(text.split()), quote=False))
    return _BLOCK_MARKER.sub(r"\1\\", line)


def _blocks(guide: Guide, picture_url: PictureUrl) -> Iterator[str]:
    yield f"# {_text(guide.title)}"
    yield f"{_text(guide.source.name)} · {clock(guide.source.duration)}"
    yield from (f"> **Note:** {_text(warning)}" for warning in guide.warnings)
    yield _text(guide.summary)
    yield _list("What you need", [_text(need) for need in guide.needs])
    warnings = numbered_cautions(guide).items()
    yield _list("Warnings", [f"**{_text(text)}** (step {numbers[0]})" for text, numbers in warnings])
    if not guide.steps:
        yield NO_STEPS_NOTE
    for section in sections(guide):
        yield f"## {_text(section.chapter.title) if section.chapter else 'Steps'}"
        for number, step in section.steps:
            yield from _step(number, step, picture_url)
    yield _list("Checklist", [_finding(finding) for finding in guide.checklist])


def _list(heading: str, items: list[str]) -> str:
    return f"## {heading}\n\n" + "\n".join(f"- {item}" for item in items) if items else ""


def _step(number: int, step: Step, picture_url: PictureUrl) -> Iterator[str]:
    yield f"### {number}. {_text(step.title)}"
    yield time_span(step) + (" · edited" if step.edited else "")
    for picture in step.pictures:
        if url := picture_url(picture.shown_path):
            yield f"![{_text(step.title)}]({url})"
    for paragraph in paragraphs(step):
        line = f"{paragraph.label}: " * bool(paragraph.label) + _text(paragraph.text)
        if paragraph.kind is Kind.ACTION:
            yield line
        else:
            yield f"> **{line}**" if paragraph.kind is Kind.WARNING else f"> {line}"
    if step.weak:
        yield f"*{WEAK_NOTE}*"


def _finding(finding: Finding) -> str:
    time = "" if finding.start is None else f" at {clock(finding.start)}"
    detail = f". {_text(told)}" if (told := finding_detail(finding)) else ""
    return f"{_text(finding.item)}: **{status_name(finding)}**{time}{detail}"
