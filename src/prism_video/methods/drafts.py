"""What Stages 2 and 3 hand back, whichever way they ran."""

from dataclasses import dataclass, field

from prism_video.guide import Finding, Label, Step
from prism_video.paper.windows import Window, make_windows
from prism_video.settings import Settings
from prism_video.vision.anchor import Anchor
from prism_video.vision.frames import Frames


@dataclass
class Draft:
    title: str | None = None
    summary: str = ""
    needs: tuple[str, ...] = ()
    steps: list[Step] = field(default_factory=list)  # with keyframe times; the pictures come last
    labels: list[Label] = field(default_factory=list)
    anchors: dict[int, Anchor] = field(default_factory=dict)  # by frame
    findings: tuple[Finding, ...] = ()
    captioned: int = 0

    def windows(self, sight: Frames, settings: Settings) -> list[Window]:
        """Of the anchored frames, or without Stage 2 of all candidates."""
        frames = sorted(self.anchors) if settings.anchors_labels else sight.selection.candidates
        labels = [self.anchors[frame].label if self.anchors else "" for frame in frames]
        return make_windows(frames, labels, settings.frames_per_window)
