"""The scores of one set of guides."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from prism_video.errors import PrismError
from prism_video.evaluation.columns import Case, Columns
from prism_video.evaluation.datasets.reference import References
from prism_video.evaluation.estimates import Estimate
from prism_video.evaluation.results import Results
from prism_video.evaluation.scorers import Scorers


@dataclass(frozen=True)
class Report:
    metrics: dict[str, Estimate]
    videos: dict[str, dict[str, float | None]]
    absent: int = 0  # annotated videos of the same split that have no result
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # why a metric that was asked for is not here


def score(results: Results, references: References, metrics: Sequence[str], scorers: Scorers) -> Report:
    """A metric whose tool is missing is left out with an error, so that the others are not lost."""
    cases = [Case(video, references[video], guide) for video, guide in sorted(results.guides.items())]
    splits = {case.reference.split for case in cases}
    absent = sum(reference.split in splits for reference in references.values()) - len(cases)
    columns: Columns = {}
    errors = []
    scorers.notes.clear()
    for metric in metrics:
        try:
            columns |= scorers.columns(metric, cases)
        except PrismError as error:
            errors.append(str(error))
    videos = [case.video for case in cases]
    return tabulate(videos, columns, absent, results.notes + scorers.notes, list(dict.fromkeys(errors)))


def tabulate(
    videos: Sequence[str],
    columns: Columns,
    absent: int = 0,
    notes: Sequence[str] = (),
    errors: Sequence[str] = (),
) -> Report:
    values = {name: column.per_video() for name, column in columns.items()}
    return Report(
        metrics={name: column.estimate(absent) for name, column in columns.items()},
        videos={video: {name: values[name][row] for name in values} for row, video in enumerate(videos)},
        absent=absent,
        notes=list(notes),
        errors=list(errors),
    )
