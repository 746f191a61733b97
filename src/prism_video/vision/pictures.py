"""Take the steps' pictures from the video, at full size."""

from collections.abc import Callable, Sequence

from prism_video.cache import cache_key
from prism_video.guide import Mark, Picture, Step
from prism_video.guide.pictures import FRAMES
from prism_video.media import Media, fetch_frames
from prism_video.meter import Meter
from prism_video.types import Image
from prism_video.vision.spool import encode_jpeg

QUALITY = 88

# Given a frame and its time, it gives the frame back with what it drew into it.
Retouch = Callable[[Image, float], tuple[Image, tuple[Mark, ...]]]


def picture_file(image: Image, time: float) -> tuple[str, bytes]:
    """A picture's path and bytes. Its content is part of its name."""
    data = encode_jpeg(image, QUALITY)
    return f"{FRAMES}/{time:07.1f}-{cache_key(data)[:8]}.jpg", data


def take_pictures(
    media: Media, steps: Sequence[Step], meter: Meter, retouch: Retouch | None = None
) -> tuple[list[Step], dict[str, bytes]]:
    """The steps with their pictures named, and those files."""
    times = sorted({picture.time for step in steps for picture in step.pictures})
    files, marks = {}, {}
    for (time,), image in zip(meter.batches("save", times, 1), fetch_frames(media, times), strict=True):
        image, marks[time] = retouch(image, time) if retouch else (image, ())
        files[time] = picture_file(image, time)

    def named(picture: Picture) -> Picture:
        return picture.changed(path=files[picture.time][0], marks=marks[picture.time] + picture.marks)

    return [step.changed(pictures=tuple(map(named, step.pictures))) for step in steps], dict(files.values())
