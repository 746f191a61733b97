"""The paper's method: anchor labels to frames, describe windows of them, and merge the descriptions."""

from pathlib import Path

from prism_video.errors import InputError
from prism_video.methods.assemble import Result, draft_guide, finish
from prism_video.methods.run import Run
from prism_video.paper.labelling import label_frames
from prism_video.paper.merge import fuse_transcript, merge_tree
from prism_video.paper.steps import window_step
from prism_video.paper.windows import describe_windows, windows_of
from prism_video.text.sentences import join_words

NOTICE = "The steps are a model's descriptions of pictures. Check them against the video before use."


def make_guide(run: Run, subtitles: Path | None) -> Result:
    settings, prompts, meter = run.settings, run.prompts, run.meter
    if not run.media.has_video:
        raise InputError(f"{run.media.path} has no pictures, which --method paper and this ablation need.")
    with run.heard_and_seen(subtitles) as (transcript, screen):
        frames = screen.frames
        anchors, labels = (
            label_frames(frames, run.captioner, run.writer, prompts, settings.match_threshold)
            if settings.anchors_labels
            else ({}, [])
        )
        windows = windows_of(frames.selection, anchors, settings)
        with meter.timed("windows"):
            texts = describe_windows(windows, frames.images.__getitem__, run.captioner, prompts, meter.report)
        steps = [
            window_step(window, text, anchors, frames)
            for window, text in zip(windows, texts, strict=True)
            if text
        ]

        meter.report("write", 0, None)
        with meter.timed("write"):
            summary = merge_tree([step.text for step in steps], run.writer, prompts)
            summary = fuse_transcript(
                summary, join_words([cue.text for cue in transcript.cues]), run.writer, prompts
            )
        guide = draft_guide(run, transcript, frames, steps, labels, anchors, captioned=len(labels))
    return finish(run, guide.changed(summary=summary, warnings=guide.warnings + (NOTICE,) * bool(steps)))
