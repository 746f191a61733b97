"""The long-lived parts of one running app."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel

from prism_video.api import Summarizer
from prism_video.search import Hit, Searcher
from prism_video.store.layout import SUMMARY
from prism_video.types import Progress
from prism_video.web.editor import Editor
from prism_video.web.intake import Intake
from prism_video.web.jobs import Job, JobQueue
from prism_video.web.library import Library, picture_url
from prism_video.web.recordings import Players

log = logging.getLogger(__name__)


class Match(BaseModel):
    """A step that a search found."""

    guide: str
    guide_title: str
    step: int
    title: str
    text: str
    start: float
    picture: str | None
    score: float


class Services:
    def __init__(self, root: Path, summarizer: Summarizer, searcher: Searcher) -> None:
        self.library = Library(root)
        self.intake = Intake(self.library, summarizer)
        self.jobs = JobQueue(self.library.workspace / "jobs", self._run_job)
        self.players = Players(self.library.workspace / "playable")
        self.editor = Editor()
        self._searcher = searcher

    @contextmanager
    def running(self) -> Iterator[None]:
        self.jobs.start()
        self._index_ahead()
        try:
            yield
        finally:
            self.jobs.stop()
            self.library.close()

    def search(self, query: str, limit: int) -> list[Match]:
        hits = self._searcher.search(query, self.library.root, limit=limit) if query.strip() else []
        return [self._match(hit) for hit in hits if self.library.holds(hit.directory / SUMMARY)]

    def _match(self, hit: Hit) -> Match:
        guide_id, step = self.library.notice(hit.directory), hit.step
        return Match(
            guide=guide_id,
            guide_title=hit.guide_title,
            step=hit.step_index,
            title=step.title,
            text=step.text,
            start=step.start,
            picture=picture_url(guide_id, step.keyframe.shown_path) if step.keyframe else None,
            score=hit.score,
        )

    def _run_job(self, job: Job, folder: Path, progress: Progress) -> str:
        guide_id = self.intake.run(job, folder, progress)
        self._index_ahead()
        return guide_id

    def _index_ahead(self) -> None:
        def refresh() -> None:
            try:
                self._searcher.refresh(self.library.root)
            except Exception as error:  # the next search meets the same fault and reports it
                log.debug("Could not index the library.", exc_info=error)

        threading.Thread(target=refresh, name="index", daemon=True).start()


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


App = Annotated[Services, Depends(_services)]
