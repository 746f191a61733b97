"""Get the narration: subtitles when there are any, else speech recognition."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from prism_video.media import Media, audio_blocks
from prism_video.meter import Meter
from prism_video.protocols import Transcriber, VoiceDetector
from prism_video.speech.listen import listen
from prism_video.speech.punctuation import borrow_punctuation
from prism_video.text.languages import detect_language
from prism_video.text.sentences import is_punctuated
from prism_video.types import SAMPLE_RATE, Cue, Floats, Transcript


def hear(subtitles: list[Cue] | None, recognised: Callable[[], Transcript] | None) -> Transcript:
    """`recognised` gives what the sound says, if there is any."""
    if subtitles is None:
        return recognised() if recognised else Transcript()
    if recognised and not is_punctuated(subtitles):
        subtitles = list(borrow_punctuation(subtitles, recognised().cues))
    return Transcript(tuple(subtitles), detect_language(" ".join(cue.text for cue in subtitles)))


def recognise(media: Media, detector: VoiceDetector, transcriber: Transcriber, meter: Meter) -> Transcript:
    heard = 0.0
    gaps: list[tuple[float, float]] = []

    def blocks() -> Iterator[Floats]:
        nonlocal heard
        for block in audio_blocks(media, lambda start, end: gaps.append((start, end))):
            meter.report("speech", 0.9 * min(heard, media.duration), media.duration)  # words trail the sound
            heard += len(block) / SAMPLE_RATE
            yield block

    transcript = listen(blocks(), detector, transcriber)
    return replace(transcript, gaps=tuple(gaps), sound_end=heard)
