"""Turn a decoded frame into what a viewer sees: RGB, upright, square pixels, standard range."""

from fractions import Fraction

import av
import numpy as np
from av.filter import Graph
from PIL import Image as Pillow
from PIL import ImageOps

from prism_video.media.source import VideoTrack
from prism_video.media.tonemap import HDR_TRANSFERS, tone_map
from prism_video.types import Image

Size = tuple[int, int]  # width, height
PROGRESSIVE = (0, 1)  # FFmpeg's field orders "unknown" and "progressive"


def displayed_size(track: VideoTrack, width: int, height: int) -> Size:
    """The size on screen of a frame stored at this size."""
    if track.pixel_aspect != 1:  # such streams keep their shape when the stored size changes
        width = max(1, round(height * track.pixel_aspect * track.width / track.height))
    return (height, width) if track.quarter_turns % 2 else (width, height)


def shrink(size: Size, box: Size) -> Size:
    """The size that fits the box, never larger than it was."""
    scale = min(1, box[0] / size[0], box[1] / size[1])
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def letterbox(image: Image, size: Size) -> Image:
    if (image.shape[1], image.shape[0]) == size:
        return image
    return np.array(ImageOps.pad(Pillow.fromarray(image), size))


class Converter:
    """Converts one track's frames, at their own size or all at one size."""

    def __init__(self, track: VideoTrack, size: Size | None = None, grey: bool = False) -> None:
        self._grey = grey
        self._track = track
        self._size = size
        self._kind: tuple[object, ...] = ()
        self._graph = Graph()

    def __call__(self, frame: av.VideoFrame) -> Image:
        kind = (
            *(frame.width, frame.height, frame.format.name, frame.interlaced_frame),
            *(frame.colorspace, frame.color_range, frame.color_trc),
        )
        if kind != self._kind:
            self._kind, self._graph = kind, self._build(frame)
        self._graph.vpush(frame)
        image = np.rot90(self._graph.vpull().to_ndarray(), self._track.quarter_turns)
        upright = np.ascontiguousarray(image[:, ::-1] if self._track.mirrored else image, dtype=np.uint8)
        if not self._grey and frame.color_trc in HDR_TRANSFERS:
            upright = tone_map(upright, frame.color_trc)
        return letterbox(upright, self._size) if self._size else upright

    def _build(self, frame: av.VideoFrame) -> Graph:
        size = displayed_size(self._track, frame.width, frame.height)
        if self._size:
            first = (frame.width, frame.height) == (self._track.width, self._track.height)
            size = self._size if first else shrink(size, self._size)
        width, height = size[::-1] if self._track.quarter_turns % 2 else size
        scale = f"{width}:{height}:flags=bilinear"
        graph = Graph()
        nodes = [
            graph.add_buffer(
                width=frame.width, height=frame.height, format=frame.format, time_base=Fraction(1)
            )
        ]
        if frame.interlaced_frame:
            nodes.append(graph.add("field", "top"))  # one instant, so nothing that moves is combed
        nodes += [
            graph.add("scale", scale),
            graph.add("format", "gray" if self._grey else "rgb24"),
            graph.add("buffersink"),
        ]
        graph.link_nodes(*nodes).configure()
        return graph
