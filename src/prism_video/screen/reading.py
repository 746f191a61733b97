"""Read the screen: every examined frame, and more of them where text may matter."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from prism_video.protocols import ScreenReader
from prism_video.screen.blocks import CROWDED
from prism_video.screen.scripts import is_unread
from prism_video.screen.tracking import Overlay, Readings, find_overlays
from prism_video.text.secrets import HIDDEN, hidden, holds_secret
from prism_video.types import Cue, TextBox
from prism_video.vision.frames import Frames

BUSY_LINES = 9
FEWEST_UNREAD, UNREAD_SHARE = 3, 0.4  # frames, and unread lines for each one that is read
MOST_VIEWS = 24  # frames by which a screen is told from a camera's picture
CLOSE_READING = 180.0  # seconds; a shorter video is read once a second wherever nobody speaks


class Screen:
    """The text in a video's frames. Each frame is read once."""

    def __init__(self, frames: Frames, reader: ScreenReader) -> None:
        self.frames, self.reader = frames, reader
        self.secrets: Sequence[str] | None = None  # once set, these and any key are taken out of overlays
        self.operated = False  # set once clicks or commands are found in it
        self._unread: list[int] = []  # the frame of each such line
        self._text: dict[int, list[TextBox]] = {}

    def read(self, wanted: Sequence[int]) -> Readings:
        """The lines of text in these frames and in all that were read before, in order."""
        media = self.frames.media
        for batch in self.frames.meter.batches("screen", sorted(set(wanted) - self._text.keys())):
            boxes = self.reader.read([self.frames.images[frame] for frame in batch])
            for frame, lines in zip(batch, boxes, strict=True):
                tried = [line for line in lines if line.score or len(lines) <= CROWDED]
                unread = [line for line in tried if is_unread(line, media.width / media.height)]
                self._text[frame] = [
                    replace(line, text="", score=0.0) if line in unread else line for line in lines
                ]
                self._unread += [frame] * len(unread)
        return dict(sorted(self._text.items()))

    def read_beside(self, frames: Iterable[int]) -> Readings:
        """The same, for the frames before and after these."""
        count = len(self.frames.scan)
        return self.read([near for frame in frames for near in (frame - 1, frame + 1) if 0 <= near < count])

    @property
    def shows_software(self) -> bool:
        """Whether this is a recording of a computer's screen, where most text is no instruction."""
        return self.operated or self._looks_like_software

    @cached_property
    def _looks_like_software(self) -> bool:
        examined = self.frames.examined
        readings = self.read(examined)
        busy = sum(len(readings[frame]) >= BUSY_LINES for frame in examined)
        some = examined[:: 1 + len(examined) // MOST_VIEWS]
        return 2 * busy > len(examined) or self.frames.share("screen", some) >= 1 / 3

    def words(self) -> list[Cue]:
        """Each line of text in the examined frames, with its time."""
        times = self.frames.times
        readings = self.read(self.frames.examined).items()
        return [
            Cue(times[frame], times[frame], box.text, box.score)
            for frame, boxes in readings
            for box in boxes
            if box.text
        ]

    def unread_times(self) -> list[float]:
        """When it shows writing that cannot be read. A few such lines are only icons or blurred labels."""
        legible = sum(bool(line.text) for lines in self._text.values() for line in lines)
        frames = sorted(set(self._unread))
        often = len(frames) >= FEWEST_UNREAD and len(self._unread) >= UNREAD_SHARE * legible
        return self.frames.times[frames].tolist() if often and not self.shows_software else []

    def overlays(self, silent: set[int]) -> list[Overlay]:
        """Every block of text that the video shows. In the `silent` frames, nobody speaks."""
        found = find_overlays(self._readings(silent), self.frames.fps, self.shows_software)
        return [replace(overlay, text=self.discreet(overlay.text)) for overlay in found]

    def discreet(self, text: str) -> str:
        """Text of the screen as a guide may quote it."""
        if self.secrets is None:
            return text
        text = hidden(text)
        return HIDDEN if holds_secret(text, self.secrets) else text

    def _readings(self, silent: set[int]) -> Readings:
        frames, motion = self.frames, self.frames.scan.motion
        readings = self.read(frames.examined)
        if self.shows_software:
            return readings
        short = frames.media.duration <= CLOSE_READING
        if short or any(
            box.score > 0.9 and len(box.text) > 3
            for frame in silent & readings.keys()
            for box in readings[frame]
        ):
            step = max(1, round(frames.fps * (1 if short else 2)))
            moved = (
                frame for frame in silent if not frame or motion[max(0, frame - step + 1) : frame + 1].any()
            )
            readings = self.read([frame for frame in moved if frame % step == 0])
        # Text seen once is looked for in the frames beside it, which tells an overlay from a passing label.
        once = silent & {
            found.frames[0] for found in find_overlays(readings, frames.fps) if len(found.frames) == 1
        }
        return self.read_beside(once)
