"""What a reader must know about the guide itself."""

from collections.abc import Iterator, Sequence

from prism_video.editing.derived import weak_warning
from prism_video.guide import Step
from prism_video.methods.run import Run
from prism_video.text.clock import clock
from prism_video.text.sentences import is_punctuated
from prism_video.types import Transcript
from prism_video.vision.frames import Frames

MISSING_END = 2.0  # seconds that may be absent from the end of a whole file
SPANS_NAMED = 10


def reader_warnings(run: Run, transcript: Transcript, sight: Frames, steps: Sequence[Step]) -> Iterator[str]:
    duration = run.media.duration
    track, end = ("picture", sight.end) if run.media.has_video else ("sound", transcript.sound_end)
    if end is not None and duration - end > MISSING_END:
        yield (
            f"The {track} stops at {clock(end)} of {clock(duration)}: the file may be cut short or damaged, "
            "and later steps may be missing."
        )
    if transcript.cues and transcript.cues[-1].start > duration + MISSING_END:
        yield (
            f"The subtitles run to {clock(transcript.cues[-1].end)}, past the end at {clock(duration)}. "
            "They may belong to another cut, so times and pictures may be wrong."
        )
    if transcript.gaps:
        yield f"The file has no sound at {_spans(transcript.gaps)}. If it is damaged, steps may be missing."
    if transcript.unclear:
        yield (
            f"A voice at {_spans(transcript.unclear)} could not be made out. "
            "It may be singing; if it is speech, the guide lacks it."
        )
    if steps and not is_punctuated(transcript.cues):
        yield "The narration has no punctuation, so a condition or a warning may stand with the wrong step."
    if not steps:
        yield "No step of a procedure was found."
    elif run.settings.describes_windows:
        yield "The steps are a model's descriptions of pictures. Check them against the video before use."
    elif 2 * sum(step.weak for step in steps) > len(steps):
        yield weak_warning(steps)


def _spans(spans: Sequence[tuple[float, float]]) -> str:
    named = ", ".join(f"{clock(start)}–{clock(end)}" for start, end in spans[:SPANS_NAMED])
    return named + (f" and in {len(spans) - SPANS_NAMED} more places" if len(spans) > SPANS_NAMED else "")
