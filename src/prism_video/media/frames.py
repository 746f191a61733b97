"""Pictures by time, from a video or a folder of frames."""

import math
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain

import av
from av.container import InputContainer

from prism_video.media.container import has_steady_clock, open_container, timed_packets
from prism_video.media.decoding import Picture, PictureReader
from prism_video.media.picture import Converter, Size, shrink
from prism_video.media.source import Media
from prism_video.media.stills import stills_at
from prism_video.types import Frame, Image

SEEK_GAP = 10.0  # seconds; nearer pictures are reached sooner by reading on
READ_AHEAD = 4  # pictures
ROUNDING = 0.001  # seconds; times survive being stored to the millisecond


def sample_frames(media: Media, fps: float, longest_side: int, grey: bool = False) -> Iterator[Frame]:
    """The picture on screen at each multiple of 1/fps, all at one size. Ends early on a truncated file."""
    if not media.has_video:
        return
    times = [index / fps + ROUNDING for index in range(max(1, math.ceil((media.duration - ROUNDING) * fps)))]
    size = shrink((media.width, media.height), (longest_side, longest_side))
    yield from frames_in_runs(media, [times], size, grey=grey)


def fetch_frames(media: Media, times: Iterable[float]) -> Iterator[Image]:
    """One picture for each time, at full size: the last that can be read by then. Ascending is fastest."""
    if media.has_video:
        moments = (max(min(time + ROUNDING, media.duration - ROUNDING), ROUNDING) for time in times)
        yield from (frame.image for frame in frames_in_runs(media, _runs(moments), hold=True))


def frames_in_runs(
    media: Media,
    runs: Iterable[Sequence[float]],
    size: Size | None = None,
    hold: bool = False,
    grey: bool = False,
) -> Iterator[Frame]:
    """A frame for each time in each ascending run. With `hold`, also past what can be read."""
    if media.video is None:
        for still in stills_at(media, chain.from_iterable(runs), size):
            yield Frame(still.time, still.image[..., 1].copy()) if grey else still
        return
    convert = Converter(media.video, size, grey)
    last, image = None, None
    for picture in _ahead(_pictures(media, runs, hold)):
        if picture is not last or image is None:
            last, image = picture, convert(picture.frame)
        yield Frame(max(0.0, picture.time), image)


def _ahead(pictures: Generator[Picture, None, None]) -> Iterator[Picture]:
    """Keep the decoder busy while the caller works on a picture."""
    with closing(pictures), ThreadPoolExecutor(1, "decode") as thread:
        queue = deque(thread.submit(next, pictures, None) for _ in range(READ_AHEAD))
        try:
            while (picture := queue.popleft().result()) is not None:
                queue.append(thread.submit(next, pictures, None))
                yield picture
        finally:
            thread.shutdown(cancel_futures=True)


def _pictures(media: Media, runs: Iterable[Sequence[float]], hold: bool) -> Generator[Picture, None, None]:
    """Seek to each run where that is safe, else read from the start."""
    assert media.video is not None
    with open_container(media.path) as container:
        can_seek = media.video.skippable and has_steady_clock(container)
        for run in runs if can_seek else _joined(runs):
            picture = None
            if can_seek and run[0] > ROUNDING and _seek(container, media, run[0]):
                for picture in PictureReader(container, media).at(run, hold):
                    yield picture
            if picture is None:
                with open_container(media.path) as rewound:
                    yield from PictureReader(rewound, media).at(run, hold)


def _seek(container: InputContainer, media: Media, time: float) -> bool:
    """Stand on a keyframe shown no later than `time`. Indexes can be wrong, so the landing is checked."""
    assert media.video is not None
    stream = container.streams[media.video.index]
    for lead in (0.0, 1.0, SEEK_GAP):
        stamp = int((time - lead + media.origin) / (stream.time_base or 1))
        try:
            container.seek(stamp, stream=stream)
            landing = next(timed_packets(container, [stream], media.origin), None)
            if landing and landing.packet.is_keyframe and landing.start <= time:
                container.seek(stamp, stream=stream)
                return True
        except av.FFmpegError:
            break
    return False


def _runs(times: Iterable[float]) -> list[list[float]]:
    runs: list[list[float]] = []
    for time in times:
        if runs and 0 <= time - runs[-1][-1] < SEEK_GAP:
            runs[-1].append(time)
        else:
            runs.append([time])
    return runs


def _joined(runs: Iterable[Sequence[float]]) -> list[list[float]]:
    """As few passes from the start of the file as the order of the times allows."""
    passes: list[list[float]] = []
    for run in runs:
        if passes and run[0] >= passes[-1][-1]:
            passes[-1] += run
        else:
            passes.append(list(run))
    return passes
