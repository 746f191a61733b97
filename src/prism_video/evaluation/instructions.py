"""How well narration is sorted into instructions and chatter."""

from collections.abc import Mapping, Sequence

import numpy as np

from prism_video.evaluation.estimates import Column, share
from prism_video.evaluation.metrics.spans import overlaps
from prism_video.evaluation.report import Report, tabulate
from prism_video.narration.reading import read_narration
from prism_video.protocols import Tagger
from prism_video.tags import Role
from prism_video.types import Cue, Transcript

TOUCHING = 1e-3  # a smaller overlap is rounding at a shared edge


def score_instructions(videos: Mapping[str, Sequence[tuple[Cue, bool]]], reader: Tagger) -> Report:
    """A sentence counts as called an instruction when a kept action overlaps it. Sentences are pooled."""
    counts = []
    for sentences in videos.values():
        cues, true = zip(*sentences, strict=True)
        remarks = read_narration(Transcript(cues, "en"), reader)
        kept = [remark.quote for remark in remarks if remark.role is Role.ACTION and not remark.left_out]
        called = (overlaps(cues, kept) > TOUCHING).any(axis=1)
        counts.append((int(np.sum(called & np.array(true))), int(called.sum()), sum(true), len(cues)))
    columns = {
        "precision": Column([(right, called) for right, called, _, _ in counts], share),
        "recall": Column([(right, true) for right, _, true, _ in counts], share),
        "f1": Column([(2 * right, called + true) for right, called, true, _ in counts], share),
        "precision_keeping_all": Column([(true, total) for _, _, true, total in counts], share),
        "f1_keeping_all": Column([(2 * true, total + true) for _, _, true, total in counts], share),
    }
    return tabulate(list(videos), columns)
