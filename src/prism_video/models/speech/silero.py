"""Voice detection with Silero, whose model ships with faster-whisper."""

from faster_whisper.vad import VadOptions, get_speech_timestamps

from prism_video.types import Floats


class SileroDetector:
    def find_voice(self, audio: Floats) -> list[range]:
        # Generous padding: under music a voice is noticed late, and the word lost may be "do not".
        options = VadOptions(min_silence_duration_ms=1500, speech_pad_ms=600)
        return [range(span["start"], span["end"]) for span in get_speech_timestamps(audio, options)]
