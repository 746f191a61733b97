"""Steps for the time that no words explain. They tell what is seen, and give no order."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from prism_video.evidence.lines import Evidence, Line
from prism_video.evidence.plan import PlannedSentence, PlannedStep
from prism_video.guide import Kind, Quote, Step
from prism_video.screen.changes import read_changes
from prism_video.screen.reading import Screen
from prism_video.steps.building import VISION_CONFIDENCE, build_step
from prism_video.text.titles import short_title
from prism_video.vision.anchor import Anchor
from prism_video.vision.captioning import Captioning
from prism_video.vision.frames import Frames
from prism_video.vision.scenes import VLM_SHARE, Scene, find_scenes, scene_frames, scene_seconds, strip_of

SHORTEST_SCENE = 4.0  # seconds
TRANSITION = 7.0  # amid told steps, an unnamed scene this short is no step
IDLE = 0.75  # the share of title cards, talking heads or emptiness that makes a scene no step
UNNAMED_CONFIDENCE = 0.2


def describe_gaps(
    screen: Screen, gaps: Sequence[range], captioning: Captioning | None
) -> dict[Scene, Line | None]:
    """The scenes in which work is done, each with what was read or said of it."""
    frames = screen.frames
    length, shortest = scene_seconds(frames.media.duration) * frames.fps, round(SHORTEST_SCENE * frames.fps)
    spans = [
        span
        for gap in gaps
        for span in find_scenes(frames.scan, frames.segments, gap, max(1, int(len(gap) / length)), shortest)
    ]
    scenes = [
        Scene(span, tuple(shown)) for span in spans if (shown := scene_frames(frames.scan, span, frames.fps))
    ]
    if screen.shows_software:
        lines = dict(read_changes(screen, scenes))
        return {scene: lines.get(scene) for scene in scenes}
    busy = [
        scene
        for scene in scenes
        if frames.share("idle", [scene.frames[0], *frames.examined_in(scene.span)]) < IDLE
    ]
    if (
        busy or sum(map(len, gaps)) < (~frames.scan.blank).sum()
    ):  # a guide of idle pictures beats an empty one
        scenes = busy
    budget = int(VLM_SHARE * len(frames.scan) / 2) if frames.media.duration >= 300 else len(scenes)
    moving = [scene for scene in scenes if len(scene.frames) > 1]
    longest = sorted(moving, key=lambda scene: -len(scene.span))[:budget]
    lines = captioning.describe(frames, longest) if captioning else {}
    return {scene: lines.get(scene) for scene in scenes}


def with_scenes(told: Sequence[Step], scenes: Mapping[Scene, Line | None], frames: Frames) -> list[Step]:
    """All the steps in order."""
    named = {scene: line if line and not line.left_out else None for scene, line in scenes.items()}
    if len(told) > len(named):
        named = {
            scene: line for scene, line in named.items() if line or len(scene.span) > TRANSITION * frames.fps
        }
    steps: list[Step] = []
    starts, before = [step.start for step in told], ""
    for scene, line in named.items():
        start, end = (round(time, 2) for time in frames.span(scene.span))
        line = line or Line(quote=Quote(source="vision", start=start, end=end, text="", score=0.0))
        strip = [] if line.quote.text else strip_of(frames.scan, frames.segments, scene.span, frames.fps)
        shown = strip if len(strip) > 1 else scene.frames[:1]
        pictures = tuple(picture for frame in shown for picture in frames.picture(frame, start, end))
        number = 1 + len(steps) + bisect_left(starts, start)
        planned = _planned(line.quote, number, line.quote.text == before, len(pictures))
        steps.append(build_step(planned, Evidence((line,)), (start, end), pictures))
        before = line.quote.text
    return sorted([*told, *steps], key=lambda step: step.interval)


def scene_anchors(scenes: Mapping[Scene, Line | None]) -> dict[int, Anchor]:
    named = ((scene, line.quote) for scene, line in scenes.items() if line and not line.left_out)
    return {scene.frames[0]: Anchor(quote.text, quote.score) for scene, quote in named}


def _planned(seen: Quote, number: int, repeats: bool, pictures: int) -> PlannedStep:
    if not seen.text:
        title, text = (
            f"Part {number}, as pictured",
            f"No words explain this part. Follow the picture{'s in order' * (pictures > 1)}, or play it.",
        )
    elif seen.source == "screen":
        title, text = f"“{short_title(seen.text)}”", f"The screen now shows “{seen.text}”."
    else:
        title = short_title(seen.text) + " (continued)" * repeats
        text = f"The video shows someone{' still' * repeats} {seen.text}."
    confidence = VISION_CONFIDENCE * seen.score if seen.text else UNNAMED_CONFIDENCE
    return PlannedStep(title, (PlannedSentence(text, Kind.ACTION, (0,), confidence),))
