"""The paper's method: anchor labels to frames, describe windows of them, and merge the descriptions."""

from collections.abc import Sequence
from pathlib import Path

from prism_video.errors import InputError
from prism_video.guide import Step
from prism_video.methods.assemble import Result, draft_guide, finish, with_plan
from prism_video.methods.run import Run
from prism_video.paper.labelling import label_frames
from prism_video.paper.merge import fuse_transcript, merge_tree
from prism_video.paper.narrated import plan_narrated
from prism_video.paper.steps import window_step
from prism_video.paper.windows import describe_windows, windows_of
from prism_video.steps.building import illustrate, time_steps
from prism_video.text.sentences import join_words
from prism_video.types import Transcript
from prism_video.writing.author import write
from prism_video.writing.commission import Commission, Written

NOTICE = "Some of this is a model's description of pictures. Check it against the video before use."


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
            written = _narrated(run, steps, transcript) if transcript.cues else None
        if written:
            planned, evidence = written.plan.steps, written.evidence
            spans = time_steps(planned, evidence, frames, [frames.end])
            steps = illustrate(planned, evidence, spans, frames, settings.match_threshold)[0]
        guide = draft_guide(run, transcript, frames, steps, labels, anchors, captioned=len(labels))
    guide = with_plan(guide, written) if written else guide
    described = any(quote.source == "vision" for step in steps for quote in step.evidence)
    return finish(run, guide.changed(summary=summary, warnings=guide.warnings + (NOTICE,) * described))


def _narrated(run: Run, windows: Sequence[Step], transcript: Transcript) -> Written:
    evidence, plan = plan_narrated(windows, transcript.cues)
    if not run.models.writes:
        return Written(evidence, plan)
    return write(
        Commission(evidence, plan, run.prompts, run.writer, run.settings.detail), run.writer, run.meter.report
    )
