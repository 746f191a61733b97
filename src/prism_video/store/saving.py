"""Store a new run's guide, or a user's change to one."""

import logging
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from prism_video.editing.rerun import carry_edits, has_edits
from prism_video.errors import OutputError
from prism_video.files import checksum, locked, writing
from prism_video.guide import Guide
from prism_video.render.html import render_html
from prism_video.render.markdown import render_markdown
from prism_video.store.folder import Folder
from prism_video.store.layout import BASELINE, MARKDOWN, OUTPUT_LOCK, PAGE, SUMMARY
from prism_video.store.naming import claim_file
from prism_video.store.pictures import as_jpeg, open_picture
from prism_video.store.reading import load_baseline, load_for_readers, load_guide, read_json

log = logging.getLogger(__name__)


def save_guide(directory: Path, guide: Guide, pictures: Mapping[str, bytes]) -> Guide:
    """Store a run's result, keeping the edits already in `directory`. Returns what is stored."""
    with writing(directory):
        directory = directory.resolve()
        stored = guide if _create(directory, guide, pictures) else _save_into(directory, guide, pictures)
        claim_file(directory).unlink(missing_ok=True)
        return stored


def update_guide(
    directory: Path, change: Callable[[Guide], Guide], pictures: Mapping[str, bytes] | None = None
) -> Guide:
    """Store `change(the stored guide)` as the user's edit. No other write can come in between."""
    with writing(directory), Folder.opened(directory) as folder:
        current = load_for_readers(directory)
        changed = change(current)
        documents = _rescue(folder, load_guide(directory)) | _documents(changed)
        if load_baseline(directory) is None:
            documents[BASELINE] = _as_json(current)
        folder.commit(_picture_files(directory, changed, pictures or {}), documents)
        return changed


def _create(directory: Path, guide: Guide, pictures: Mapping[str, bytes]) -> bool:
    """Build a new folder out of sight and rename it. False if the folder exists."""
    if directory.exists():
        return False
    with locked(directory.parent / OUTPUT_LOCK):
        if directory.exists():
            return False
        partial = directory.with_name(f".{directory.name}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        try:
            _save_into(partial, guide, pictures)
            partial.rename(directory)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    return True


def _save_into(directory: Path, fresh: Guide, pictures: Mapping[str, bytes]) -> Guide:
    with Folder.opened(directory) as folder:
        guide, baseline, documents = fresh, fresh, {}
        if (directory / SUMMARY).exists():
            current, before = load_guide(directory), load_baseline(directory)
            if current.source.fingerprint != fresh.source.fingerprint and has_edits(current, before):
                raise OutputError(f"{directory} holds an edited guide to another video; use another folder.")
            guide, baseline = carry_edits(fresh, current, before)
            documents = _rescue(folder, current, always=before is None and current != guide)
        documents |= _documents(guide) | {BASELINE: _as_json(baseline)}
        folder.commit(_picture_files(directory, guide, pictures), documents)
        folder.clear_pictures(keep={path for one in guide.pictures for path in (one.path, one.shown_path)})
        return guide


def _picture_files(directory: Path, guide: Guide, new: Mapping[str, bytes]) -> dict[str, bytes]:
    """The new frames that the guide uses, and the marked copies that it lacks."""
    files = {picture.path: new[picture.path] for picture in guide.pictures if picture.path in new}
    for picture in guide.pictures:
        lacking = picture.marks and not (directory / picture.shown_path).exists()
        if lacking and (image := open_picture(directory, picture, data=new.get(picture.path))):
            files[picture.shown_path] = as_jpeg(image)
    return files


def _rescue(folder: Folder, current: Guide, always: bool = False) -> dict[str, bytes]:
    """Recognise our own pages, and copy a summary.json that holds something a rewrite could lose."""
    if not folder.is_theirs(SUMMARY) and not always:
        return {}
    for name, data in _documents(current).items():
        folder.adopt(name, data)
    path = folder.directory / SUMMARY
    if not always and not _has_other_fields(read_json(path), current.model_dump(mode="json")):
        return {}
    data = path.read_bytes()
    copy = f"summary.{checksum(data)[:8]}.json"
    log.warning("%s may hold changes that cannot be carried over; a copy is kept as %s.", path, copy)
    return {copy: data}


def _has_other_fields(stored: object, known: object) -> bool:
    """Whether the file has a field, at any depth, that a guide has not."""
    if isinstance(stored, dict) and isinstance(known, dict):
        return any(
            name not in known or _has_other_fields(value, known[name]) for name, value in stored.items()
        )
    return isinstance(stored, list) and isinstance(known, list) and any(map(_has_other_fields, stored, known))


def _documents(guide: Guide) -> dict[str, bytes]:
    return {
        MARKDOWN: render_markdown(guide).encode(),
        PAGE: render_html(guide).encode(),
        SUMMARY: _as_json(guide),
    }


def _as_json(guide: Guide) -> bytes:
    return guide.model_dump_json(indent=1).encode() + b"\n"
