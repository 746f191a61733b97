"""The progress of one run, and the account of what it spends."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from prism_video.types import Progress, no_progress

Item = TypeVar("Item")


class Abandoned(Exception):
    """Ends a thread whose run has already failed."""


class Meter:
    def __init__(self, progress: Progress = no_progress) -> None:
        self._progress = progress
        self.seconds: dict[str, float] = {}
        self._started = time.perf_counter()
        self.usage: Counter[str] = Counter()  # "images", "prompt" and "completion"
        self.abandoned = threading.Event()

    def report(self, stage: str, done: float, total: float | None) -> None:
        if self.abandoned.is_set():
            raise Abandoned
        self._progress(stage, done, total)

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0.0) + time.perf_counter() - started

    def account(self) -> dict[str, float]:
        """The seconds of each stage, and of the run so far."""
        seconds = self.seconds | {"total": time.perf_counter() - self._started}
        return {stage: round(spent, 2) for stage, spent in seconds.items()}

    def batches(self, stage: str, items: Sequence[Item], size: int = 8) -> Iterator[Sequence[Item]]:
        """The items a few at a time, timed and with progress."""
        with self.timed(stage):
            for start in range(0, len(items), size):
                self.report(stage, start, len(items))
                yield items[start : start + size]
            if items:
                self.report(stage, len(items), len(items))
