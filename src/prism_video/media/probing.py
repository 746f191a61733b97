"""Find out what an input holds, and refuse at once what cannot be used."""

import hashlib
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

import av
import numpy as np
import xxhash
from av.container import InputContainer
from av.stream import Stream
from av.video.frame import PictureType
from av.video.stream import VideoStream

from prism_video.errors import InputError
from prism_video.media.container import decode, format_name, main_stream, open_container, timed_packets
from prism_video.media.inputs import SUBTITLE_SUFFIXES, list_folder
from prism_video.media.picture import PROGRESSIVE, displayed_size
from prism_video.media.source import Media, VideoTrack, check_duration, check_size
from prism_video.media.stills import numbered_stills, read_still
from prism_video.media.subtitles import read_events

PROBED_PACKETS = 1000
STATED_DURATION = {"mov", "matroska", "avi", "asf", "flv", "mxf", "flac"}  # other formats only estimate it
STORED_ORDER_TIMES = {"avi", "asf", "h264", "hevc", "m4v", "mpegvideo"}  # wrong if pictures are reordered


def probe(path: Path | str, frame_rate: float | None = None) -> Media:
    """Describe a video, a sound file, a subtitle file or a folder of frames shown at `frame_rate`."""
    path = Path(path)
    try:
        if path.is_dir():
            return _probe_folder(path, frame_rate)
        if path.stat().st_size == 0 or not path.is_file():
            raise InputError(f"{path} is empty." if path.is_file() else f"{path} is not a regular file.")
        media = _probe_subtitles(path) if path.suffix.lower() in SUBTITLE_SUFFIXES else _probe_recording(path)
        return replace(media, fingerprint=_fingerprint(path))
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _probe_subtitles(path: Path) -> Media:
    return Media(path, path.name, max(event.end for event in read_events(path)), "")


def _probe_folder(folder: Path, frame_rate: float | None) -> Media:
    stills = numbered_stills(list_folder(folder))
    if not stills:
        raise InputError(f"{folder} holds no numbered frames, such as 0001.png.")
    if frame_rate is None or frame_rate <= 0:
        raise InputError(f"{folder} is a folder of frames: say how many make one second with --frame-rate.")
    duration = len(stills) / frame_rate
    check_duration(folder, duration)
    height, width, _ = read_still(stills[0]).shape
    hasher = xxhash.xxh3_128(repr(float(frame_rate)).encode())
    for still in stills:
        hasher.update(_fingerprint(still).encode())
    name = folder.resolve().name
    return Media(folder, name, duration, hasher.hexdigest(), True, False, width, height, stills=tuple(stills))


def _probe_recording(path: Path) -> Media:
    with open_container(path) as container:
        video, audio = main_stream(container.streams.video), main_stream(container.streams.audio)
        if audio is not None and audio.codec_context is None:
            audio = None
        streams: list[Stream] = [stream for stream in (video, audio) if stream is not None]
        if not streams:
            raise InputError(f"{path} holds no video or sound that can be decoded.")
        origin = (container.start_time or 0) / av.time_base
        duration = _stated_duration(container, streams, origin)
        check_duration(path, duration or 0)
        track = None if video is None else _probe_video(path, container, video)
        audio_index = None if audio is None else audio.index
        if duration and video is not None and format_name(container) == "mov":
            duration = max(duration, _last_picture_end(container, video, duration, origin))
            check_duration(path, duration)
        indexes = [stream.index for stream in streams]
    duration = duration or _measured_duration(path, indexes, origin)
    width, height = displayed_size(track, track.width, track.height) if track else (0, 0)
    has_audio = audio_index is not None
    return Media(
        path, path.name, duration, "", bool(track), has_audio, width, height, origin, track, audio_index
    )


def _stated_duration(container: InputContainer, streams: list[Stream], origin: float) -> float | None:
    """The length in the header, where that can be trusted. It outlives the truncation of the file."""
    name = format_name(container)
    if name == "mov" and all(stream.duration for stream in streams):
        ends = [((s.start_time or 0) + (s.duration or 0)) * (s.time_base or 0) for s in streams]
        seconds = float(max(ends)) - origin
    elif name in STATED_DURATION and origin < 0.5:  # writers disagree on whether a late start counts
        seconds = (container.duration or 0) / av.time_base
    else:
        return None
    return seconds if seconds > 0 else None


def _last_picture_end(
    container: InputContainer, stream: VideoStream, duration: float, origin: float
) -> float:
    """With reordered pictures at a variable rate, an MP4's header can leave out the last few."""
    try:
        container.seek(int((origin + duration) / (stream.time_base or 1)), stream=stream)
    except av.FFmpegError:
        return 0.0
    tail = timed_packets(container, [stream], origin)
    return max((item.start + 0.01 for item in tail if not item.packet.is_discard), default=0.0)


def _measured_duration(path: Path, indexes: list[int], origin: float) -> float:
    duration = None
    with open_container(path) as container:
        for item in timed_packets(container, [container.streams[index] for index in indexes], origin):
            duration = max(duration or 0.001, item.end)
            check_duration(path, duration)
    if duration is None:
        raise InputError(f"{path} holds no video or sound that can be decoded.")
    return duration


def _probe_video(path: Path, container: InputContainer, stream: VideoStream) -> VideoTrack:
    decoder = stream.codec_context
    if decoder is None:
        raise InputError(f"The video in {path} uses a codec that cannot be decoded; convert it to H.264.")
    check_size(path, decoder.width, decoder.height)
    packets = (item.packet for item in islice(timed_packets(container, [stream], 0), PROBED_PACKETS))
    frame = next((frame for packet in packets for frame in decode(stream, packet)), None)
    frame = frame or next(iter(decode(stream, None)), None)
    if frame is None:
        raise InputError(f"No picture in {path} can be decoded: it is damaged or copy-protected.")
    check_size(path, frame.width, frame.height)

    untimed = format_name(container) in STORED_ORDER_TIMES and decoder.has_b_frames
    split_fields = decoder.name == "h264" and decoder.field_order not in PROGRESSIVE
    skippable = not untimed and not split_fields
    # Live encoders may flag "keyframes" that only begin a gradual refresh, so try a later one alone.
    if skippable and (keyframe := next((packet for packet in packets if packet.is_keyframe), None)):
        decoder.flush_buffers()
        alone = decode(stream, keyframe) + decode(stream, None)
        skippable = any(picture.key_frame or picture.pict_type == PictureType.I for picture in alone)
    pixel_aspect = float(stream.sample_aspect_ratio or 1)
    if not 0.1 < pixel_aspect < 10:
        pixel_aspect = 1.0
    rate, (turns, mirrored) = float(stream.guessed_rate or 0), _orientation(frame)
    return VideoTrack(stream.index, frame.width, frame.height, rate, pixel_aspect, turns, mirrored, skippable)


def _orientation(frame: av.VideoFrame) -> tuple[int, bool]:
    """Quarter turns anticlockwise, and whether to mirror afterwards."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 0, False
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].astype(float)
    mirrored = bool(a * d - b * c < 0)
    return round(np.arctan2(-b, -a if mirrored else a) / (np.pi / 2)) % 4, mirrored


def _fingerprint(path: Path) -> str:
    status = path.stat()
    return _hash_file(path.absolute(), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=256)
def _hash_file(path: Path, *version: int) -> str:
    """Of every byte, at the speed of the disk. `version` makes a changed file miss the cache."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()
