"""Steps as the paper makes them: caption, label, validate, anchor, then describe windows of frames."""

from statistics import fmean

from prism_video.errors import InputError
from prism_video.guide import Label, Quote, Step
from prism_video.methods.drafts import Draft
from prism_video.methods.run import Run
from prism_video.paper.describe import describe_frames, generate_labels, validate_labels
from prism_video.paper.merge import fuse_transcript, merge_tree
from prism_video.paper.windows import TIE, Window, describe_windows
from prism_video.steps.compose import UNNAMED_CONFIDENCE, VISION_CONFIDENCE
from prism_video.text.sentences import join_words
from prism_video.text.titles import short_title
from prism_video.types import Transcript
from prism_video.vision.anchor import anchor_frames
from prism_video.vision.frames import Frames
from prism_video.vision.match import margin_scores


def steps_from_windows(run: Run, transcript: Transcript, sight: Frames) -> Draft:
    settings = run.settings
    if not run.media.has_video:
        raise InputError(f"{run.media.path} has no pictures, which --method paper and this ablation need.")
    draft = _anchor(run, sight) if settings.anchors_labels else Draft()
    windows = draft.windows(sight, settings)
    with run.timed("windows"):
        texts = describe_windows(windows, sight.images.__getitem__, run.captioner, run.prompts, run.report)
    draft.steps = [
        _step(sight, draft, window, text) for window, text in zip(windows, texts, strict=True) if text
    ]
    run.report("write", 0, None)
    with run.timed("write"):
        draft.summary = merge_tree([step.text for step in draft.steps], run.writer, run.prompts)
        if transcript.cues:
            narration = join_words([cue.text for cue in transcript.cues])
            draft.summary = fuse_transcript(draft.summary, narration, run.writer, run.prompts)
    return draft


def _anchor(run: Run, sight: Frames) -> Draft:
    captioned, candidates = sight.selection.representatives, sight.selection.candidates
    descriptions = [
        text
        for batch in run.batches("captions", captioned)
        for text in describe_frames([sight.images[frame] for frame in batch], run.captioner, run.prompts)
    ]
    with run.timed("labels"):
        texts = generate_labels(descriptions, run.writer, run.prompts)
        labels = [
            Label(
                text=text,
                source="vision",
                start=sight.times[frame],
                end=sight.times[frame],
                kept=bool(text),
                reason="" if text else "the captioner said nothing",
            )
            for frame, text in zip(captioned, texts, strict=True)
        ]
        labels = validate_labels(labels, run.writer, run.prompts)
    scores = margin_scores(sight.margins(candidates, [label.text for label in labels]))
    anchors, labels = anchor_frames(candidates, sight.times, labels, scores, run.settings.match_threshold)
    return Draft(labels=labels, anchors=anchors, captioned=len(captioned))


def _step(sight: Frames, draft: Draft, window: Window, text: str) -> Step:
    frames = window.frames
    start, end = (round(time, 2) for time in sight.span(range(frames[0], frames[-1] + 1)))
    anchors = {frame: draft.anchors[frame] for frame in frames if frame in draft.anchors}
    evidence = tuple(
        Quote(source="vision", start=time, end=time, text=label, score=round(score, 2))
        for time, (label, score) in zip(sight.times[list(anchors)], anchors.values(), strict=True)
    )
    confidence = (
        VISION_CONFIDENCE * fmean(item.score for item in evidence) if evidence else UNNAMED_CONFIDENCE
    )
    step = Step(
        start=start,
        end=end,
        title=short_title(window.label.split(TIE)[0] or text),
        text=text,
        confidence=round(confidence, 2),
        evidence=evidence or (Quote(source="vision", start=start, end=end, text=text, score=0.0),),
    )
    leading = [frame for frame, anchor in anchors.items() if window.label.startswith(anchor.label)]
    return sight.illustrate(step, max(leading or frames, key=lambda frame: sight.scan.sharpness[frame]))
