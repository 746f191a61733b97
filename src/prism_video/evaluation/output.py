"""Reports as Markdown tables, JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple, fields
from pathlib import Path

from prism_video.evaluation.estimates import Estimate
from prism_video.evaluation.report import Report
from prism_video.files import write_atomically
from prism_video.render.outline import counted

Reports = Mapping[str, Report]  # by the run's name

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(r"\s*[=+\-@]|[\t\r]|[\d\s.,:/%e+-]+$|(true|false)$", re.IGNORECASE)


def as_table(reports: Reports) -> str:
    """One run in detail, or several side by side."""
    return _detail(*reports.values()) if len(reports) == 1 else _comparison(reports)


def as_json(reports: Reports) -> str:
    return json.dumps({name: asdict(report) for name, report in reports.items()}, allow_nan=False)


def write_reports(reports: Reports, folder: Path) -> None:
    metrics = _metric_names(reports)
    means = [
        (run, name, *astuple(estimate))
        for run, report in reports.items()
        for name, estimate in report.metrics.items()
    ]
    videos = [
        (run, video, *map(values.get, metrics))
        for run, report in reports.items()
        for video, values in report.videos.items()
    ]
    write_atomically(folder / "scores.json", as_json(reports).encode())
    write_atomically(
        folder / "scores.csv", _csv([("run", "metric", *(field.name for field in fields(Estimate))), *means])
    )
    write_atomically(folder / "videos.csv", _csv([("run", "video", *metrics), *videos]))


def _detail(report: Report) -> str:
    rows = [["metric", "mean", "95% interval", "scored", "missing", "absent as zero"]]
    for name, estimate in report.metrics.items():
        mean, diluted = _number(name, estimate.mean), _number(name, estimate.absent_as_zero)
        counts = str(estimate.scored), str(estimate.missing)
        rows.append([name, mean, _interval(name, estimate), *counts, diluted])
    if not report.absent:
        return _markdown([row[:-1] for row in rows])
    total = len(report.videos) + report.absent
    absent = f"{report.absent} of the {total} annotated videos are absent; only the last column counts them."
    return f"{_markdown(rows)}\n\n{absent}"


def _comparison(reports: Reports) -> str:
    """Quality first, with intervals; then costs and baselines."""
    tables = []
    for is_quality in (True, False):
        names = [name for name in _metric_names(reports) if is_quality == _measures_quality(name, reports)]
        rows = [
            [run, *(_cell(name, report, is_quality) for name in names)] for run, report in reports.items()
        ]
        tables += [_markdown([["run", *names], *rows])] if names else []
    first = next(iter(reports.values()))
    note = f"Means over {counted(len(first.videos), 'video')} ({first.absent} absent), with 95% intervals."
    return "\n\n".join([*tables, note])


def _measures_quality(name: str, reports: Reports) -> bool:
    return any(
        name in report.metrics and report.metrics[name].absent_as_zero is not None
        for report in reports.values()
    )


def _cell(name: str, report: Report, with_interval: bool) -> str:
    if (estimate := report.metrics.get(name)) is None:
        return "–"
    interval = f" ({_interval(name, estimate)})" if with_interval and estimate.low is not None else ""
    count = f" of {counted(estimate.scored, 'video')}" if 0 < estimate.scored < len(report.videos) else ""
    return _number(name, estimate.mean) + interval + count


def _interval(name: str, estimate: Estimate) -> str:
    return "–" if estimate.low is None else f"{_number(name, estimate.low)} to {_number(name, estimate.high)}"


def _number(name: str, value: float | None) -> str:
    return "–" if value is None else f"{value:.{3 if name.startswith(('kendall', 'spearman')) else 2}f}"


def _metric_names(reports: Reports) -> list[str]:
    return list(dict.fromkeys(name for report in reports.values() for name in report.metrics))


def _markdown(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * widths[0], *(f"{'-' * (width - 1)}:" for width in widths[1:])]
    return "\n".join(
        f"| {' | '.join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])} |"
        for row in [rows[0], rule, *rows[1:]]
    )


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell for cell in row]
        for row in rows
    )
    return file.getvalue().encode("utf-8-sig")  # the mark makes Excel read UTF-8
