"""The metrics that need only a guide and its labels, as the columns that each adds to a report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from prism_video.evaluation.datasets.reference import Reference
from prism_video.evaluation.estimates import Column, Value, share
from prism_video.evaluation.metrics.kept import group_of, is_kept, words_in_long_sentences
from prism_video.evaluation.metrics.phases import false_sightings, found_phases, frame_accuracy
from prism_video.evaluation.metrics.ranks import Correlations, annotator_agreement, importance_correlations
from prism_video.evaluation.metrics.spans import even_split, f1, span_precision_recall
from prism_video.evaluation.metrics.words import bleu, meteor_nltk, rouge_l
from prism_video.guide import Finding, Guide
from prism_video.settings import WINDOW_ABLATIONS
from prism_video.types import Cue

Columns = dict[str, Column]
PLACED_SECONDS = 5.0
LENGTH_MISMATCH = 2  # labels that end this many times too early or late belong to another clock

_COSTS: dict[str, Callable[[Guide], float]] = {
    "steps": lambda guide: len(guide.steps),
    "labels": lambda guide: sum(label.kept for label in guide.labels),
    "sampled": lambda guide: guide.stats.sampled,
    "candidates": lambda guide: guide.stats.candidates,
    "captioned": lambda guide: guide.stats.captioned,
    "anchored": lambda guide: guide.stats.anchored,
    "vlm_images": lambda guide: guide.stats.vlm_images,
    "tokens": lambda guide: sum(guide.stats.tokens.values()),
    "seconds": lambda guide: guide.stats.seconds.get("total", 0.0),
}


@dataclass(frozen=True)
class Case:
    video: str
    reference: Reference
    guide: Guide

    @property
    def account(self) -> str:
        """The guide as one paragraph. Our own method's summary leaves the details to its steps."""
        if (
            self.guide.settings.get("method") != "grounded"
            or self.guide.settings.get("ablate") in WINDOW_ABLATIONS
        ):
            return self.guide.summary
        return " ".join(step.text for step in self.guide.steps)


def spans(cases: Sequence[Case]) -> Columns:
    pairs = [span_precision_recall(case.guide.steps, case.reference.steps) for case in cases]
    even = [
        span_precision_recall(
            even_split(case.guide.source.duration, [""] * len(case.guide.steps)), case.reference.steps
        )
        for case in cases
    ]
    return _span_columns("span", pairs) | {"span_f1_even_split": Column(even, f1, is_quality=False)}


def kept(cases: Sequence[Case]) -> Columns:
    """Sentences are pooled over the videos."""

    def count(case: Case, group: str) -> tuple[int, int]:
        sentences = (cue for cue, label in case.reference.sentences if group_of(label) == group)
        found = [
            one for cue in sentences if (one := is_kept(cue, case.guide, group == "chatter")) is not None
        ]
        return sum(found), len(found)

    long = Column([words_in_long_sentences(case.guide) for case in cases], share, is_quality=False)
    return {
        f"{group}_kept": Column([count(case, group) for case in cases], share, is_quality=group != "chatter")
        for group in ("instructions", "warnings_and_tips", "chatter")
    } | {"words_in_long_sentences": long}


def checklist(cases: Sequence[Case]) -> Columns:
    """Of the steps that each video truly shows, pooled."""
    placed, missed = [], []
    for case in cases:
        findings = {finding.item: finding for finding in case.guide.checklist}
        shown = {step.text for step in case.reference.steps}
        near = {step.text for step in case.reference.steps if _is_placed(findings.get(step.text), step)}
        placed.append((len(near), len(shown)))
        missed.append(
            (sum(name in findings and findings[name].status == "missing" for name in shown), len(shown))
        )
    return {
        "steps_placed": Column(placed, share),
        "true_steps_called_missing": Column(missed, share, is_quality=False),
    }


def _is_placed(finding: Finding | None, true: Cue) -> bool:
    if finding is None or finding.start is None or finding.end is None:
        return False
    return true.start - PLACED_SECONDS <= (finding.start + finding.end) / 2 <= true.end + PLACED_SECONDS


def segments(cases: Sequence[Case]) -> Columns:
    ours, even = [], []
    for case in cases:
        found, true = case.guide.segments, case.reference.steps
        ours.append(span_precision_recall(found, true))
        even.append(span_precision_recall(even_split(case.guide.source.duration, [""] * len(found)), true))
    return _span_columns("segment", ours) | {"segment_f1_even_split": Column(even, f1, is_quality=False)}


def words(cases: Sequence[Case]) -> Columns:
    return {
        scorer.__name__: Column([scorer(case.account, case.reference.text) for case in cases])
        for scorer in (bleu, rouge_l, meteor_nltk)
    }


def phases(cases: Sequence[Case], names: Sequence[str], notes: list[str]) -> Columns:
    """Doubts about a video are added to `notes`."""
    rows = [_place_phases(case, names, notes) for case in cases]
    return {
        "frame_accuracy": Column([ours for ours, _, _ in rows]),
        "frame_accuracy_even_split": Column([even for _, even, _ in rows], is_quality=False),
        "false_sightings": Column([false for _, _, false in rows], scale=1, is_quality=False),
    }


def ranks(cases: Sequence[Case]) -> Columns:
    pairs = [
        None if (rows := case.reference.importance) is None else importance_correlations(case.guide, rows)
        for case in cases
    ]
    return _rank_columns("", pairs, is_quality=True)


def annotators(cases: Sequence[Case]) -> Columns:
    tables = [case.reference.importance for case in cases]
    pairs = [None if rows is None else annotator_agreement(rows) for rows in tables]
    return _rank_columns("_annotators", pairs, is_quality=False)


def cost(cases: Sequence[Case]) -> Columns:
    # A run that failed has no duration, and its cost is unknown rather than nothing.
    guides = [case.guide if case.guide.source.duration else None for case in cases]
    return {
        name: Column([count(guide) if guide else None for guide in guides], scale=1, is_quality=False)
        for name, count in _COSTS.items()
    }


def _span_columns(prefix: str, pairs: Sequence[tuple[float, float]]) -> Columns:
    return {
        f"{prefix}_f1": Column(pairs, f1),
        f"{prefix}_precision": Column([precision for precision, _ in pairs]),
        f"{prefix}_recall": Column([recall for _, recall in pairs]),
    }


def _rank_columns(suffix: str, pairs: Sequence[Correlations | None], is_quality: bool) -> Columns:
    return {
        name + suffix: Column([pair[at] if pair else None for pair in pairs], scale=1, is_quality=is_quality)
        for at, name in enumerate(("kendall_tau", "spearman_rho"))
    }


def _place_phases(case: Case, names: Sequence[str], notes: list[str]) -> tuple[Value, Value, Value]:
    """Frame accuracy, that of an even split, and the false sightings."""
    true, duration = case.reference.steps, case.guide.source.duration
    end = true[-1].end
    if duration and not end / LENGTH_MISMATCH < duration < end * LENGTH_MISMATCH:
        notes.append(f"{case.video} lasts {duration:.0f} s and its labels {end:.0f} s; check the frame rate.")
    even = frame_accuracy(even_split(duration or end, names), true)
    found = found_phases(case.guide.checklist, names) if duration else []
    if found is None:
        notes.append(f"{case.video} has no checklist of this data set's phases; summarize it with --expect.")
        return None, even, None
    return frame_accuracy(found, true), even, false_sightings(found, true)
