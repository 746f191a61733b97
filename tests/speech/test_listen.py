"""The toy sound holds each sample's own time, so that a transcriber can tell what it was given."""

import numpy as np
import pytest

from prism_video.speech.listen import listen
from prism_video.types import SAMPLE_RATE, Cue, Transcript


def sound(seconds, voiced):
    for second in range(seconds):
        times = second + np.arange(SAMPLE_RATE, dtype=np.float32) / SAMPLE_RATE
        yield times + 1 if any(start <= second < end for start, end in voiced) else 0 * times


class Detector:
    def find_voice(self, audio):
        edges = np.flatnonzero(np.diff(audio > 0, prepend=False, append=False))
        return [range(start, stop) for start, stop in edges.reshape(-1, 2)]


class Counter:
    """Hears one word each half second, and garbles a word that the clip's edge cuts."""

    def __init__(self):
        self.longest = 0

    def transcribe(self, clips, language):
        self.longest = max(self.longest, *(len(clip) / SAMPLE_RATE for clip in clips))
        return [Transcript(tuple(self.words(clip)), "en") for clip in clips]

    def words(self, clip):
        ticks, starts, sizes = np.unique(((clip - 1) * 2).astype(int), return_index=True, return_counts=True)
        for tick, start, size in zip(ticks, starts, sizes, strict=True):
            yield Cue(
                start / SAMPLE_RATE, (start + size) / SAMPLE_RATE, f"w{tick}" if size > 7900 else "garbled"
            )


@pytest.mark.parametrize("voiced", [[(3, 8), (40, 45)], [(0, 59)], [(10, 640)], [(280, 299), (302, 340)]])
def test_each_word_is_heard_once_at_its_time(voiced):
    transcriber = Counter()
    heard = listen(sound(650, voiced), Detector(), transcriber)
    ticks = [tick for start, end in voiced for tick in range(2 * start, 2 * end)]
    assert [cue.text for cue in heard.cues] == [f"w{tick}" for tick in ticks]
    assert [cue.start for cue in heard.cues] == pytest.approx([tick / 2 for tick in ticks], abs=0.02)
    assert transcriber.longest <= 30


def test_silence_reaches_no_transcriber():
    assert listen(sound(20, []), Detector(), None) == Transcript()
