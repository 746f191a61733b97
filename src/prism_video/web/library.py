"""The guides under one folder, listed from memory and addressed by ids rather than paths."""

import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from prism_video.errors import InputError
from prism_video.files import checksum
from prism_video.render.outline import relative_url
from prism_video.store import find_guides, load_for_readers
from prism_video.store.folder import is_picture_path
from prism_video.store.layout import PRIVATE, SUMMARY
from prism_video.web.failures import NotFoundError

SCAN_PATIENCE = 0.15  # seconds that a listing waits for a fresh scan before it uses the last one
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")


class Entry(BaseModel):
    """A guide as the library lists it. One that cannot be read has a `problem`."""

    id: str
    folder: str
    modified: float
    title: str
    source: str = ""
    fingerprint: str = ""
    duration: float = 0
    steps: int = 0
    weak: int = 0
    edited: bool = False
    cover: str | None = None
    problem: str | None = None


@dataclass(frozen=True)
class _Known:
    directory: Path
    stamp: tuple[int, int, int]
    entry: Entry


def picture_url(guide_id: str, path: str) -> str | None:
    return f"/guides/{guide_id}/{relative_url(path)}" if is_picture_path(path) else None


class Library:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.workspace = self.root / PRIVATE  # uploads, jobs and playable copies
        self._known: dict[str, _Known] = {}
        self._lock = threading.Lock()
        self._scanner = ThreadPoolExecutor(1, "library")
        self._scan: Future[None] = self._scanner.submit(self._read_all)
        self._first_scan = self._scan

    def entries(self, patience: float | None = SCAN_PATIENCE) -> list[Entry]:
        """Newest first."""
        self._first_scan.result()
        with self._lock:
            if self._scan.done():
                self._scan = self._scanner.submit(self._read_all)
        wait([self._scan], patience)
        entries = [known.entry for known in self._known.copy().values()]
        return sorted(entries, key=lambda entry: entry.modified, reverse=True)

    def id_of(self, directory: Path) -> str:
        return checksum(os.fsencode(directory.relative_to(self.root).as_posix()))[:12]

    def directory(self, guide_id: str) -> Path:
        if guide_id not in self._known:
            self.entries(patience=None)
        known = self._known.get(guide_id)
        if known is None or not self.holds(known.directory / SUMMARY):
            raise NotFoundError("The library has no such guide.")
        return known.directory

    def picture(self, guide_id: str, path: str) -> Path:
        file = self.directory(guide_id) / path
        if not is_picture_path(path) or file.suffix.lower() not in PICTURE_SUFFIXES or not self.holds(file):
            raise NotFoundError("The guide has no such picture.")
        return file

    def holds(self, file: Path) -> bool:
        """Whether this is a file inside the library, and not a link out of it."""
        return os.path.isfile(file) and file.resolve().is_relative_to(self.root)  # noqa: PTH113 (never raises)

    def notice(self, directory: Path) -> str:
        """Take in a guide that is new or has changed. Returns its id."""
        guide_id = self.id_of(directory)
        with suppress(OSError):  # it has just been removed
            status = (directory / SUMMARY).stat()
            stamp = (status.st_ino, status.st_size, status.st_mtime_ns)
            known = self._known.get(guide_id)
            if (known is None or known.stamp != stamp) and self.holds(directory / SUMMARY):
                self._known[guide_id] = _Known(directory, stamp, self._describe(directory, status.st_mtime))
        return guide_id

    def close(self) -> None:
        self._scanner.shutdown(wait=False, cancel_futures=True)

    def _read_all(self) -> None:
        before = set(self._known)
        for gone in before - {self.notice(directory) for directory in find_guides(self.root)}:
            del self._known[gone]

    def _describe(self, directory: Path, modified: float) -> Entry:
        folder = printable(directory.relative_to(self.root).as_posix())
        entry = Entry(id=self.id_of(directory), folder=folder, modified=modified, title=folder)
        try:
            guide = load_for_readers(directory)
        except InputError as error:
            return entry.model_copy(update={"problem": printable(str(error))})
        pictures = [step.keyframe.shown_path for step in guide.steps if step.keyframe]
        details = {
            "title": guide.title,
            "source": guide.source.name,
            "fingerprint": guide.source.fingerprint,
            "duration": guide.source.duration,
            "steps": len(guide.steps),
            "weak": sum(step.weak for step in guide.steps),
            "edited": any(step.edited for step in guide.steps),
            "cover": picture_url(entry.id, pictures[len(pictures) // 2]) if pictures else None,
        }
        return entry.model_copy(update=details)


def printable(text: str) -> str:
    """File names need not be valid Unicode."""
    return text.encode(errors="replace").decode()
