"""The default method: gather evidence, plan from it, check the plan, then time and illustrate its steps."""

from pathlib import Path

from prism_video.evidence.check import check_plan
from prism_video.methods.assemble import Result, draft_guide, finish
from prism_video.methods.run import Run
from prism_video.narration.reading import read_narration
from prism_video.screen.meaning import overlay_title, read_overlays
from prism_video.screen.reading import Screen
from prism_video.speech.mending import mend
from prism_video.steps.building import illustrate, time_steps
from prism_video.steps.compose import plan_remarks
from prism_video.steps.coverage import card_times, labels_of, stops_of, talking_times
from prism_video.steps.notices import weak_notices
from prism_video.steps.unspoken import describe_gaps, scene_anchors, with_scenes
from prism_video.vision.captioning import Captioning
from prism_video.writing.polish import polish


def make_guide(run: Run, subtitles: Path | None) -> Result:
    settings, reader, meter = run.settings, run.models.reader, run.meter
    with run.heard_and_seen(subtitles, meanwhile=_look_closely) as (transcript, screen):
        frames = screen.frames
        with meter.timed("labels"):
            transcript = mend(transcript, screen.words(), run.about)
            spoken = read_narration(transcript, reader, settings.detail)
        talk = talking_times(spoken)
        silent = {frame for gap in frames.outside(talk) for frame in gap}
        overlays = screen.overlays(silent)
        written = read_overlays(screen, overlays, silent, reader)

        evidence, plan = plan_remarks(spoken, written, run.media.duration)
        plan = check_plan(plan, evidence).plan

        spans = time_steps(plan.steps, evidence, frames, stops_of(spoken, transcript, frames))
        told, anchors = illustrate(plan.steps, evidence, spans, frames, settings.match_threshold)
        captioning = Captioning(run.captioner, run.prompts, settings.match_threshold)
        scenes = describe_gaps(screen, frames.outside(spans + talk + card_times(written)), captioning)
        steps, anchors = with_scenes(told, scenes, frames), anchors | scene_anchors(scenes)

        labels = labels_of([*evidence.lines, *filter(None, scenes.values())], anchors, frames)
        guide = draft_guide(run, transcript, frames, steps, labels, anchors, meter.usage["images"])
        guide = guide.changed(
            title=plan.title or overlay_title(overlays, written) or guide.title,
            needs=tuple(need.text for need in plan.needs),
            warnings=guide.warnings + weak_notices(steps),
        )
        if settings.rewrites or "writer" in run.models.own:
            meter.report("write", 0, None)
            with meter.timed("write"):
                guide = polish(guide, run.writer, run.prompts, settings.language)
    return finish(run, guide)


def _look_closely(screen: Screen) -> None:
    screen.frames.vectors(screen.frames.examined)
    screen.read(screen.frames.examined)
