"""Stage 1 on a video, and later looks at single frames. Frames are named by their sample index."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from prism_video.errors import InputError
from prism_video.guide import Picture
from prism_video.intervals import Interval, gaps
from prism_video.media import Media, sample_frames
from prism_video.meter import Meter
from prism_video.protocols import ImageEncoder, ImageTextEncoder
from prism_video.settings import Settings
from prism_video.types import Floats, Frame
from prism_video.vision.match import View, background_texts, match_margins, views
from prism_video.vision.scan import scan_frames
from prism_video.vision.scenes import without_blank_ends
from prism_video.vision.segment import find_segments
from prism_video.vision.select import select_frames
from prism_video.vision.spool import Spool

LONGEST_SIDE = 960  # enough to read text on a screen
SHORT_VIDEO = 120.0  # seconds; such clips are often cut faster than once a second
EXAMINED_GAP = 1.5  # seconds
SHORTEST_GAP = 5.0  # seconds that must go unexplained before the pictures get a step of their own


class Frames:
    """Empty for an input that has no pictures."""

    def __init__(
        self,
        media: Media,
        settings: Settings,
        about: str,
        frame_encoder: ImageEncoder,
        matcher: ImageTextEncoder,
        spool: Spool,
        meter: Meter,
    ) -> None:
        self.media, self.images, self.meter = media, spool, meter
        self._matcher, self._about, self._thinned = matcher, about, settings.filters_frames
        short = media.duration <= SHORT_VIDEO
        self.fps = settings.fps or (2.0 if short and settings.method == "grounded" else 1.0)
        with meter.timed("frames"):
            self.scan = scan_frames(spool.record(self._frames()), frame_encoder)
            self.segments = find_segments(self.scan, settings.penalty) if len(self.scan) else []
            self.selection = select_frames(self.scan, self.segments, settings)
        self.times = np.arange(len(self.scan)) / self.fps  # when each sample is on screen
        self.end = min(len(self.scan) / self.fps, media.duration)
        self._vectors: dict[int, Floats] = {}
        self._phrases: dict[str, Floats] = {}
        if media.has_video and not len(self.scan):
            raise InputError(f"No picture can be decoded from {media.path}.")

    @cached_property
    def examined(self) -> list[int]:
        """The candidates, thinned so that a burst of fast cuts does not cost a look at each."""
        kept: list[int] = []
        for frame in self.selection.candidates:
            if not kept or frame - kept[-1] >= EXAMINED_GAP * self.fps or not self._thinned:
                kept.append(frame)
        return kept

    def examined_in(self, frames: range) -> list[int]:
        return self.examined[
            bisect_left(self.examined, frames.start) : bisect_left(self.examined, frames.stop)
        ]

    def at(self, time: float) -> int:
        return int(np.abs(self.scan.times - time).argmin())

    def between(self, start: float, end: float) -> range:
        """The samples on screen from `start` up to `end`."""
        first, last = np.searchsorted(self.times, [start, end])
        return range(first, last)

    def span(self, frames: range) -> Interval:
        """When these samples are on screen."""
        return frames.start / self.fps, min(frames.stop / self.fps, self.end)

    def picture(self, frame: int | None, start: float, end: float) -> tuple[Picture, ...]:
        """This sample, or with none the middle, as a step's picture. Its file is made last."""
        if not len(self.scan) or start >= self.end:
            return ()
        time = (start + end) / 2 if frame is None else float(self.scan.times[frame])
        return (Picture(time=min(max(round(time, 3), start), end), path=""),)

    def outside(self, explained: Sequence[Interval]) -> list[range]:
        """The runs of frames outside all these times. With none, the whole video, however short."""
        runs = []  # even an instant parts two of them
        for start, end in gaps((0.0, self.end), ((start, end + 1e-3) for start, end in explained)):
            frames = self.between(start - 1e-3, end)
            if end - start >= SHORTEST_GAP or not explained:
                runs.append(
                    range(frames.start, frames.stop - (frames.stop / self.fps > end and end < self.end))
                )
        shortest = (SHORTEST_GAP * self.fps - 2) if explained else 0  # less a sample lost at each end
        lit = (without_blank_ends(self.scan, run) for run in runs)
        return [run for run in lit if len(run) > max(0, shortest)]

    def vectors(self, frames: Sequence[int]) -> Floats:
        """Image-text embeddings, each made once."""
        for batch in self.meter.batches("anchor", sorted(set(frames) - self._vectors.keys())):
            rows = self._matcher.embed_images([self.images[frame] for frame in batch])
            self._vectors.update(zip(batch, rows, strict=True))
        return np.array([self._vectors[frame] for frame in frames], np.float32)

    def margins(self, frames: Sequence[int], texts: Sequence[str]) -> Floats:
        """frames × texts; see `match_margins`."""
        if not frames or not texts:
            return np.zeros((len(frames), len(texts)), np.float32)
        return match_margins(self.vectors(frames), self.phrases(texts), self._background)

    def phrases(self, texts: Sequence[str]) -> Floats:
        """Image-text embeddings of words, each made once. Asking for many ahead batches them."""
        for batch in self.meter.batches("anchor", sorted(set(texts) - self._phrases.keys()), 32):
            self._phrases.update(zip(batch, self._matcher.embed_texts(batch), strict=True))
        return np.array([self._phrases[text] for text in texts], np.float32)

    def share(self, view: View, frames: Sequence[int]) -> float:
        """The share of these frames that show this kind of view."""
        return views(self.vectors(frames), self._background).count(view) / len(frames) if frames else 0.0

    @cached_property
    def _background(self) -> Floats:
        return self.phrases(background_texts(self._about))

    def _frames(self) -> Iterator[Frame]:
        media = self.media
        for index, frame in enumerate(sample_frames(media, self.fps, LONGEST_SIDE)):
            self.meter.report("frames", index / self.fps, media.duration)
            yield frame
        if media.has_video:
            self.meter.report("frames", media.duration, media.duration)
