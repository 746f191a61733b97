"""The default method: gather evidence, plan from it, check the plan, then time and illustrate its steps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from prism_video.actions.action import Action
from prism_video.evidence.check import check_plan
from prism_video.evidence.lines import Evidence
from prism_video.evidence.remarks import Remark
from prism_video.guide import Step
from prism_video.intervals import Interval
from prism_video.methods.assemble import Result, draft_guide, finish, with_plan
from prism_video.methods.discretion import Discretion
from prism_video.methods.run import Run
from prism_video.narration.reading import read_narration
from prism_video.protocols import Window
from prism_video.screen.deeds import deeds_of, watch
from prism_video.screen.meaning import read_overlays
from prism_video.screen.reading import Screen
from prism_video.speech.mending import mend
from prism_video.steps.building import illustrate, time_steps
from prism_video.steps.compose import plan_remarks
from prism_video.steps.coverage import card_times, labels_of, stops_of, talking_times
from prism_video.steps.notices import unread_notices
from prism_video.steps.unspoken import describe_gaps, scene_anchors, with_scenes
from prism_video.types import Transcript
from prism_video.vision.anchor import Anchor
from prism_video.vision.captioning import Captioning
from prism_video.writing.author import write
from prism_video.writing.commission import Commission, Written
from prism_video.writing.stills import choose_stills

WAITING = 15.0  # seconds


@dataclass(frozen=True)
class Gathered:
    """All that a video says and shows, with the reader's plan for it."""

    transcript: Transcript
    screen: Screen
    spoken: list[Remark]
    cards: list[Interval]
    card_title: str | None
    read: Written
    discretion: Discretion | None


def make_guide(run: Run, subtitles: Path | None) -> Result:
    with gathering(run, subtitles) as gathered:
        written = gathered.read
        if run.models.writes:
            with run.meter.timed("write"):
                commission = commission_for(run, gathered, run.writer, run.models.writer_sees)
                written = write(commission, run.writer, run.meter.report)
        return guide_from(run, gathered, written)


@contextmanager
def gathering(run: Run, subtitles: Path | None) -> Iterator[Gathered]:
    """The frames are kept for as long as this is open."""
    reader, keep_secrets = run.models.reader, run.settings.keep_secrets
    actions: list[Action] = []

    def look_closely(screen: Screen) -> None:
        screen.read(screen.frames.examined)
        actions.extend(watch(screen))
        screen.frames.vectors([] if screen.operated else screen.frames.examined)

    with run.heard_and_seen(subtitles, meanwhile=look_closely) as (transcript, screen):
        with run.meter.timed("labels"):
            transcript = mend(transcript, screen.words(), run.about)
            spoken = read_narration(transcript, reader, run.settings.detail, keep_secrets)
        secrets = [secret.text for remark in spoken for secret in remark.secrets]
        done = deeds_of(actions, run.media, None if keep_secrets else secrets)
        secrets += [secret.text for deed in done for secret in deed.secrets]
        silent = {frame for gap in screen.frames.outside(talking_times(spoken)) for frame in gap}
        screen.secrets = None if keep_secrets else secrets
        shown, title = read_overlays(screen, silent, reader)
        evidence, plan = plan_remarks(spoken, shown, run.media.duration, done)
        yield Gathered(
            transcript,
            screen,
            spoken,
            card_times(shown),
            title,
            Written(evidence, check_plan(plan, evidence).plan),
            None if keep_secrets else Discretion(screen, [*spoken, *done]),
        )


def commission_for(run: Run, gathered: Gathered, window: Window, sees: bool) -> Commission:
    screen, read, frames = gathered.screen, gathered.read, gathered.screen.frames
    stills = []
    if sees and run.media.has_video:
        silences = frames.outside(talking_times(gathered.spoken))
        stills = choose_stills(frames, _told_steps(run, gathered, read)[0], silences, screen.shows_software)
        stills = list(map(gathered.discretion.guarded, stills)) if gathered.discretion else stills
    return Commission(
        Evidence((*read.evidence.lines, *stills)),
        read.plan,
        run.prompts,
        window,
        run.settings.detail,
    )


def guide_from(run: Run, gathered: Gathered, written: Written) -> Result:
    """The plan's steps, and others for the time that neither words nor a writer account for."""
    frames = gathered.screen.frames
    told, anchors = _told_steps(run, gathered, written)
    explained = [*(step.interval for step in told), *talking_times(gathered.spoken), *gathered.cards]
    gaps = frames.outside([*explained, *(written.watched if told else ())])
    if gathered.screen.operated:  # then most silences are only waiting
        gaps = [gap for gap in gaps if len(gap) > WAITING * frames.fps]
    captions = gaps and run.models.captioner_sees
    captioning = Captioning(run.captioner, run.prompts, run.settings.match_threshold) if captions else None
    images = run.meter.usage["images"]
    scenes = describe_gaps(gathered.screen, gaps, captioning)
    steps, anchors = with_scenes(told, scenes, frames), anchors | scene_anchors(scenes)

    labels = labels_of([*written.evidence.lines, *filter(None, scenes.values())], anchors, frames)
    guide = draft_guide(
        run, gathered.transcript, frames, steps, labels, anchors, run.meter.usage["images"] - images
    )
    notices = (*guide.warnings, *unread_notices(gathered.screen.unread_times()))
    guide = with_plan(guide.changed(title=gathered.card_title or guide.title, warnings=notices), written)
    return finish(run, guide, gathered.discretion)


def _told_steps(run: Run, gathered: Gathered, written: Written) -> tuple[list[Step], dict[int, Anchor]]:
    frames, steps, evidence = gathered.screen.frames, written.plan.steps, written.evidence
    stops = stops_of(gathered.spoken, gathered.transcript, frames)
    spans = time_steps(steps, evidence, frames, stops, by_pictures=not gathered.screen.operated)
    return illustrate(steps, evidence, spans, frames, run.settings.match_threshold)
