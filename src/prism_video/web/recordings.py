"""The recording behind a guide: for the player, and for new pictures."""

import logging
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from prism_video.errors import InputError, PrismError
from prism_video.guide import Guide
from prism_video.media import Media, fetch_frames, probe
from prism_video.media.transcode import playable_in_browser, write_playable_copy
from prism_video.vision.pictures import picture_file

log = logging.getLogger(__name__)


def find_recording(directory: Path, guide: Guide) -> Media:
    """The guide's input, wherever it lies.

    A summary.json can name any path, so only video or sound with the guide's own fingerprint counts.
    """
    missing = InputError(f"{guide.source.name} has moved or changed since this guide was made.")
    if not guide.source.path or not guide.source.fingerprint:
        raise missing
    try:
        path = directory / guide.source.path
        status = path.stat()
        version = status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns
        media = _probe(path, guide.settings.get("frame_rate"), version)
    except (PrismError, OSError, ValueError, TypeError):
        raise missing from None
    if media.fingerprint != guide.source.fingerprint:
        raise missing
    if not media.has_video and not media.has_audio:
        raise InputError("This guide was made from subtitles, so there is nothing to play.")
    return media


@lru_cache(maxsize=64)
def _probe(path: Path, frame_rate: float | None, version: tuple[int, ...]) -> Media:
    """A player asks again at every seek. `version` makes a changed file miss the cache."""
    return probe(path, frame_rate)


def capture(media: Media, time: float) -> tuple[str, bytes]:
    """The path and the bytes of a keyframe that shows `time`."""
    image = next(fetch_frames(media, [time]), None)
    if image is None:
        raise InputError("The recording has no picture at that time.")
    return picture_file(image, time)


@dataclass(frozen=True)
class Playback:
    state: Literal["ready", "preparing", "absent"]
    file: Path | None = None
    message: str = ""


class Players:
    """Finds a file that browsers play, converting in the background, one at a time, where needed."""

    def __init__(self, copies: Path) -> None:
        self._copies = copies
        self._outcomes: dict[str, Playback] = {}  # of conversions that are running or have failed
        self._lock = threading.Lock()
        self._converting = threading.Lock()

    def playback(self, directory: Path, guide: Guide, convert: bool = False) -> Playback:
        """With `convert`, a copy is made even of a file that browsers usually play."""
        try:
            media = find_recording(directory, guide)
        except InputError as error:
            return Playback("absent", message=str(error))
        copy = self._copies / f"{media.fingerprint}.mp4"
        if media.fingerprint not in self._outcomes:
            if copy.is_file():
                return Playback("ready", copy)
            if not convert and playable_in_browser(media.path):
                return Playback("ready", media.path)
        with self._lock:
            if media.fingerprint not in self._outcomes:
                self._outcomes[media.fingerprint] = Playback("preparing", message="Making a playable copy…")
                threading.Thread(target=self._convert, args=(media, copy), daemon=True).start()
            outcome = self._outcomes[media.fingerprint]
            if outcome.state == "absent":
                del self._outcomes[media.fingerprint]  # said once; the next visit tries again
            return outcome

    def _convert(self, media: Media, copy: Path) -> None:
        failure = None
        try:
            with self._converting:
                write_playable_copy(media, copy)
        except Exception as error:
            log.debug("No playable copy of %s", media.path, exc_info=error)
            failure = Playback("absent", message=f"No playable copy could be made: {error}")
        with self._lock:
            del self._outcomes[media.fingerprint]
            if failure:
                self._outcomes[media.fingerprint] = failure
