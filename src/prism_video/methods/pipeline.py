"""One input in, one guide out."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from prism_video.guide import Guide, Source, Span, Stats, Step
from prism_video.media import find_subtitles
from prism_video.methods.drafts import Draft
from prism_video.methods.finish import check_list, rewrite, take_pictures
from prism_video.methods.grounded import steps_from_evidence
from prism_video.methods.paper import steps_from_windows
from prism_video.methods.run import Abandoned, Run
from prism_video.paper.importance import frame_importance
from prism_video.speech.hearing import hear
from prism_video.steps.chapters import find_chapters
from prism_video.steps.notices import reader_warnings
from prism_video.text.languages import language_code
from prism_video.text.titles import title_from_name
from prism_video.types import Transcript
from prism_video.vision.frames import Frames
from prism_video.vision.spool import Spool

NOTHING_FOUND = "No procedure was found in this input."
PICTURES_ONLY = (
    "No words explain this video, and no action could be named with confidence. Its parts follow as pictures."
)


def make_guide(run: Run, subtitles: Path | None) -> tuple[Guide, dict[str, bytes]]:
    """The guide, and its pictures by path."""
    settings = run.settings
    with run.timed("total"), closing(Spool()) as spool:
        transcript, sight = _hear_and_look(run, subtitles, spool)
        draft_steps = steps_from_windows if settings.describes_windows else steps_from_evidence
        draft = draft_steps(run, transcript, sight)
        draft.findings = check_list(run, transcript, sight, draft)
        if settings.rewrites and not settings.describes_windows:
            rewrite(run, draft, transcript.language)
        steps, pictures = take_pictures(run, draft.steps)
    return _assemble(run, transcript, sight, draft, steps), pictures


def _hear_and_look(run: Run, subtitles: Path | None, spool: Spool) -> tuple[Transcript, Frames]:
    """Speech recognition runs beside all the work on pictures that does not wait for it."""
    cues = find_subtitles(run.media, subtitles) if run.settings.uses_speech else None
    with ThreadPoolExecutor(1) as pool:
        hearing = pool.submit(hear, run, cues)
        hearing.add_done_callback(lambda done: run.abandoned.set() if done.exception() else None)
        try:
            sight = Frames(run, spool)
            if not run.settings.describes_windows:
                sight.vectors(sight.examined)
                sight.text(sight.examined)
            return hearing.result(), sight
        except Abandoned:
            hearing.result()  # raises what made it give up
            raise
        except BaseException:
            run.abandoned.set()
            raise


def _assemble(run: Run, transcript: Transcript, sight: Frames, draft: Draft, steps: Sequence[Step]) -> Guide:
    media, settings = run.media, run.settings
    matches = {frame: anchor.score for frame, anchor in draft.anchors.items()}
    windows = draft.windows(sight, settings)
    importance = frame_importance(sight.scan, sight.selection, matches, windows)
    return Guide(
        source=Source(
            name=media.name,
            duration=round(media.duration, 3),
            fingerprint=media.fingerprint,
            has_video=media.has_video,
        ),
        settings=settings.recorded() | {"fps": sight.fps},
        warnings=(*reader_warnings(run, transcript, sight, steps), *run.warnings),
        language=language_code(settings.language) if settings.language else transcript.language,
        title=draft.title or title_from_name(Path(media.name).stem),
        summary=draft.summary or (PICTURES_ONLY if steps else NOTHING_FOUND),
        needs=tuple(dict.fromkeys(draft.needs)),
        steps=tuple(steps),
        chapters=find_chapters(steps),
        checklist=draft.findings,
        segments=tuple(Span(start=start, end=end) for start, end in map(sight.span, sight.segments)),
        labels=tuple(draft.labels),
        importance=tuple(round(score, 3) for score in importance.tolist()),
        stats=Stats(
            fps=sight.fps,
            sampled=len(sight.scan),
            candidates=len(sight.selection.candidates),
            captioned=draft.captioned,
            anchored=len(draft.anchors),
            windows=len(windows),
            vlm_images=run.usage["images"],
            tokens={kind: run.usage[kind] for kind in ("prompt", "completion")},
            seconds={stage: round(spent, 2) for stage, spent in run.seconds.items()},
        ),
    )
