"""Time a guide to ten minutes of a 1080p screen, against decoding alone.

    python benchmarks/screens/speed.py FOLDER

It joins the 1080p recordings that record.py left in the folder, at 30 frames a second, and needs ffmpeg.
"""

import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av

from prism_video import Settings, Summarizer
from prism_video.media import probe

SECONDS = 600


def joined(folder: Path, target: Path) -> Path:
    parts, length = [], 0.0
    recordings = [(path, probe(path)) for path in sorted(folder.glob("*.mp4"))]
    for path, media in itertools.cycle(one for one in recordings if one[1].height == 1080):
        if length < SECONDS:
            parts += ["-i", str(path)]
            length += media.duration
        else:
            break
    graph = f"concat=n={len(parts) // 2},fps=30"
    options = ["-filter_complex", graph, "-t", str(SECONDS), "-preset", "superfast", "-crf", "25"]
    subprocess.run(["ffmpeg", "-v", "error", *parts, *options, str(target)], check=True)
    return target


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        video = joined(Path(sys.argv[1]), Path(work, "screen.mp4"))
        started = time.perf_counter()
        with av.open(str(video)) as file:
            file.streams.video[0].codec_context.thread_type = "AUTO"
            sum(1 for _ in file.decode(video=0))
        decoding = time.perf_counter() - started
        guide = Summarizer(Settings(cache=False)).run(video, Path(work, "guide"))
        total = time.perf_counter() - started - decoding
    print(f"Decoding alone: {decoding:.0f} s. The guide: {total:.0f} s. Ratio: {total / decoding:.1f}.")
    print(
        f"{len(guide.steps)} steps, {len(guide.pictures)} pictures. Seconds by stage: {guide.stats.seconds}"
    )


if __name__ == "__main__":
    main()
