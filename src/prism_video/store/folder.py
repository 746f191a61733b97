"""Change the files of one guide folder so that it is whole at every moment."""

import logging
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from pydantic import TypeAdapter

from prism_video.errors import OutputError
from prism_video.files import checksum, locked, write_atomically, write_durably
from prism_video.guide.pictures import FRAMES
from prism_video.store.layout import BASELINE, LEDGER, LOCK, MARKDOWN, PAGE, STAGING, SUMMARY

log = logging.getLogger(__name__)
_LEDGER_FORMAT = TypeAdapter(dict[str, list[str]])


def is_picture_path(path: str) -> bool:
    """Whether `path` names a file directly inside `frames/`."""
    folder, _, name = path.partition("/")
    return folder == FRAMES and name not in ("", ".", "..") and not set(name) & set("/\\:\0")


class Folder:
    """A guide folder whose lock is held. It replaces and removes only the files that it wrote."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._ledger: dict[str, list[str]] = {}
        with suppress(FileNotFoundError, ValueError):  # with no record, every file counts as the user's
            self._ledger = _LEDGER_FORMAT.validate_json((directory / LEDGER).read_bytes())

    @classmethod
    @contextmanager
    def opened(cls, directory: Path) -> Iterator["Folder"]:
        with locked(directory / LOCK):
            folder = cls(directory)
            folder._settle()
            try:
                yield folder
            finally:
                folder._settle()

    def is_theirs(self, name: str) -> bool:
        """Whether the file exists and is not as we wrote it."""
        path = self.directory / name
        return path.exists() and checksum(path.read_bytes()) not in self._ledger.get(name, ())

    def adopt(self, name: str, data: bytes) -> None:
        """Count the file as ours if it holds exactly `data`."""
        self._ledger.setdefault(name, []).append(checksum(data))

    def commit(self, pictures: Mapping[str, bytes], documents: Mapping[str, bytes]) -> None:
        """Write everything aside, then move it in: pictures first, then `documents` in their order."""
        for name in pictures:
            if not is_picture_path(name):
                raise OutputError(f"A guide's pictures belong in {FRAMES}/, and {name} is not there.")
        files = {name: data for name, data in pictures.items() if not (self.directory / name).exists()}
        files |= {self._place_for(name): data for name, data in documents.items()}
        for name, data in files.items():
            write_durably(self.directory / STAGING / name, data)
            self.adopt(name, data)
        self._save_ledger()  # both versions count as ours while they change places
        for name, data in files.items():
            (self.directory / name).parent.mkdir(exist_ok=True)
            (self.directory / STAGING / name).replace(self.directory / name)
            self._ledger[name] = [checksum(data)]
        with suppress(OutputError):  # the guide is in place, and the longer ledger serves as well
            self._save_ledger()

    def clear_pictures(self, keep: set[str]) -> None:
        """Remove our pictures that neither `keep` nor a document of the user's refers to."""
        documents = [
            path.read_bytes()
            for pattern in ("*.md", "*.html", "*.json")
            for path in self.directory.glob(pattern)
            if path.is_file() and path.name != SUMMARY and self.is_theirs(path.name)
        ]
        for name in [name for name in self._ledger if is_picture_path(name) and name not in keep]:
            if not self.is_theirs(name) and not any(quote(name).encode() in text for text in documents):
                (self.directory / name).unlink(missing_ok=True)
                del self._ledger[name]
        with suppress(OutputError):
            self._save_ledger()

    def _place_for(self, name: str) -> str:
        """`name`, or `summary.new.md` and the like when the user has changed that page."""
        place = name
        while name in (MARKDOWN, PAGE) and self.is_theirs(place):
            place = str(PurePosixPath(place).with_suffix(f".new{PurePosixPath(name).suffix}"))
        if place != name:
            log.warning(
                "%s was changed by hand, so it is kept; the new one is %s.", self.directory / name, place
            )
        return place

    def _save_ledger(self) -> None:
        write_atomically(self.directory / LEDGER, _LEDGER_FORMAT.dump_json(self._ledger))

    def _settle(self) -> None:
        """Finish or discard an interrupted commit. The baseline must change exactly when the summary does."""
        staging = self.directory / STAGING
        if (staging / BASELINE).exists() and not (staging / SUMMARY).exists():
            (staging / BASELINE).replace(self.directory / BASELINE)
        (staging / BASELINE).unlink(missing_ok=True)
        shutil.rmtree(staging, ignore_errors=True)
