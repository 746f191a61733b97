"""Steps for the time that speech and overlays leave unexplained. Only here is the captioner asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from prism_video.guide import Label
from prism_video.media import fetch_frames
from prism_video.methods.run import Run
from prism_video.types import Image, Request
from prism_video.vision.captions import action_phrase, agreed_phrase
from prism_video.vision.frames import Frames
from prism_video.vision.match import margin_scores
from prism_video.vision.scan import NOISE_LEVEL
from prism_video.vision.scenes import find_scenes, scene_frames, scene_seconds

CAPTION_TOKENS = 28
SHORTEST_SCENE = 4.0  # seconds
IDLE = 0.75  # the share of title cards, talking heads or emptiness that makes a scene no step
VLM_SHARE = 0.04  # of the sampled frames, from five minutes on
MIN_LINE_SCORE = 0.93


@dataclass
class Scene:
    span: range
    frames: list[int]  # the first is its keyframe
    labels: list[Label] = field(default_factory=list)

    @property
    def label(self) -> Label | None:
        return next((label for label in self.labels if label.kept), None)


def unspoken_scenes(run: Run, sight: Frames, gaps: Sequence[range]) -> list[Scene]:
    """The scenes in which work is done, each with a label if one stood up to checking."""
    length = scene_seconds(run.media.duration) * sight.fps
    spans = [
        span
        for gap in gaps
        for span in find_scenes(
            sight.scan, sight.segments, gap, max(1, int(len(gap) / length)), round(SHORTEST_SCENE * sight.fps)
        )
    ]
    scenes = [Scene(span, frames) for span in spans if (frames := scene_frames(sight.scan, span, sight.fps))]
    if sight.shows_software:
        _read_changes(run, sight, scenes)
        return scenes
    busy = [
        scene
        for scene in scenes
        if sight.share("idle", [scene.frames[0], *sight.examined_in(scene.span)]) < IDLE
    ]
    if busy or sum(map(len, gaps)) < (~sight.scan.blank).sum():  # a guide of idle pictures beats an empty one
        scenes = busy
    budget = int(VLM_SHARE * len(sight.scan) / 2) if run.media.duration >= 300 else len(scenes)
    moving = [scene for scene in scenes if len(scene.frames) > 1]
    _caption(run, sight, sorted(moving, key=lambda scene: -len(scene.span))[:budget])
    return scenes


def _caption(run: Run, sight: Frames, scenes: Sequence[Scene]) -> None:
    """A caption counts when it names an action, the picture bears it out, and a second frame agrees."""
    hopeful = []
    for scene, caption in zip(scenes, _ask(run, sight, [scene.frames[0] for scene in scenes]), strict=True):
        phrase = action_phrase(caption)
        label = _label(sight, scene, caption, _score(sight, scene, phrase))
        if not phrase:
            scene.labels.append(label.dropped("too vague: it names no action"))
        elif label.score < run.settings.match_threshold:
            scene.labels.append(label.dropped("the picture does not bear it out"))
        else:
            hopeful.append((scene, label, phrase))
    seconds = _ask(run, sight, [scene.frames[-1] for scene, _, _ in hopeful])
    for (scene, label, phrase), second in zip(hopeful, seconds, strict=True):
        agreed = agreed_phrase(phrase, action_phrase(second))
        if agreed:
            scene.labels.append(
                label.model_copy(update={"text": agreed, "frames": (float(sight.times[scene.frames[0]]),)})
            )
        else:
            scene.labels.append(label.dropped(f"a second frame was described differently: {second}"))


def _ask(run: Run, sight: Frames, frames: Sequence[int]) -> list[str]:
    prompt = run.prompts.render("caption")
    return [
        reply.text
        for batch in run.batches("captions", frames)
        for reply in run.captioner.generate(
            [Request(prompt, CAPTION_TOKENS, sight.images[frame]) for frame in batch]
        )
    ]


def _score(sight: Frames, scene: Scene, phrase: str) -> float:
    return float(margin_scores(sight.margins(scene.frames[:1], [phrase])).item()) if phrase else 0.0


def _label(sight: Frames, scene: Scene, text: str, score: float) -> Label:
    start, end = sight.span(scene.span)
    return Label(text=text, source="vision", start=start, end=end, score=round(score, 2))


def _read_changes(run: Run, sight: Frames, scenes: Sequence[Scene]) -> None:
    """On a computer screen the surest account of a scene is the text that it brings up."""
    seen: set[str] = set()
    before = None
    pictures = fetch_frames(run.media, [sight.scan.times[scene.frames[0]] for scene in scenes])
    for (scene,), picture in zip(run.batches("screen", scenes, 1), pictures, strict=True):
        lines = run.models.screen_reader.read([_changed_part(picture, before)], closely=True)[0]
        new = [
            line
            for line in lines
            if line.score >= MIN_LINE_SCORE and sum(map(str.isalpha, line.text)) > 3 and line.text not in seen
        ]
        seen.update(line.text for line in lines)
        if new and (before is not None or len(lines) <= 2):  # in the first scene everything is new
            line = min(new, key=lambda line: (" " not in line.text, line.top))
            scene.labels.append(
                _label(sight, scene, line.text, line.score).model_copy(update={"source": "screen"})
            )
        before = picture


def _changed_part(picture: Image, before: Image | None) -> Image:
    """The largest region that differs, or the whole picture."""
    if before is None or before.shape != picture.shape:
        return picture
    changed = (cv2.absdiff(picture, before).max(axis=2) > 2 * NOISE_LEVEL).astype(np.uint8)
    reach = max(picture.shape) // 25
    regions = cv2.connectedComponentsWithStats(cv2.dilate(changed, np.ones((reach, reach), np.uint8)))[2][1:]
    if not len(regions):
        return picture
    left, top, width, height, _ = regions[regions[:, 4].argmax()]
    return picture[top : top + height, left : left + width]
