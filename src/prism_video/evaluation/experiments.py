"""Score one run, or compare runs under several settings."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar, get_args

from prism_video.evaluation.datasets.catalog import Dataset
from prism_video.evaluation.datasets.reference import References
from prism_video.evaluation.report import Report, score
from prism_video.evaluation.results import (
    Results,
    annotated_inputs,
    read_results,
    summarize_all,
    write_transcripts,
)
from prism_video.evaluation.scorers import Scorers
from prism_video.settings import Ablation, Settings
from prism_video.types import Progress, no_progress

Variants = Mapping[str, Mapping[str, Any]]  # a row's name, and the settings that it changes
Item = TypeVar("Item")

BASELINES: Variants = {f"{kind}-sampling": {"sampling": kind} for kind in ("even", "random")}
ABLATIONS: Variants = {
    "full": {"ablate": None},
    **{name: {"ablate": name} for name in get_args(Ablation)},
    **BASELINES,
}
# The paper's frame-difference thresholds of 10, 30 and 50 are a third of, equal to and 5/3 of the default.
SWEPT = {"match_threshold": (0.5, 0.7, 0.9), "change_threshold": (0.1, 0.3, 0.5), "group_size": (10, 15)}
SWEEPS: Variants = {
    **{f"{name}={value}": {name: value} for name in SWEPT for value in SWEPT[name]},
    **BASELINES,
}


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset
    references: References
    metrics: tuple[str, ...]
    scorers: Scorers
    limit: int | None = None
    progress: Progress = no_progress
    started: Callable[[str], None] = lambda name: None

    def score_results(self, path: Path) -> Report:
        results = read_results(path, self.references)
        return self._score(replace(results, guides=sample(results.guides, self.limit)))

    def compare(
        self, path: Path, settings: Settings, variants: Variants, output: Path, transcripts: bool = False
    ) -> dict[str, Report]:
        """Summarize the same videos under each variant, into output/<variant>. Equal settings run once.

        With `transcripts`, the inputs are the data set's own.
        """
        if transcripts:
            path = write_transcripts(self.references, output / "transcripts")
        inputs, notes = annotated_inputs(path, self.references)
        inputs = sample(inputs, self.limit)
        if {"phases", "checklist"} & set(self.metrics) and settings.expect is None:
            items = self.dataset.phases or self.references[next(iter(inputs))].checklist
            settings = settings.model_copy(update={"expect": items})
        if settings.cache and len(variants) > 1:
            notes.append(
                "The runs shared the cache, which shortens their seconds; --no-cache gives true times."
            )
        runs: dict[Settings, Report] = {}
        reports = {}
        for name, changes in variants.items():
            changed = Settings(**settings.model_dump() | dict(changes))
            if changed not in runs:
                self.started(f"Run: {name}")
                results = summarize_all(inputs, changed, output / name, self.progress, self.started)
                results = Results(results.guides, notes + results.notes)
                runs[changed] = self._score(results, "cost")
            reports[name] = runs[changed]
        return reports

    def _score(self, results: Results, *more_metrics: str) -> Report:
        # Videos outside a sample are not absent.
        references = (
            {video: self.references[video] for video in results.guides} if self.limit else self.references
        )
        return score(results, references, (*self.metrics, *more_metrics), self.scorers)


def sample(videos: dict[str, Item], limit: int | None) -> dict[str, Item]:
    """The same videos on every run, and a larger limit keeps those of a smaller one."""
    chosen = sorted(videos, key=lambda video: random.Random(video).random())[:limit]
    return {video: videos[video] for video in sorted(chosen)}
