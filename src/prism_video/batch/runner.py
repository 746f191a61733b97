"""Run a batch, and stop it when going on is pointless."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from prism_video.api import Summarizer
from prism_video.batch.inputs import expand, prepare
from prism_video.batch.jobs import Job, Outcome
from prism_video.errors import ModelError, SettingsError, needs_extra
from prism_video.settings import Settings
from prism_video.types import Progress, no_progress

# One such failure may be the video's doing; this many with no guide between them are not.
MAX_SETUP_FAULTS = 2


def run_batch(
    inputs: Sequence[str],
    output: Path,
    settings: Settings,
    *,
    subtitles: Path | None = None,
    ray: str | None = None,
    progress: Progress = no_progress,
    started: Callable[[str], None] = lambda name: None,
) -> Iterator[Outcome]:
    """Summarize files, folders and URLs into `output`, yielding each outcome as it is known.

    A bad input fails alone. ModelError is raised when a model keeps failing and inputs remain.
    On a cluster, `progress` hears only of downloads.
    """
    names, failures = expand(inputs, output)
    if subtitles is not None and len(names) > 1:
        raise SettingsError(f"One subtitle file cannot serve {len(names)} inputs; name each after its video.")
    yield from failures
    if not names:
        return

    plan = partial(prepare, output=output, settings=settings, subtitles=subtitles, progress=progress)
    if ray is None:
        outcomes = _run_here(names, plan, Summarizer(settings), progress, started)
    else:
        with needs_extra("Running on a cluster", "ray"):
            from prism_video.batch.ray_pool import run_on_cluster
        outcomes = run_on_cluster(ray, names, plan, partial(Summarizer, settings), output, started)

    faults = 0
    with closing(outcomes):
        for done, outcome in enumerate(outcomes, start=1):
            yield outcome
            faults = 0 if outcome.guide else faults + outcome.setup_fault
            if faults >= MAX_SETUP_FAULTS and done < len(names):
                raise ModelError(
                    f"Stopped with {len(names) - done} of {len(names)} inputs left: {outcome.error}"
                )


def _run_here(
    names: Sequence[str],
    plan: Callable[[str], Job | Outcome],
    summarizer: Summarizer,
    progress: Progress,
    started: Callable[[str], None],
) -> Generator[Outcome, None, None]:
    for name in names:
        started(name)
        job = plan(name)
        yield job.run(summarizer, progress) if isinstance(job, Job) else job
