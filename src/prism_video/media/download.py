"""Fetch one video and its subtitles from a web address, through yt-dlp."""

import hashlib
import heapq
import logging
import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av

from prism_video.errors import InputError, OutputError, PrismError, needs_extra
from prism_video.files import safe_name
from prism_video.media.container import main_stream, open_container
from prism_video.media.inputs import is_url
from prism_video.media.probing import probe
from prism_video.media.source import check_duration
from prism_video.media.subtitles import read_events
from prism_video.types import Progress, no_progress

MAX_DOWNLOAD_BYTES = 20 * 2**30

SUBTITLE_FORMATS = ("vtt", "srt", "ass")
NATIVE = "[protocol~='^(https?|m3u8_native|http_dash_segments)$']"  # what needs no other program
_NOISE = re.compile(r"^ERROR: (\[\w+\] )?| \(caused by .*|; please report .*", re.DOTALL)  # in errors

Info = dict[str, Any]
LOG = logging.getLogger(__name__)
LOG.addHandler(logging.NullHandler())  # failures come back as exceptions; print nothing beside them


def download(
    url: str,
    folder: Path,
    allow_private: bool = False,
    *,
    max_bytes: int = MAX_DOWNLOAD_BYTES,
    progress: Progress = no_progress,
) -> Path:
    """Save the video in `folder` under its title, with the site's subtitles beside it. Done once per URL."""
    if not is_url(url):
        raise InputError("Only addresses that start with http:// or https:// can be downloaded.")
    key = hashlib.sha256(url.encode(errors="replace")).hexdigest()[:12]
    receipt = folder / f".{key}.done"
    try:
        if receipt.exists() and (earlier := folder / receipt.read_text("utf-8")).is_file():
            return earlier
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".download-", dir=folder) as scratch:
            title, files = _fetch(url, Path(scratch).absolute(), allow_private, max_bytes, progress)
            stem = " ".join(safe_name(title, "video", stand_in=" ").split())
            if any(path.name.lower().startswith(f"{stem.lower()}.") for path in folder.iterdir()):
                stem += f"-{key}"
            targets = [file.replace(folder / f"{stem}{file.suffix}") for file in files]
        receipt.write_text(targets[0].name, "utf-8")
    except OSError as error:
        raise OutputError(f"Cannot save the download in {folder}: {error.strerror}.") from None
    return targets[0]


def _fetch(
    url: str, scratch: Path, allow_private: bool, max_bytes: int, progress: Progress
) -> tuple[str, list[Path]]:
    """The title, and the video followed by its subtitles if it has any."""
    with needs_extra("Reading a URL", "url"):
        from yt_dlp.utils import YoutubeDLError

        from prism_video.media.network import Guard, GuardedDownloader

    def report(state: Info) -> None:
        progress("download video", state.get("downloaded_bytes") or 0, state.get("total_bytes"))

    guard = Guard(allow_private, max_bytes)
    options = {
        "format": f"bv*{NATIVE}+ba{NATIVE}/b{NATIVE}/bv*{NATIVE}/ba{NATIVE}",
        "format_sort": ["lang", "res:1080", "vcodec:h264", "acodec:aac"],  # quick to decode, and playable
        "noplaylist": True,
        "extract_flat": "in_playlist",
        "playlist_items": "1:2",  # enough to tell a playlist
        "writesubtitles": True,  # makes sites list theirs
        "writeautomaticsub": True,
        "ffmpeg_location": str(scratch / "none"),  # that program would connect unguarded
        "skip_unavailable_fragments": False,
        "retries": 3,
        "fragment_retries": 3,
        "socket_timeout": 30,
        "cachedir": False,
        "color": "never",
        "noprogress": True,
        "logger": LOG,
        "progress_hooks": [report],
    }
    try:
        with GuardedDownloader(guard, options) as downloader:
            info = _single_video(downloader.extract_info(url, download=False))
            files = [_save_video(downloader, info, scratch)]
            with suppress(YoutubeDLError, InputError):  # without them, the speech is recognised
                files += _save_subtitles(downloader, info, scratch)
    except (YoutubeDLError, PrismError, ValueError) as error:
        if guard.refusal is None and isinstance(error, PrismError):
            raise
        cause = " ".join(_NOISE.sub("", str(error)).split()).rstrip(".")
        raise guard.refusal or InputError(f"The video cannot be downloaded: {cause}.") from None
    return str(info.get("title") or ""), files


