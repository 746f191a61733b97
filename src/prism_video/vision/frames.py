"""Stage 1 on a video, and later looks at single frames. Frames are named by their sample index."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from prism_video.errors import InputError
from prism_video.guide import Keyframe, Step
from prism_video.media import sample_frames
from prism_video.methods.run import Run
from prism_video.types import Floats, Frame, TextBox
from prism_video.vision.match import View, background_texts, match_margins, views
from prism_video.vision.scan import scan_frames
from prism_video.vision.segment import find_segments
from prism_video.vision.select import select_frames
from prism_video.vision.spool import Spool

LONGEST_SIDE = 960  # enough to read text on a screen
SHORT_VIDEO = 120.0  # seconds; such clips are often cut faster than once a second
EXAMINED_GAP = 1.5  # seconds
BUSY_LINES = 9


class Frames:
    """Empty for an input that has no pictures."""

    def __init__(self, run: Run, spool: Spool) -> None:
        self._run, self.images = run, spool
        settings, short = run.settings, run.media.duration <= SHORT_VIDEO
        self.fps = settings.fps or (2.0 if short and settings.method == "grounded" else 1.0)
        with run.timed("frames"):
            self.scan = scan_frames(spool.record(self._frames()), run.models.frame_encoder)
            self.segments = find_segments(self.scan, settings.penalty) if len(self.scan) else []
            self.selection = select_frames(self.scan, self.segments, settings)
        self.times = np.arange(len(self.scan)) / self.fps  # when each sample is on screen
        self.end = min(len(self.scan) / self.fps, run.media.duration)
        self._vectors: dict[int, Floats] = {}
        self._phrases: dict[str, Floats] = {}
        self._text: dict[int, list[TextBox]] = {}
        if run.media.has_video and not len(self.scan):
            raise InputError(f"No picture can be decoded from {run.media.path}.")

    @cached_property
    def examined(self) -> list[int]:
        """The candidates, thinned so that a burst of fast cuts does not cost a look at each."""
        kept: list[int] = []
        for frame in self.selection.candidates:
            if (
                not kept
                or frame - kept[-1] >= EXAMINED_GAP * self.fps
                or not self._run.settings.filters_frames
            ):
                kept.append(frame)
        return kept

    def examined_in(self, frames: range) -> list[int]:
        return self.examined[
            bisect_left(self.examined, frames.start) : bisect_left(self.examined, frames.stop)
        ]

    def between(self, start: float, end: float) -> range:
        """The samples on screen from `start` up to `end`."""
        first, last = np.searchsorted(self.times, [start, end])
        return range(first, last)

    def span(self, frames: range) -> tuple[float, float]:
        """When these samples are on screen."""
        return frames.start / self.fps, min(frames.stop / self.fps, self.end)

    def illustrate(self, step: Step, frame: int | None) -> Step:
        """The step with this sample as its keyframe, or if it falls between samples, its middle."""
        if not len(self.scan) or step.start >= self.end:
            return step
        time = (step.start + step.end) / 2 if frame is None else float(self.scan.times[frame])
        keyframe = Keyframe(time=min(max(round(time, 3), step.start), step.end), path="")
        return step.model_copy(update={"keyframe": keyframe})

    def vectors(self, frames: Sequence[int]) -> Floats:
        """Image-text embeddings, each made once."""
        for batch in self._run.batches("anchor", sorted(set(frames) - self._vectors.keys())):
            rows = self._run.models.image_text_encoder.embed_images([self.images[frame] for frame in batch])
            self._vectors.update(zip(batch, rows, strict=True))
        return np.array([self._vectors[frame] for frame in frames], np.float32)

    def margins(self, frames: Sequence[int], texts: Sequence[str]) -> Floats:
        """frames × texts; see `match_margins`."""
        if not frames or not texts:
            return np.zeros((len(frames), len(texts)), np.float32)
        return match_margins(self.vectors(frames), self.phrases(texts), self._background)

    def phrases(self, texts: Sequence[str]) -> Floats:
        """Image-text embeddings of words, each made once. Asking for many ahead batches them."""
        for batch in self._run.batches("anchor", sorted(set(texts) - self._phrases.keys()), 32):
            self._phrases.update(
                zip(batch, self._run.models.image_text_encoder.embed_texts(batch), strict=True)
            )
        return np.array([self._phrases[text] for text in texts], np.float32)

    def share(self, view: View, frames: Sequence[int]) -> float:
        """The share of these frames that show this kind of view."""
        return views(self.vectors(frames), self._background).count(view) / len(frames) if frames else 0.0

    @cached_property
    def shows_software(self) -> bool:
        """Whether this is a recording of a computer's screen, where most text is no instruction."""
        readings = self.text(self.examined)
        busy = sum(len(readings[frame]) >= BUSY_LINES for frame in self.examined)
        return self.share("screen", self.examined) >= 1 / 3 or 2 * busy > len(self.examined)

    def text(self, frames: Sequence[int]) -> dict[int, list[TextBox]]:
        """The lines of text in these frames and in all that were read before, in order."""
        for batch in self._run.batches("screen", sorted(set(frames) - self._text.keys())):
            boxes = self._run.models.screen_reader.read([self.images[frame] for frame in batch])
            self._text.update(zip(batch, boxes, strict=True))
        return dict(sorted(self._text.items()))

    @cached_property
    def _background(self) -> Floats:
        return self.phrases(background_texts(self._run.about))

    def _frames(self) -> Iterator[Frame]:
        media = self._run.media
        for index, frame in enumerate(sample_frames(media, self.fps, LONGEST_SIDE)):
            self._run.report("frames", index / self.fps, media.duration)
            yield frame
        if media.has_video:
            self._run.report("frames", media.duration, media.duration)
