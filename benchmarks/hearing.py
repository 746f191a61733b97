"""Word errors and time of speech models, against a script.

    python benchmarks/hearing.py VIDEO SCRIPT MODEL...

SCRIPT is a text or subtitle file. A MODEL of three names joined by "+" hears as PRISM does by default:
the first everything, the second what that is unsure of, the third other languages. Loading is not timed.
"""

import re
import sys
import time
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from prism_video.media import probe
from prism_video.meter import Meter
from prism_video.models.registry import Models
from prism_video.settings import Settings
from prism_video.speech.hearing import recognise
from prism_video.speech.second_opinion import SecondOpinion
from prism_video.text.quantities import read_quantities
from prism_video.textfile import read_text
from prism_video.types import SAMPLE_RATE


def words(text: str) -> list[str]:
    """Without case or punctuation, and with every amount written one way."""
    spoken = re.sub(r"[.,;:!?\"“”()।-]", " ", text.lower().replace("’", "'")).split()
    return [str(term) for term in read_quantities(spoken)]


def main(video: str, script: str, *names: str) -> None:
    media = probe(Path(video))
    lines = read_text(Path(script)).splitlines()
    true = words(" ".join(line for line in lines if "-->" not in line and not line.strip().isdecimal()))
    for name in names:
        models = [Models(Settings(speech_model=one, cache=False)) for one in name.split("+")]
        each = [some.transcriber for some in models]
        for transcriber in each:
            transcriber.transcribe([np.zeros(SAMPLE_RATE, np.float32)], None)
        started = time.perf_counter()
        heard = recognise(
            media, models[0].voice_detector, SecondOpinion(*each) if each[1:] else each[0], Meter()
        )
        seconds = (time.perf_counter() - started) * 60 / media.duration
        errors = Levenshtein.distance(true, words(" ".join(cue.text for cue in heard.cues)))
        print(f"{name}: {100 * errors / len(true):.1f}% of {len(true)} words wrong, {seconds:.1f} s a minute")


if __name__ == "__main__":
    main(*sys.argv[1:])
