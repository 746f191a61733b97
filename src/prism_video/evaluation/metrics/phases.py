"""How well a guide's checklist places the phases of an operation."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from prism_video.evaluation.datasets.reference import phase_key
from prism_video.evaluation.metrics.spans import overlaps
from prism_video.guide import WEAK_CONFIDENCE, Finding
from prism_video.types import Cue


def found_phases(checklist: Sequence[Finding], phases: Sequence[str]) -> list[Cue] | None:
    """The phases placed in time, estimates included, or None if this is not a checklist of these phases.

    Items are recognised by the phase's name, or else by their place in a list of the same length.
    """
    names = [
        next((phase for phase in phases if phase_key(phase) in phase_key(finding.item)), "")
        for finding in checklist
    ]
    if sorted(filter(None, names)) != sorted(phases):
        if len(checklist) != len(phases):
            return None
        names = list(phases)
    return [
        Cue(finding.start, finding.end, name, finding.confidence)
        for finding, name in zip(checklist, names, strict=True)
        if name and finding.status != "missing" and finding.start is not None and finding.end is not None
    ]


def frame_accuracy(found: Sequence[Cue], true: Sequence[Cue]) -> float:
    """The share of annotated time given its true phase. Where two findings overlap, the surer one counts."""
    right = 0.0
    cuts = [time for cue in found for time in (cue.start, cue.end)]
    for step in true:
        edges = np.unique(np.clip([step.start, step.end, *cuts], step.start, step.end))
        for start, end in pairwise(edges):
            claims = [cue for cue in found if cue.start <= start and end <= cue.end]
            if claims and max(claims, key=lambda cue: cue.confidence).text == step.text:
                right += float(end - start)
    return right / sum(step.end - step.start for step in true)


def false_sightings(found: Sequence[Cue], true: Sequence[Cue]) -> int:
    """How many phases were placed, with confidence, where they do not happen at all."""
    return sum(
        cue.confidence >= WEAK_CONFIDENCE
        and not overlaps([cue], [step for step in true if step.text == cue.text]).any()
        for cue in found
    )
