"""Write H.264 and AAC copies that any browser plays: of a whole recording, or of its highlights."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, repeat
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorPrimaries, Colorspace, ColorTrc, VideoReformatter

from prism_video.errors import InputError, OutputError
from prism_video.files import replacing, writing
from prism_video.intervals import Interval, merged
from prism_video.media.audio import sound_blocks
from prism_video.media.container import format_name, main_stream, open_container
from prism_video.media.frames import frames_in_runs
from prism_video.media.picture import PROGRESSIVE, shrink
from prism_video.media.source import Media
from prism_video.types import Floats, Image

LONGEST_SIDE = 1280
MIN_FPS, MAX_FPS = 5, 30
SOUND_RATE = 48_000
FADE = SOUND_RATE // 100  # samples at each cut, which would otherwise click
MAX_ORIGIN = 0.25  # seconds; browsers differ on whether a later start counts as time 0
# By suffix: the container, and the codecs in it that current Chrome, Firefox and Safari all play.
PLAYABLE = {
    ".mp4": ("mov", {"h264", "aac", "mp3"}),
    ".m4v": ("mov", {"h264", "aac", "mp3"}),
    ".mov": ("mov", {"h264", "aac"}),
    ".m4a": ("mov", {"aac"}),
    ".webm": ("matroska", {"vp8", "vp9", "opus", "vorbis"}),
    ".mp3": ("mp3", {"mp3"}),
    ".wav": ("wav", {"pcm_s16le"}),
    ".flac": ("flac", {"flac"}),
}


def playable_in_browser(path: Path) -> bool:
    """Whether browsers play and seek this file as it is, on the same clock as its guide."""
    expected, codecs = PLAYABLE.get(path.suffix.lower(), ("", set()))
    if not expected or not path.is_file():
        return False
    try:
        container = open_container(path)
    except InputError:
        return False
    with container:
        video, audio = main_stream(container.streams.video), main_stream(container.streams.audio)
        decoders = [stream.codec_context for stream in (video, audio) if stream is not None]
        return (
            format_name(container) == expected
            and bool(container.duration and decoders)
            and (container.start_time or 0) / av.time_base < MAX_ORIGIN
            and all(decoder and decoder.codec.canonical_name in codecs for decoder in decoders)
            and (video is None or video.codec_context.pix_fmt in ("yuv420p", "yuvj420p"))
            and (video is None or video.codec_context.field_order in PROGRESSIVE)
        )


def write_playable_copy(media: Media, target: Path) -> None:
    """Write an upright MP4 with the same times as the original."""
    write_skim(media, [(0.0, math.inf)], target)


def write_skim(media: Media, spans: Iterable[Interval], target: Path, muted: Sequence[Interval] = ()) -> None:
    """Write an MP4 of the spans, in time order, silent where `muted`. It appears whole or not at all."""
    if not media.has_video and not media.has_audio:
        raise InputError(f"{media.path} has no picture or sound to copy.")
    kept = merged((max(0.0, start), min(end, media.duration)) for start, end in spans)
    if not kept:
        raise InputError(f"None of the parts to keep lies within {media.path}.")
    if target.exists() and target.samefile(media.path):
        raise OutputError(f"{target} is the original recording; choose another name.")
    with writing(target), replacing(target) as partial:
        try:
            with av.open(f"file:{partial}", "w", "mp4", container_options={"movflags": "+faststart"}) as file:
                _encode(media, kept, muted, file)
        except av.FFmpegError as error:
            raise OutputError(f"Cannot write {target}: {error.strerror}.") from None
        if not partial.exists():
            raise InputError(f"The parts to keep cannot be read from {media.path}.")


def _encode(
    media: Media, spans: Sequence[Interval], muted: Sequence[Interval], file: OutputContainer
) -> None:
    """Pictures and sound advance together, one frame's time at a step, so that they cannot drift."""
    fps = _output_rate(media)
    counts = [(start, max(1, round((end - start) * fps))) for start, end in spans]
    video = _video_packets(media, counts, fps, file) if media.has_video else None
    audio = _audio_packets(_sound_by_frame(media, counts, fps, muted), file) if media.has_audio else None
    for packets in zip(*filter(None, (video, audio)), strict=False):
        file.mux(list(chain(*packets)))
    for stream in file.streams:
        if stream.codec_context and stream.codec_context.is_open:
            file.mux(stream.encode())  # type: ignore[attr-defined]


