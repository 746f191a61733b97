"""One writer per format, and the checks that they share."""

import base64
from collections.abc import Callable
from pathlib import Path

from prism_video.errors import InputError, OutputError, needs_extra
from prism_video.export.chapters import render_description, render_vtt
from prism_video.export.instruction import compose
from prism_video.export.pictures import read_pictures
from prism_video.export.skim import muted_spans, skim_spans
from prism_video.files import checksum, write_atomically
from prism_video.guide import Guide
from prism_video.render.html import render_html
from prism_video.render.markdown import render_markdown
from prism_video.render.outline import relative_url
from prism_video.store import load_for_readers
from prism_video.store.layout import MARKDOWN, PAGE, SUMMARY


def export(guide_directory: Path | str, target: Path | str) -> None:
    """Write the guide to `target`, whole or not at all, in the format that its suffix names."""
    guide_directory, target = Path(guide_directory), Path(target)
    write = _WRITERS.get(target.suffix.lower())
    if write is None:
        raise OutputError(
            f"Cannot tell the format of {target}; end its name with one of {', '.join(FORMATS)}."
        )
    guide = load_for_readers(guide_directory)
    source = _source(guide, guide_directory)
    if source is not None and _same_file(source, target):
        raise OutputError(f"{target} is what the guide was made from; choose another name.")
    if target.name.lower() in (MARKDOWN, PAGE) and target.with_name(SUMMARY).exists():
        raise OutputError(f"{target} is one of a guide's own files; choose another name.")
    write(guide, guide_directory, target)


def _source(guide: Guide, directory: Path) -> Path | None:
    return (directory / guide.source.path).resolve() if guide.source.path else None


def _same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _work_instruction(guide: Guide, directory: Path, target: Path) -> None:
    with needs_extra(f"Export to {target.suffix[1:].upper()}", "export"):
        if target.suffix.lower() == ".pdf":
            from prism_video.export.pdf import render
        else:
            from prism_video.export.word import render
    pictures = read_pictures(directory, guide)
    write_atomically(target, render(compose(guide, pictures), pictures))


def _html(guide: Guide, directory: Path, target: Path) -> None:
    urls = {
        path: f"data:image/jpeg;base64,{base64.b64encode(picture).decode()}"
        for path, picture in read_pictures(directory, guide).items()
    }
    write_atomically(target, render_html(guide, urls.get, player=False).encode())


def _markdown(guide: Guide, directory: Path, target: Path) -> None:
    """Pictures go in a folder beside it, named by content so that none replaces a different file."""
    urls = {}
    for path, picture in read_pictures(directory, guide).items():
        name = f"{target.stem}-pictures/{checksum(picture)[:16]}.jpg"
        write_atomically(target.parent / name, picture)
        urls[path] = relative_url(name)
    write_atomically(target, render_markdown(guide, urls.get).encode())


def _vtt(guide: Guide, directory: Path, target: Path) -> None:
    source = _source(guide, directory)
    if (
        source is not None
        and _same_file(source.parent, target.parent)
        and target.name.lower().startswith(f"{source.stem.lower()}.")
    ):
        raise OutputError(
            f"{target} would be taken for the subtitles of {source.name}; call it {source.stem}-chapters.vtt."
        )
    write_atomically(target, render_vtt(guide).encode())


def _description(guide: Guide, directory: Path, target: Path) -> None:
    write_atomically(target, render_description(guide).encode())


def _skim(guide: Guide, directory: Path, target: Path) -> None:
    from prism_video.media import probe
    from prism_video.media.transcode import write_skim

    source, spans = _source(guide, directory), skim_spans(guide)
    if not guide.source.has_video or not spans:
        raise InputError(f"A skim needs a video with steps, and {guide.source.name} is not one.")
    if source is None or not source.exists():
        raise InputError(f"A skim needs the video {source or guide.source.name}, which is not there.")
    media = probe(source, guide.settings.get("frame_rate"))
    if guide.source.fingerprint not in ("", media.fingerprint):
        raise InputError(f"{source} has changed since the guide was made; summarize it again.")
    write_skim(media, spans, target, muted_spans(guide))


_WRITERS: dict[str, Callable[[Guide, Path, Path], None]] = {
    ".pdf": _work_instruction,
    ".docx": _work_instruction,
    ".html": _html,
    ".md": _markdown,
    ".vtt": _vtt,
    ".txt": _description,
    ".mp4": _skim,
}
FORMATS = tuple(suffix.removeprefix(".") for suffix in _WRITERS)
