"""What the benchmarks share."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DEMO = ROOT / "demo" / "demo.mp4"


@dataclass(frozen=True)
class Process:
    seconds: float
    gigabytes: float  # peak resident memory
    output: str

    @property
    def guide(self) -> Any:
        return json.loads(self.output)

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s {self.gigabytes:5.2f} GB"


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    return options


def prism(*arguments: object, **variables: str) -> Process:
    """Run the command in a process of its own."""
    command = [sys.executable, "-m", "prism_video", *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors, env=os.environ | variables)
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - start, status
        output.seek(0)
        errors.seek(0)
        if status:
            raise RuntimeError(errors.read())
        return Process(
            seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9, output.read()
        )


def summarize(video: Path, *options: object, **variables: str) -> Process:
    """A whole `prism summarize`, with an empty result cache."""
    with tempfile.TemporaryDirectory() as folder:
        return prism(
            "summarize", video, "-o", f"{folder}/out", "--json", *options, PRISM_CACHE_DIR=folder, **variables
        )


def timed(work: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start
