"""Time Stage 1, decoding included, against PySceneDetect's adaptive detector.

    python benchmarks/stage1.py [--seconds 180] [--repeats 3]

Needs the scenedetect package. The files are generated: H.264 at 30 fps, a panning texture with a cut every
six seconds. Imports and model loading are outside the clock for both, and the result cache is off.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import av
import cv2
import numpy as np
from scenedetect import AdaptiveDetector, detect

from prism_video.media import probe, sample_frames
from prism_video.models.registry import Models
from prism_video.settings import Settings
from prism_video.vision.frames import LONGEST_SIDE
from prism_video.vision.scan import scan_frames
from prism_video.vision.segment import find_segments
from prism_video.vision.select import select_frames

SIZES = {"720p": (1280, 720), "1080p": (1920, 1080)}
RATE = 30
SHOT_SECONDS = 6


def write_video(path: Path, width: int, height: int, seconds: int) -> None:
    random = np.random.default_rng(0)
    shot = RATE * SHOT_SECONDS
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", RATE, options={"preset": "veryfast", "crf": "23"})
        stream.codec_context.width, stream.codec_context.height = width, height
        for index in range(RATE * seconds):
            if index % shot == 0:
                tint = random.uniform(0.3, 1, 3)
                layers = [random.uniform(0, 85, (rows, 2 * rows, 3)) * tint for rows in (4, 24, 160)]
                scene = sum(cv2.resize(layer, (width + shot, height)) for layer in layers).astype(np.uint8)
            picture = np.ascontiguousarray(scene[:, index % shot : index % shot + width])
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        container.mux(stream.encode())


def stage1(path: Path, models: Models) -> list[float]:
    scan = scan_frames(sample_frames(probe(path), 1.0, LONGEST_SIDE), models.frame_encoder)
    segments = find_segments(scan, models.settings.penalty)
    select_frames(scan, segments, models.settings)
    return [float(scan.times[segment.start]) for segment in segments[1:]]


def scene_detect(path: Path) -> list[float]:
    return [start.seconds for start, _ in detect(str(path), AdaptiveDetector())[1:]]


def fastest(tool: Callable[[Path], list[float]], path: Path, repeats: int) -> tuple[float, list[float]]:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        boundaries = tool(path)
        times.append(time.perf_counter() - started)
    return min(times), boundaries


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    models = Models(Settings(cache=False))
    models.frame_encoder.embed_images([np.zeros((224, 224, 3), np.uint8)])
    tools = {"PRISM Stage 1": lambda path: stage1(path, models), "PySceneDetect": scene_detect}
    cuts = range(SHOT_SECONDS, options.seconds, SHOT_SECONDS)
    print("| File | Tool | Seconds | × real time | Cuts found | Boundaries |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for size, (width, height) in SIZES.items():
            write_video(path := Path(folder) / f"{size}.mp4", width, height, options.seconds)
            for name, tool in tools.items():
                seconds, boundaries = fastest(tool, path, options.repeats)
                found = sum(any(abs(cut - boundary) < 1.1 for boundary in boundaries) for cut in cuts)
                print(
                    f"| {size} | {name} | {seconds:.2f} | {options.seconds / seconds:.0f} "
                    f"| {found} of {len(cuts)} | {len(boundaries)} |"
                )


if __name__ == "__main__":
    main()
