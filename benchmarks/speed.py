"""One short narrated video: the whole process, a warm run, time by stage, peak memory, and the peers.

python benchmarks/speed.py [VIDEO] [--no-peers] [--older-cpu]
"""

import tempfile
from collections import deque
from pathlib import Path
from statistics import median
from typing import Any

from peers import time_peers
from timing import DEMO, parser, summarize, timed

from prism_video import Settings, Summarizer
from prism_video.media import audio_blocks, probe, sample_frames
from prism_video.vision.frames import LONGEST_SIDE

REPEATS = 3
ROLES = (
    "frame_encoder",
    "image_text_encoder",
    "text_encoder",
    "screen_reader",
    "voice_detector",
    "transcriber",
)
# ONNX Runtime has no such switch, so OCR and voice detection keep their speed.
OLDER_CPU = {"ATEN_CPU_CAPABILITY": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}


class Recorder:
    """Stands in for a model, and notes each call so that it can be made again on its own."""

    def __init__(self, model: object, calls: list[Any]) -> None:
        self.model, self.calls = model, calls

    def __getattr__(self, name: str) -> Any:
        def call(*arguments: object) -> object:
            self.calls.append((getattr(self.model, name), arguments))
            return getattr(self.model, name)(*arguments)

        return call


def warm_and_floor(video: Path) -> tuple[float, float]:
    """Seconds for a run with the models loaded, and for its decoding and model calls alone."""
    summarizer = Summarizer(Settings(cache=False))
    summarizer.run(DEMO)
    with tempfile.TemporaryDirectory() as folder:
        warm = median(timed(summarizer.run, video, Path(folder, str(turn))) for turn in range(REPEATS))
    calls: list[Any] = []
    vars(summarizer.models).update(
        {role: Recorder(getattr(summarizer.models, role), calls) for role in ROLES}
    )
    media, fps = probe(video), summarizer.run(video).stats.fps
    decoding = timed(deque, sample_frames(media, fps, LONGEST_SIDE), 0) + timed(deque, audio_blocks(media), 0)
    return warm, decoding + sum(timed(method, *arguments) for method, arguments in calls)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("video", type=Path, nargs="?")
    options.add_argument("--no-peers", action="store_true")
    options.add_argument("--older-cpu", action="store_true", help="also run without AVX-512 and bfloat16")
    chosen = options.parse_args()
    video = chosen.video or chosen.data / "narrated" / "chili_beef_stir_fry.mp4"

    summarize(video)  # the first run on a machine compiles the models
    whole = sorted((summarize(video) for _ in range(REPEATS)), key=lambda run: run.seconds)[REPEATS // 2]
    print(f"whole process {whole}\n  by stage, which overlap: {whole.guide['stats']['seconds']}", flush=True)
    if chosen.older_cpu:
        _, older = (summarize(video, **OLDER_CPU) for _ in range(2))
        print(f"older CPU     {older}  {older.seconds / whole.seconds:.2f}× the time", flush=True)
    warm, floor = warm_and_floor(video)
    print(f"warm          {warm:7.1f} s  {warm / floor:.2f}× its decoding and model calls alone", flush=True)
    for name, seconds in ({} if chosen.no_peers else time_peers(video)).items():
        print(
            f"{name:14}{seconds:7.1f} s  {seconds / whole.seconds:.1f}× the whole, {seconds / warm:.1f}× warm"
        )


if __name__ == "__main__":
    main()
