"""A described window as a step."""

from collections.abc import Mapping
from statistics import fmean

from prism_video.guide import Quote, Sentence, Step
from prism_video.paper.windows import TIE, Window
from prism_video.steps.building import VISION_CONFIDENCE
from prism_video.steps.unspoken import UNNAMED_CONFIDENCE
from prism_video.text.titles import short_title
from prism_video.vision.anchor import Anchor
from prism_video.vision.frames import Frames


def window_step(window: Window, text: str, anchors: Mapping[int, Anchor], frames: Frames) -> Step:
    start, end = (round(time, 2) for time in frames.span(range(window.frames[0], window.frames[-1] + 1)))
    own = {frame: anchors[frame] for frame in window.frames if frame in anchors}
    quotes = tuple(
        Quote(source="vision", start=time, end=time, text=label, score=round(score, 2))
        for time, (label, score) in zip(frames.times[list(own)], own.values(), strict=True)
    )
    confidence = VISION_CONFIDENCE * fmean(quote.score for quote in quotes) if quotes else UNNAMED_CONFIDENCE
    leading = [frame for frame, anchor in own.items() if window.label.startswith(anchor.label)]
    sharpest = max(leading or window.frames, key=lambda frame: frames.scan.sharpness[frame])
    evidence = quotes or (Quote(source="vision", start=start, end=end, text=text, score=0.0),)
    return Step(
        start=start,
        end=end,
        title=short_title(window.label.split(TIE)[0] or text),
        confidence=round(confidence, 2),
        sentences=(Sentence(text=text, evidence=evidence),),
        pictures=frames.picture(sharpest, start, end),
    )
