"""What both methods do once they have their steps."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from prism_video.checklist import check
from prism_video.guide import Finding, Guide, Label, Source, Span, Stats, Step
from prism_video.methods.discretion import Discretion
from prism_video.methods.run import Run
from prism_video.paper.importance import frame_importance
from prism_video.paper.windows import windows_of
from prism_video.steps.chapters import find_chapters
from prism_video.steps.notices import notices_of, unclear_notices, weak_notices, writing_notices
from prism_video.steps.summary import with_summary
from prism_video.text.titles import title_from_name
from prism_video.types import Transcript
from prism_video.vision.anchor import Anchor
from prism_video.vision.frames import Frames
from prism_video.vision.pictures import take_pictures
from prism_video.writing.commission import Written
from prism_video.writing.language import in_language

Result = tuple[Guide, dict[str, bytes]]  # with its pictures by path


def draft_guide(
    run: Run,
    transcript: Transcript,
    frames: Frames,
    steps: Sequence[Step],
    labels: Sequence[Label],
    anchors: Mapping[int, Anchor],
    captioned: int,
) -> Guide:
    """A guide that is named after its file, and has no summary yet."""
    media, windows = run.media, windows_of(frames.selection, anchors, run.settings)
    matches = {frame: anchor.score for frame, anchor in anchors.items()}
    importance = frame_importance(frames.scan, frames.selection, matches, windows)
    return Guide(
        source=Source(
            name=media.name,
            duration=round(media.duration, 3),
            fingerprint=media.fingerprint,
            has_video=media.has_video,
        ),
        settings=run.settings.recorded() | {"fps": frames.fps},
        warnings=tuple(notices_of(transcript, frames, steps)),
        language=transcript.language,
        title=title_from_name(Path(media.name).stem),
        summary="",
        steps=tuple(steps),
        checklist=_findings(run, transcript, frames, steps, labels),
        segments=tuple(Span(start=start, end=end) for start, end in map(frames.span, frames.segments)),
        labels=tuple(labels),
        importance=tuple(round(score, 3) for score in importance.tolist()),
        stats=Stats(
            fps=frames.fps,
            sampled=len(frames.scan),
            candidates=len(frames.selection.candidates),
            captioned=captioned,
            anchored=len(anchors),
            windows=len(windows),
        ),
    )


def with_plan(guide: Guide, written: Written) -> Guide:
    """With what a plan holds besides its steps, and what a reader must know of how it was written."""
    plan = written.plan
    unwritten = not any(one.written for step in plan.steps for one in step.sentences)
    notices = (
        *writing_notices(written.replaced, written.unwritten, unwritten),
        *unclear_notices(plan, written.evidence),
        *weak_notices(guide.steps),
    )
    return guide.changed(
        title=plan.title or guide.title,
        summary=plan.summary,
        needs=tuple(need.text for need in plan.needs),
        warnings=guide.warnings + notices,
    )


def finish(run: Run, guide: Guide, discretion: Discretion | None = None) -> Result:
    """With its pictures, chapters and summary, and the account of the run."""
    meter = run.meter
    steps, pictures = take_pictures(
        run.media, guide.steps, meter, discretion.retouched if discretion else None
    )
    guide = guide.changed(steps=tuple(steps))
    guide = discretion.declared(guide) if discretion else guide
    guide = guide if guide.summary else with_summary(guide)
    if language := run.settings.language:
        with meter.timed("write"):
            guide = in_language(guide, run.writer, run.prompts, language)
    stats = guide.stats.changed(
        vlm_images=meter.usage["images"],
        tokens={kind: meter.usage[kind] for kind in ("prompt", "completion")},
        seconds=meter.account(),
    )
    return guide.changed(chapters=find_chapters(guide.steps), stats=stats), pictures


def _findings(
    run: Run, transcript: Transcript, frames: Frames, steps: Sequence[Step], labels: Sequence[Label]
) -> tuple[Finding, ...]:
    if not run.checklist:
        return ()
    vectors = frames.vectors(frames.examined) if frames.examined else None
    encoders = run.models.text_encoder_for(transcript.language), run.models.image_text_encoder
    times = frames.times[frames.examined].tolist()
    with run.meter.timed("checklist"):
        return check(run.checklist, steps, times, vectors, *encoders, run.about, run.media.duration, labels)
