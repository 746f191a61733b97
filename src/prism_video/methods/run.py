"""What every part of one run shares: its input, settings and models, and the account of what it spent."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from prism_video.domains import load_domain, read_checklist
from prism_video.media import Media
from prism_video.models.registry import Models
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.settings import Settings
from prism_video.types import Progress, Reply, Request

Item = TypeVar("Item")


class Abandoned(Exception):
    """Ends a thread whose run has already failed."""


class Run:
    def __init__(self, media: Media, settings: Settings, models: Models, progress: Progress) -> None:
        self.media, self.settings, self.models, self._progress = media, settings, models, progress
        # The user's files are read now, so that a fault in them shows before any slow work.
        domain = load_domain(settings.domain) if settings.domain else None
        self.about = settings.about or (domain.about if domain else "")
        self.checklist = domain.checklist if domain else ()
        if settings.expect:
            self.checklist = read_checklist(settings.expect)
        self.prompts = Prompts(settings.prompts, self.about)

        self.warnings: list[str] = []
        self.seconds: dict[str, float] = {}
        self.usage: Counter[str] = Counter()  # "images", "prompt" and "completion"
        self.abandoned = threading.Event()

    @property
    def captioner(self) -> Generator:
        return _Metered(self.models.captioner, self.usage)

    @property
    def writer(self) -> Generator:
        return _Metered(self.models.writer, self.usage)

    def report(self, stage: str, done: float, total: float | None) -> None:
        if self.abandoned.is_set():
            raise Abandoned
        self._progress(stage, done, total)

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0.0) + time.perf_counter() - started

    def batches(self, stage: str, items: Sequence[Item], size: int = 8) -> Iterator[Sequence[Item]]:
        """The items a few at a time, timed and with progress."""
        with self.timed(stage):
            for start in range(0, len(items), size):
                self.report(stage, start, len(items))
                yield items[start : start + size]
            if items:
                self.report(stage, len(items), len(items))


@dataclass(frozen=True)
class _Metered:
    """Counts what a generator is asked, cached or not, so that a rerun reports the same figures."""

    model: Generator
    usage: Counter[str]

    @property
    def context_size(self) -> int:
        return self.model.context_size

    def count_tokens(self, text: str) -> int:
        return self.model.count_tokens(text)

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        replies = self.model.generate(requests)
        self.usage.update(
            images=sum(request.image is not None for request in requests),
            prompt=sum(reply.prompt_tokens for reply in replies),
            completion=sum(reply.completion_tokens for reply in replies),
        )
        return replies
