"""Get the narration: subtitles when there are any, else speech recognition."""

from collections.abc import Iterator
from dataclasses import replace

from prism_video.cache import json_codec
from prism_video.media import audio_blocks
from prism_video.methods.run import Run
from prism_video.models.hub import revision
from prism_video.speech.listen import listen
from prism_video.speech.punctuation import borrow_punctuation
from prism_video.text.languages import detect_language
from prism_video.text.sentences import is_punctuated
from prism_video.types import SAMPLE_RATE, Cue, Floats, Transcript

LONG_INPUT = 300.0  # seconds; a longer one needs the speech model's memory for the captioner


def hear(run: Run, subtitles: list[Cue] | None) -> Transcript:
    audible = run.media.has_audio and run.settings.uses_speech
    if subtitles is None:
        return _recognise(run) if audible else Transcript()
    if audible and not is_punctuated(subtitles):
        subtitles = list(borrow_punctuation(subtitles, _recognise(run).cues))
    return Transcript(tuple(subtitles), detect_language(" ".join(cue.text for cue in subtitles)))


def _recognise(run: Run) -> Transcript:
    media, models = run.media, run.models

    heard = 0.0
    gaps: list[tuple[float, float]] = []

    def blocks() -> Iterator[Floats]:
        nonlocal heard
        for block in audio_blocks(media, lambda start, end: gaps.append((start, end))):
            run.report("speech", 0.9 * min(heard, media.duration), media.duration)  # words trail the sound
            heard += len(block) / SAMPLE_RATE
            yield block

    def recognise() -> Transcript:
        transcript = listen(blocks(), models.voice_detector, models.transcriber)
        return replace(transcript, gaps=tuple(gaps), sound_end=heard)

    with run.timed("speech"):
        key = ("transcript", media.fingerprint, revision(run.settings.speech_model))
        transcript = models.cache.value(key, recognise, json_codec(Transcript))
    if media.duration > LONG_INPUT:
        models.unload_transcriber()
    run.report("speech", media.duration, media.duration)
    return transcript
