"""A queue of videos to summarize, kept on disk so that it outlives the server."""

import logging
import secrets
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from prism_video.errors import PrismError
from prism_video.files import write_atomically
from prism_video.types import Progress
from prism_video.web.failures import ConflictError, NotFoundError

log = logging.getLogger(__name__)
RECORD = "job.json"
WAITING = ("queued", "running")
KEEP_DONE = 24 * 3600  # seconds, after which a restart forgets a finished job


class Job(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    created: float = Field(default_factory=time.time)
    name: str
    url: str | None = None
    about: str = ""
    fingerprint: str = Field(default="", description="Of the recording, once it is in the library")
    state: Literal["queued", "running", "done", "failed", "cancelled"] = "queued"
    stage: str = ""
    done: float = 0
    total: float | None = None
    guide: str | None = Field(default=None, description="The guide's id, when the job is done")
    error: str | None = None


Work = Callable[[Job, Path, Progress], str]  # given the job's folder; returns the id of the guide


class _InterruptedError(Exception):
    """Ends a run at its next report of progress."""


class JobQueue:
    """Runs jobs one at a time, oldest first. Each has a folder for its record and its small files."""

    def __init__(self, folder: Path, work: Work) -> None:
        self._folder = folder
        self._work = work
        self._jobs: dict[str, Job] = {}
        self._changed = threading.Condition()
        self._stopping = False
        self._worker = threading.Thread(target=self._serve, name="jobs", daemon=True)

    def start(self) -> None:
        """Take up the jobs on disk. The cache of model calls makes a resumed one catch up quickly."""
        for folder in self._folder.glob("*"):
            try:
                job = Job.model_validate_json((folder / RECORD).read_bytes())
            except FileNotFoundError:  # an upload that never finished
                shutil.rmtree(folder, ignore_errors=True)
            except (OSError, ValueError):
                log.warning("Skipping the unreadable job in %s.", folder)
            else:
                if job.state == "running":
                    job.state = "queued"
                self._jobs[job.id] = job
        for job in self.all():
            if job.state == "done" and time.time() - job.created > KEEP_DONE:
                self.remove(job.id)
        self._worker.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        self._worker.join(timeout=10)

    def all(self) -> list[Job]:
        return sorted(self._jobs.copy().values(), key=lambda job: job.created)

    def get(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise NotFoundError("There is no such job.")

    def add(self, job: Job, fill: Callable[[Path], None]) -> Job:
        """Queue `job` once `fill` has put its files in the folder that it is given."""
        try:
            fill(self._folder / job.id)
            return self._store(job)
        except BaseException:
            shutil.rmtree(self._folder / job.id, ignore_errors=True)
            raise

    def cancel(self, job_id: str) -> Job:
        return self._move(job_id, WAITING, state="cancelled")

    def retry(self, job_id: str) -> Job:
        return self._move(job_id, ("failed", "cancelled"), state="queued", error=None)

    def remove(self, job_id: str) -> None:
        with self._changed:
            if self.get(job_id).state in WAITING:
                raise ConflictError("Cancel the job before removing it.")
            del self._jobs[job_id]
        shutil.rmtree(self._folder / job_id, ignore_errors=True)

    def _move(self, job_id: str, states: tuple[str, ...], **changes: Any) -> Job:
        with self._changed:
            job = self.get(job_id)
            if job.state not in states:
                raise ConflictError(f"The job is already {job.state}.")
            return self._store(job.model_copy(update=changes | {"stage": "", "done": 0, "total": None}))

    def _store(self, job: Job) -> Job:
        with self._changed:
            write_atomically(self._folder / job.id / RECORD, job.model_dump_json().encode())
            self._jobs[job.id] = job
            self._changed.notify()
        return job

    def _next(self) -> Job | None:
        return next((job for job in self.all() if job.state == "queued"), None)

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._stopping or self._next())
                if self._stopping or (job := self._next()) is None:
                    return
                job.state = "running"
            self._run(job)

    def _run(self, job: Job) -> None:
        def is_wanted() -> bool:
            return self._jobs.get(job.id) is job and not self._stopping  # cancelling replaces the record

        def report(stage: str, done: float, total: float | None) -> None:
            if not is_wanted():
                raise _InterruptedError
            job.stage, job.done, job.total = stage, done, total

        folder = self._folder / job.id
        try:
            outcome = {"state": "done", "guide": self._work(job, folder, report)}
        except Exception as error:
            expected = isinstance(error, PrismError)
            if is_wanted() and not expected:
                log.exception("The job for %s failed.", job.name)
            message = str(error) if expected else f"Unexpected {type(error).__name__}: {error}"
            outcome = {"state": "failed", "error": message}
        with self._changed:
            if is_wanted() or (outcome["state"] == "done" and job.id in self._jobs):
                self._jobs[job.id] = job.model_copy(update=outcome)
                with suppress(PrismError):  # on a full disk, the job simply runs again after a restart
                    self._store(self._jobs[job.id])
