"""Ask the captioner what is done in a scene, and keep only what stands up to checking."""

from collections.abc import Sequence
from dataclasses import dataclass

from prism_video.evidence.lines import Line, Reason
from prism_video.guide import Quote
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.types import Request
from prism_video.vision.captions import action_phrase, agreed_phrase
from prism_video.vision.frames import Frames
from prism_video.vision.match import margin_scores
from prism_video.vision.scenes import Scene

CAPTION_TOKENS = 28


@dataclass(frozen=True)
class Captioning:
    captioner: Generator
    prompts: Prompts
    threshold: float  # the match that a caption needs with its picture

    def describe(self, frames: Frames, scenes: Sequence[Scene]) -> dict[Scene, Line]:
        """A caption counts when it names an action, the picture bears it out, and a second frame agrees."""
        captions = self._ask(frames, [scene.frames[0] for scene in scenes])
        lines = {
            scene: self._judged(frames, scene, text) for scene, text in zip(scenes, captions, strict=True)
        }
        hopeful = [scene for scene in scenes if not lines[scene].left_out]
        for scene, second in zip(
            hopeful, self._ask(frames, [scene.frames[-1] for scene in hopeful]), strict=True
        ):
            first = lines[scene]
            agreed = agreed_phrase(action_phrase(first.quote.text), action_phrase(second))
            lines[scene] = (
                Line(quote=first.quote.changed(text=agreed)) if agreed else first.dropped(Reason.UNCONFIRMED)
            )
        return lines

    def _ask(self, frames: Frames, wanted: Sequence[int]) -> list[str]:
        prompt = self.prompts.render("caption")
        return [
            reply.text
            for batch in frames.meter.batches("captions", wanted)
            for reply in self.captioner.generate(
                [Request(prompt, CAPTION_TOKENS, frames.images[one]) for one in batch]
            )
        ]

    def _judged(self, frames: Frames, scene: Scene, caption: str) -> Line:
        phrase, (start, end) = action_phrase(caption), frames.span(scene.span)
        score = round(margin_scores(frames.margins(scene.frames[:1], [phrase])).item(), 2) if phrase else 0.0
        line = Line(quote=Quote(source="vision", start=start, end=end, text=caption, score=score))
        return line.dropped(
            Reason.VAGUE if not phrase else Reason.NOT_SHOWN if score < self.threshold else None
        )
