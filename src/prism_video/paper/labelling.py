"""The paper's Stage 2 as a whole: caption, label, validate, anchor."""

from prism_video.guide import Label
from prism_video.paper.describe import describe_frames, generate_labels, validate_labels
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.vision.anchor import Anchor, anchor_frames
from prism_video.vision.frames import Frames
from prism_video.vision.match import margin_scores


def label_frames(
    frames: Frames, captioner: Generator, writer: Generator, prompts: Prompts, threshold: float
) -> tuple[dict[int, Anchor], list[Label]]:
    captioned, candidates = frames.selection.representatives, frames.selection.candidates
    descriptions = [
        text
        for batch in frames.meter.batches("captions", captioned)
        for text in describe_frames([frames.images[frame] for frame in batch], captioner, prompts)
    ]
    with frames.meter.timed("labels"):
        texts = generate_labels(descriptions, writer, prompts)
        labels = [
            Label(text=text, source="vision", start=time, end=time)
            for time, text in zip(frames.times[list(captioned)], texts, strict=True)
        ]
        labels = [label if label.text else label.dropped("the captioner said nothing") for label in labels]
        labels = validate_labels(labels, writer, prompts)
    scores = margin_scores(frames.margins(candidates, [label.text for label in labels]))
    return anchor_frames(candidates, frames.times, labels, scores, threshold)