def _output_rate(media: Media) -> int:
    """The source's rate, or a whole fraction of it so that motion stays even."""
    rate = round(media.video.frame_rate if media.video else len(media.stills) / (media.duration or 1))
    return max(MIN_FPS, rate // math.ceil(rate / MAX_FPS)) if rate else MAX_FPS


def _video_packets(
    media: Media, counts: list[tuple[float, int]], fps: int, file: OutputContainer
) -> Iterator[list["av.Packet[av.VideoStream]"]]:
    width, height = shrink((media.width, media.height), (LONGEST_SIDE, LONGEST_SIDE))
    size = max(2, width - width % 2), max(2, height - height % 2)  # 4:2:0 needs even sides
    stream = file.add_stream("libx264", fps, {"preset": "veryfast", "crf": "23", "g": str(2 * fps)})
    assert isinstance(stream, av.VideoStream)
    encoder = stream.codec_context
    encoder.width, encoder.height, encoder.thread_type = *size, "AUTO"
    encoder.colorspace, encoder.color_primaries = Colorspace.ITU709, ColorPrimaries.BT709
    encoder.color_trc = ColorTrc.BT709
    runs = ([start + (step + 0.25) / fps for step in range(count)] for start, count in counts)
    reformatter = VideoReformatter()

    def encode(step: int, image: Image) -> list["av.Packet[av.VideoStream]"]:
        frame = av.VideoFrame.from_ndarray(image, "rgb24")
        frame = reformatter.reformat(frame, format="yuv420p", dst_colorspace=Colorspace.ITU709)
        frame.pts, frame.time_base = step, Fraction(1, fps)
        return stream.encode(frame)

    frames = frames_in_runs(media, runs, size, hold=len(counts) > 1)  # a short span would shift the next
    return (encode(step, frame.image) for step, frame in enumerate(frames))


def _audio_packets(
    sound: Iterator[tuple[int, Floats]], file: OutputContainer
) -> Iterator[list["av.Packet[av.AudioStream]"]]:
    stream = file.add_stream("aac", SOUND_RATE, {"aac_coder": "fast"}, layout="stereo", bit_rate=128_000)

    def encode(position: int, samples: Floats) -> list["av.Packet[av.AudioStream]"]:
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "flt", "stereo")
        frame.sample_rate, frame.pts, frame.time_base = SOUND_RATE, position, Fraction(1, SOUND_RATE)
        return stream.encode(frame)

    return (encode(*piece) for piece in sound)


def _sound_by_frame(
    media: Media, counts: list[tuple[float, int]], fps: int, muted: Sequence[Interval]
) -> Iterator[tuple[int, Floats]]:
    """Each frame's sound with its place in the output; silence once the track has ended."""
    blocks = chain(sound_blocks(media, SOUND_RATE, "stereo"), repeat(np.zeros((SOUND_RATE, 2), np.float32)))
    ramp = np.linspace(0, 1, FADE, dtype=np.float32)[:, None]
    buffer, buffer_start, step = np.zeros((0, 2), np.float32), 0, 0
    for start, count in counts:
        source = max(round(start * SOUND_RATE), buffer_start)
        for number in range(count):
            position = step * SOUND_RATE // fps
            length = (step + 1) * SOUND_RATE // fps - position
            while buffer_start + len(buffer) < source + length:
                passed = min(source - buffer_start, len(buffer))
                buffer, buffer_start = np.concatenate([buffer[passed:], next(blocks)]), buffer_start + passed
            samples = buffer[source - buffer_start :][:length].copy()
            if any(
                first < (source + length) / SOUND_RATE and source / SOUND_RATE < last for first, last in muted
            ):
                samples[:] = 0
            if number == 0:
                samples[:FADE] *= ramp
            if number == count - 1:
                samples[-FADE:] *= ramp[::-1]
            yield position, samples
            source, step = source + length, step + 1
