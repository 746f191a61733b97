"""Take the steps' pictures from the video, at full size."""

from collections.abc import Sequence

from prism_video.cache import cache_key
from prism_video.guide import Step
from prism_video.guide.pictures import FRAMES
from prism_video.media import Media, fetch_frames
from prism_video.meter import Meter
from prism_video.types import Image
from prism_video.vision.spool import encode_jpeg

QUALITY = 88


def picture_file(image: Image, time: float) -> tuple[str, bytes]:
    """A picture's path and bytes. Its content is part of its name."""
    data = encode_jpeg(image, QUALITY)
    return f"{FRAMES}/{time:07.1f}-{cache_key(data)[:8]}.jpg", data


def take_pictures(media: Media, steps: Sequence[Step], meter: Meter) -> tuple[list[Step], dict[str, bytes]]:
    """The steps with their pictures named, and those files."""
    times = [picture.time for step in steps for picture in step.pictures]
    taken = zip(meter.batches("save", times, 1), fetch_frames(media, times), strict=True)
    files = {time: picture_file(image, time) for (time,), image in taken}
    named = [
        step.changed(
            pictures=tuple(picture.changed(path=files[picture.time][0]) for picture in step.pictures)
        )
        for step in steps
    ]
    return named, dict(files.values())
