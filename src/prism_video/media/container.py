"""Open a media file safely and read its packets on the player's clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import av
from av.container import InputContainer
from av.format import Flags
from av.stream import Disposition, Stream

from prism_video.errors import InputError

# Only formats that hold their own data. Playlists, concat scripts and image patterns name other files.
FORMATS = (
    "mov,matroska,avi,asf,flv,mpeg,mpegts,mxf,ogg,dv,rm,wtv,nut,ivf,gif,apng,yuv4mpegpipe,"
    "h264,hevc,mpegvideo,m4v,obu,mp3,aac,ac3,eac3,wav,w64,flac,aiff,caf,amr,au,wv"
)
# Broadcast streams restart their clock where recordings were joined. Smaller jumps are real gaps.
JUMP_BACK, JUMP_AHEAD = 1.0, 60.0
MAX_READ_ERRORS = 100  # in a row

AnyStream = TypeVar("AnyStream", bound=Stream)


@dataclass
class TimedPacket:
    packet: "av.Packet[Any]"
    start: float
    end: float


def open_container(path: Path) -> InputContainer:
    """The file as a container that can reach no other file or address."""
    try:
        return av.open(
            f"file:{path.absolute()}",
            container_options={"format_whitelist": FORMATS, "protocol_whitelist": "file"},
        )
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except av.FFmpegError:
        raise InputError(
            f"{path} is not a video or sound file that can be read: it is damaged, incomplete, "
            "a playlist or another kind of file."
        ) from None


def format_name(container: InputContainer) -> str:
    return container.format.name.partition(",")[0]


def main_stream(streams: Sequence[AnyStream]) -> AnyStream | None:
    """The track that a player would start with."""
    artwork = Disposition.attached_pic | Disposition.timed_thumbnails
    aside = Disposition.comment | Disposition.visual_impaired
    return min(
        (stream for stream in streams if not stream.disposition & artwork),
        key=lambda stream: (
            stream.codec_context is None,
            bool(stream.disposition & aside),
            not stream.disposition & Disposition.default,
        ),
        default=None,
    )


def has_steady_clock(container: InputContainer) -> bool:
    """Whether a timestamp means the same wherever reading starts, so that seeking is safe."""
    unsteady = Flags.ts_discont | Flags.no_timestamps
    return not container.format.flags & unsteady.value


def timed_packets(
    container: InputContainer, streams: Sequence[Stream], origin: float
) -> Iterator[TimedPacket]:
    """The streams' packets in file order, for as far as the file can be read."""
    mend_jumps = not has_steady_clock(container)
    ticks = {stream.index: float(stream.time_base or 0) for stream in streams}
    shifts = dict.fromkeys(ticks, -origin)
    ends: dict[int, float] = {}
    for packet in _readable_packets(container, streams):
        index = packet.stream_index
        stamp = packet.dts if packet.pts is None else packet.pts
        expected = ends.get(index, 0.0)
        start = expected if stamp is None else stamp * ticks[index] + shifts[index]
        if mend_jumps and index in ends and not -JUMP_BACK < start - expected < JUMP_AHEAD:
            shifts[index] += expected - start
            start = expected
        end = start + (packet.duration or 0) * ticks[index]
        ends[index] = max(end, expected)
        yield TimedPacket(packet, round(start, 6), round(end, 6))


def decode(stream: Stream, packet: "av.Packet[Any] | None") -> list[Any]:
    """The frames that a packet releases (None releases the rest); a damaged packet gives none."""
    try:
        return list(stream.codec_context.decode(packet))  # type: ignore[union-attr]
    except av.FFmpegError:
        return []


def _readable_packets(container: InputContainer, streams: Sequence[Stream]) -> Iterator["av.Packet[Any]"]:
    errors = 0
    while errors < MAX_READ_ERRORS:
        try:
            for packet in container.demux(list(streams)):
                if packet.size:
                    errors = 0
                    yield packet
            return
        except av.FFmpegError:
            errors += 1
        except IndexError:  # PyAV raises it at the end of a file in which a new track appeared
            return
