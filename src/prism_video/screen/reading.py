"""Read the screen: a glance at every candidate, and a closer look where text may matter."""

from collections import Counter
from collections.abc import Mapping, Sequence

from prism_video.evidence.remarks import Remark
from prism_video.methods.run import Run
from prism_video.screen import CARD, Overlay, find_overlays, overlay_remark
from prism_video.text.amounts import has_amount
from prism_video.types import TextBox
from prism_video.vision.frames import Frames

MIN_OVERLAYS = 3  # bare nouns count only in a video that is told in overlays
CLOSE_READING = 180.0  # seconds; a shorter video is read once a second wherever nobody speaks


def read_overlays(run: Run, sight: Frames, silences: Sequence[range]) -> tuple[list[Overlay], list[Remark]]:
    """Every block of text that the video shows, and the label that each gives."""
    silent = {frame for frames in silences for frame in frames}
    overlays = find_overlays(_readings(run, sight, silent), sight.fps, sight.shows_software)
    remarks = [overlay_remark(overlay, run.media.duration) for overlay in overlays]
    pairs = list(zip(overlays, remarks, strict=True))
    cards = {frame for overlay, remark in pairs if remark.label.reason == CARD for frame in overlay.frames}
    showings = Counter(overlay.text for overlay in overlays)
    distinct = {overlay.text for overlay, remark in pairs if remark.label.kept}

    def judged(overlay: Overlay, remark: Remark) -> Remark:
        if not remark.label.kept or remark.role == "caution":
            return remark
        if cards >= set(overlay.frames):
            return remark.dropped(CARD)
        if remark.role == "detail" and (sight.shows_software or not has_amount(overlay.text)):
            if sight.shows_software or showings[overlay.text] > 2 or len(distinct) < MIN_OVERLAYS:
                return remark.dropped("part of the scenery")
            if overlay.frames[0] in silent and sight.share("idle", overlay.frames[-2:]) == 1:
                return remark.dropped(CARD)
        return remark

    return overlays, [judged(overlay, remark) for overlay, remark in pairs]


def _readings(run: Run, sight: Frames, silent: set[int]) -> Mapping[int, Sequence[TextBox]]:
    readings = sight.text(sight.examined)
    if sight.shows_software:
        return readings
    short = run.media.duration <= CLOSE_READING
    if short or any(
        box.score > 0.9 and len(box.text) > 3 for frame in silent & readings.keys() for box in readings[frame]
    ):
        step = max(1, round(sight.fps * (1 if short else 2)))
        moved = (
            frame
            for frame in silent
            if not frame or sight.scan.motion[max(0, frame - step + 1) : frame + 1].any()
        )
        readings = sight.text([frame for frame in moved if frame % step == 0])
    # Text seen once is looked for in the frames beside it, which tells an overlay from a passing label.
    once = silent & {
        found.frames[0] for found in find_overlays(readings, sight.fps) if len(found.frames) == 1
    }
    return sight.text(
        [near for frame in once for near in (frame - 1, frame + 1) if 0 <= near < len(sight.scan)]
    )
