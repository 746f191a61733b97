"""How well narration is sorted into instructions and chatter."""

from collections.abc import Mapping, Sequence

import numpy as np

from prism_video.evaluation.estimates import Column
from prism_video.evaluation.metrics.spans import overlaps
from prism_video.evaluation.report import Report, tabulate
from prism_video.narration.reading import speech_labels
from prism_video.protocols import TextEncoder
from prism_video.types import Cue

TOUCHING = 1e-3  # a smaller overlap is rounding at a shared edge


def score_instructions(videos: Mapping[str, Sequence[tuple[Cue, bool]]], encoder: TextEncoder) -> Report:
    """A sentence counts as called an instruction when a kept label overlaps it. Sentences are pooled."""
    counts = []
    for sentences in videos.values():
        cues, true = zip(*sentences, strict=True)
        kept = [label for label in speech_labels(cues, encoder) if label.kept]
        called = (overlaps(cues, kept) > TOUCHING).any(axis=1)
        counts.append((int(np.sum(called & np.array(true))), int(called.sum()), sum(true), len(cues)))
    columns = {
        "precision": Column([(right, called) for right, called, _, _ in counts], _share),
        "recall": Column([(right, true) for right, _, true, _ in counts], _share),
        "f1": Column([(2 * right, called + true) for right, called, true, _ in counts], _share),
        "precision_keeping_all": Column([(true, total) for _, _, true, total in counts], _share),
        "f1_keeping_all": Column([(2 * true, total + true) for _, _, true, total in counts], _share),
    }
    return tabulate(list(videos), columns)


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