def _single_video(info: Info) -> Info:
    if "entries" in info:
        entries = list(info["entries"])
        if len(entries) != 1 or not entries[0].get("format_id"):
            raise InputError("That address is a playlist or a page of several videos; give one video's own.")
        info = entries[0]
    if info.get("is_live"):
        raise InputError("That address is a live stream; try again when it has ended.")
    check_duration("That video", info.get("duration") or 0)
    return info


def _save_video(downloader: Any, info: Info, scratch: Path) -> Path:
    parts = []
    shared = {name: value for name, value in info.items() if name != "requested_formats"}
    for number, choice in enumerate(info.get("requested_formats") or [shared]):
        suffix = choice["ext"] if re.fullmatch(r"\w{2,4}", choice["ext"]) else "mp4"
        parts.append(scratch / f"{number}.{suffix}")
        succeeded, _ = downloader.dl(str(parts[-1]), shared | choice)
        if not succeeded:
            raise InputError("The video cannot be downloaded: the site did not send all of it.")
    try:
        video = parts[0] if len(parts) == 1 else _join(parts[0], parts[1])
        probe(video)
    except (InputError, av.FFmpegError):
        raise InputError("What that address holds is not a video or sound that can be used.") from None
    return video


def _join(picture: Path, sound: Path) -> Path:
    """Put tracks that were served apart into one file, without encoding them again."""
    is_mp4 = {picture.suffix, sound.suffix} <= {".mp4", ".m4a"}
    target = picture.with_name("joined.mp4" if is_mp4 else "joined.mkv")
    with ExitStack() as stack:
        video = main_stream(stack.enter_context(open_container(picture)).streams.video)
        audio = main_stream(stack.enter_context(open_container(sound)).streams.audio)
        if video is None or audio is None:
            return sound if video is None else picture
        file = stack.enter_context(av.open(f"file:{target}", "w", container_options={"fflags": "+bitexact"}))
        tracks = [
            _copied(stream, file.add_stream_from_template(stream, opaque=True)) for stream in (video, audio)
        ]
        for packet in heapq.merge(*tracks, key=lambda packet: (packet.dts or 0) * packet.time_base):
            file.mux(packet)
    return target


def _copied(source: Any, target: Any) -> Iterator[Any]:
    for packet in source.container.demux(source):
        if packet.size:
            packet.stream = target
            yield packet


def _save_subtitles(downloader: Any, info: Info, scratch: Path) -> list[Path]:
    track = choose_subtitles(info)
    if track is None:
        return []
    path = scratch / f"subtitles.{track['ext']}"
    if track.get("data"):
        path.write_text(track["data"], "utf-8")
    elif track.get("protocol", "https") in ("http", "https", "m3u8_native") and is_url(track.get("url", "")):
        downloader.dl(str(path), {"http_headers": info.get("http_headers")} | track, subtitle=True)
    read_events(path)  # an error page is not subtitles
    return [path]


def choose_subtitles(info: Info) -> Info | None:
    """Written subtitles in the spoken language, else any written ones, else the site's own transcript."""
    spoken = (info.get("language") or "en").partition("-")[0]
    written = info.get("subtitles") or {}
    automatic = info.get("automatic_captions") or {}
    heard = [code for code in automatic if code == spoken or code.endswith("-orig")]  # not translated
    heard.sort(key=lambda code: (not code.endswith("-orig"), not code.startswith(spoken)))
    tracks = chain(
        *(written[code] for code in sorted(written, key=lambda code: not code.startswith(spoken))),
        *(automatic[code] for code in heard),
    )
    return next((track for track in tracks if track.get("ext") in SUBTITLE_FORMATS), None)
