"""Bring an upload or a download into the library, and make its guide."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

from prism_video.api import Summarizer
from prism_video.domains import read_checklist
from prism_video.errors import InputError
from prism_video.files import safe_name, write_atomically, writing
from prism_video.media import probe
from prism_video.media.download import download
from prism_video.media.subtitles import read_events
from prism_video.store import guide_directory
from prism_video.types import Progress
from prism_video.web.jobs import Job
from prism_video.web.library import Library

CHECKLIST = "checklist.txt"


@dataclass(frozen=True)
class Upload:
    name: str
    content: BinaryIO


def plain_name(name: str) -> str:
    """The last part of a name that a browser sent, safe to use on disk."""
    file = PureWindowsPath(name)  # splits at both kinds of slash
    return safe_name(file.stem) + (f".{safe_name(file.suffix)[:10]}" if file.suffix else "")


class Intake:
    def __init__(self, library: Library, summarizer: Summarizer) -> None:
        self._library = library
        self._summarizer = summarizer
        self._videos = library.workspace / "videos"  # one folder per fingerprint

    def receive(
        self, job: Job, folder: Path, video: Upload | None, subtitles: Upload | None, checklist: str
    ) -> None:
        """Store a job's files, refusing at once those that cannot be used."""
        with writing(folder), _short_paths(folder / "subtitles", folder / "input", folder):
            if checklist.strip():
                write_atomically(folder / CHECKLIST, checklist.encode())
                read_checklist(folder / CHECKLIST)
            if subtitles:
                read_events(_save(subtitles, folder / "subtitles"))
            if video:
                self._shelve(job, _save(video, folder / "input"))

    def run(self, job: Job, folder: Path, progress: Progress) -> str:
        """Returns the id of the guide."""
        if job.url and not job.fingerprint:
            progress("download video", 0, None)
            with writing(folder):
                self._shelve(job, download(job.url, folder / "input", allow_private=False, progress=progress))
        path = self._videos / job.fingerprint / job.name
        directory = guide_directory(self._library.root, job.name, path, job.fingerprint)
        expect = next(folder.glob(CHECKLIST), None)
        subtitles = next(folder.glob("subtitles/*"), None)
        with _short_paths(path.parent, folder / "subtitles", folder):
            self._summarizer.run(
                path, directory, subtitles=subtitles, about=job.about, expect=expect, progress=progress
            )
        return self._library.notice(directory)

    def discard(self, job: Job, others: list[Job]) -> None:
        """Remove the recording of a job that made no guide, unless something else uses it."""
        if job.fingerprint and job.state != "done":
            entries = self._library.entries(patience=None)
            used = {other.fingerprint for other in others} | {entry.fingerprint for entry in entries}
            if job.fingerprint not in used:
                shutil.rmtree(self._videos / job.fingerprint, ignore_errors=True)

    def _shelve(self, job: Job, recording: Path) -> None:
        """Move a recording, with any subtitles beside it, to where the same recording always goes."""
        fingerprint = probe(recording).fingerprint
        (self._videos / fingerprint).mkdir(parents=True, exist_ok=True)
        for file in list(recording.parent.glob("[!.]*")):
            file.replace(self._videos / fingerprint / file.name)
        job.name, job.fingerprint = recording.name, fingerprint


def _save(upload: Upload, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / plain_name(upload.name)
    with path.open("wb") as file:
        shutil.copyfileobj(upload.content, file)
    return path


@contextmanager
def _short_paths(*folders: Path) -> Iterator[None]:
    """Make messages name files as the user knows them, without the app's own folders."""
    try:
        yield
    except InputError as error:
        message = str(error)
        for folder in folders:
            message = message.replace(f"{folder}{os.sep}", "")
        raise InputError(message) from None
