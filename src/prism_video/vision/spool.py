"""The sampled frames, kept on disk for one run so that the video is decoded once and memory stays flat."""

import tempfile
import threading
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from prism_video.errors import OutputError
from prism_video.types import Frame, Image

QUALITY = 85


class Spool:
    def __init__(self, quality: int = QUALITY) -> None:
        self._quality = quality
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115  (nameless, so a kill leaves nothing)
        self._places: list[tuple[int, int]] = []
        self._lock = threading.Lock()

    def record(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Pass the frames on, keeping each."""
        last = None
        for frame in frames:
            self._places.append(self._places[-1] if frame.image is last else self._append(frame.image))
            last = frame.image
            yield frame

    def add(self, image: Image) -> int:
        """Keep one picture, in colour or grey, and return its index."""
        self._places.append(self._append(image))
        return len(self._places) - 1

    def __getitem__(self, index: int) -> Image:
        offset, size = self._places[index]
        with self._lock:
            self._file.seek(offset)
            data = self._file.read(size)
        return _other_order(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED))

    def close(self) -> None:
        self._file.close()

    def _append(self, image: Image) -> tuple[int, int]:
        data = encode_jpeg(image, self._quality)
        try:
            with self._lock:
                offset = self._file.seek(0, 2)
                if self._file.write(data) != len(data):
                    raise OSError
        except OSError:
            raise OutputError(
                f"There is no room for frames in {tempfile.gettempdir()}; free some or set TMPDIR."
            ) from None
        return offset, len(data)


def encode_jpeg(image: Image, quality: int) -> bytes:
    return bytes(cv2.imencode(".jpg", _other_order(image), [cv2.IMWRITE_JPEG_QUALITY, quality])[1])


def _other_order(image: Image) -> Image:
    """OpenCV has blue first."""
    return image if image.ndim == 2 else np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2BGR))
