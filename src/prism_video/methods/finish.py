"""The last touches to a draft: a writer's wording, the checklist, and the pictures."""

from collections.abc import Sequence

from prism_video.cache import cache_key
from prism_video.checklist import check
from prism_video.guide import Finding, Keyframe, Step
from prism_video.media import fetch_frames
from prism_video.methods.drafts import Draft
from prism_video.methods.run import Run
from prism_video.store.layout import FRAMES
from prism_video.text.narrative import narrate
from prism_video.types import Image, Transcript
from prism_video.vision.frames import Frames
from prism_video.vision.spool import encode_jpeg
from prism_video.writing.rewrite import list_needs, rewrite_steps, write_overview
from prism_video.writing.translate import differs

KEYFRAME_QUALITY = 88


def rewrite(run: Run, draft: Draft, spoken: str | None) -> None:
    """Let a capable writer reword what was said or written. Weak steps keep their cautious wording."""
    writer, prompts, language = run.writer, run.prompts, run.settings.language
    told = [index for index, step in enumerate(draft.steps) if not step.weak]
    run.report("write", 0, None)
    with run.timed("write"):
        originals = [draft.steps[index] for index in told]
        steps = rewrite_steps(originals, writer, prompts, language, spoken)
        for index, step in zip(told, steps, strict=True):
            draft.steps[index] = step
        draft.needs += list_needs(steps, writer, prompts)
        overview = write_overview(draft.title or "", steps, writer, prompts, language) if steps else None
        draft.title, draft.summary = overview or (
            draft.title,
            narrate([step.text for step in steps]) or draft.summary,
        )
    reworded = sum(new.text != old.text for new, old in zip(steps, originals, strict=True))
    if differs(language, spoken) and (unchanged := len(draft.steps) - reworded):
        run.warnings.append(
            f"{unchanged} of {len(draft.steps)} steps keep the video's own words, "
            "as no translation passed the checks."
        )


def check_list(run: Run, transcript: Transcript, sight: Frames, draft: Draft) -> tuple[Finding, ...]:
    if not run.checklist:
        return ()
    models, frames = run.models, sight.examined
    vectors = sight.vectors(frames) if frames else None
    with run.timed("checklist"):
        return check(
            run.checklist,
            draft.steps,
            sight.times[frames].tolist(),
            vectors,
            models.text_encoder_for(transcript.english),
            models.image_text_encoder,
            run.about,
            run.media.duration,
            draft.labels,
        )


def keyframe_file(image: Image, time: float) -> tuple[str, bytes]:
    """A keyframe's path and bytes. Its content is part of its name."""
    data = encode_jpeg(image, KEYFRAME_QUALITY)
    return f"{FRAMES}/{time:07.1f}-{cache_key(data)[:8]}.jpg", data


def take_pictures(run: Run, steps: Sequence[Step]) -> tuple[list[Step], dict[str, bytes]]:
    """The steps with their keyframes named, and those pictures at full size."""
    pictures: dict[str, bytes] = {}
    paths: dict[float, str] = {}
    times = [step.keyframe.time for step in steps if step.keyframe]
    for (time,), image in zip(run.batches("save", times, 1), fetch_frames(run.media, times), strict=True):
        paths[time], data = keyframe_file(image, time)
        pictures[paths[time]] = data
    return [
        step.model_copy(
            update={"keyframe": Keyframe(time=step.keyframe.time, path=paths[step.keyframe.time])}
        )
        if step.keyframe
        else step
        for step in steps
    ], pictures
