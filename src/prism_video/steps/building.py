"""Turn a checked plan into steps, with the times of what they cite and a picture each."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import fmean

import numpy as np

from prism_video.evidence.lines import Evidence, Line, Still
from prism_video.evidence.plan import PlannedStep, step_starts
from prism_video.evidence.remarks import Deed
from prism_video.guide import Kind, Picture, Sentence, Step
from prism_video.intervals import Interval
from prism_video.steps.align import align
from prism_video.steps.contradictions import bans_in, forbids, safe_frames
from prism_video.steps.group import pace
from prism_video.types import Floats
from prism_video.vision.anchor import Anchor
from prism_video.vision.frames import Frames
from prism_video.vision.keyframes import choose_keyframe, keyframe_pool
from prism_video.vision.match import margin_scores

MOST_PICTURES = 6
VISION_CONFIDENCE = 0.45  # the most for a step that rests on pictures alone, so that it is marked for review


def build_step(
    planned: PlannedStep, evidence: Evidence, span: Interval, pictures: tuple[Picture, ...]
) -> Step:
    sentences = tuple(
        Sentence(
            text=one.text,
            kind=one.kind,
            evidence=tuple(line.quote for line in evidence.cited(one.cites)),
            styles=one.styles,
        )
        for one in planned.sentences
    )
    # A doubtful tip does not put the work in doubt.
    work = [one for one in planned.sentences if one.kind is Kind.ACTION] or planned.sentences
    confidence = fmean(one.confidence for one in work)
    start, end = span
    step = Step(
        start=start, end=end, title=planned.title, confidence=0, sentences=sentences, pictures=pictures
    )
    disputed = any(line.disputes for line in evidence.cited(planned.cites))
    reviewed = step.seen_only or disputed or any(one.doubted for one in work)
    return step.changed(confidence=round(min(confidence, VISION_CONFIDENCE) if reviewed else confidence, 2))


def time_steps(
    steps: Sequence[PlannedStep],
    evidence: Evidence,
    frames: Frames,
    stops: Sequence[float],
    by_pictures: bool = True,
) -> list[Interval]:
    """Each step is pinned to what it cites, and lengthened while the picture still shows it."""
    examined_times = frames.times[frames.examined if by_pictures else []]
    depictions = [list(_depictions(step, evidence)) for step in steps]
    if len(examined_times):
        frames.phrases([text for texts in depictions for text in texts])

    def fit(index: int, times: Floats) -> Floats:
        if not len(times) or not len(examined_times):
            return np.zeros(len(times), np.float32)
        borders = (examined_times[1:] + examined_times[:-1]) / 2
        nearest, back = np.unique(np.searchsorted(borders, times), return_inverse=True)
        margins = frames.margins([frames.examined[place] for place in nearest], depictions[index])
        return np.asarray(np.clip(margins.max(axis=1)[back] - 0.5, -1, 1))

    duration = frames.media.duration
    spans = align(_cited_times(steps, evidence), stops, duration, pace(duration), fit)
    return [(round(start, 2), round(end, 2)) for start, end in spans]


def illustrate(
    plan: Sequence[PlannedStep],
    evidence: Evidence,
    spans: Sequence[Interval],
    frames: Frames,
    threshold: float,
) -> tuple[list[Step], dict[int, Anchor]]:
    """Each step with the frame that best shows its main action, and the frames that their words anchor."""
    bans = bans_in(evidence)
    built = [
        _illustrated(step, evidence, bans, span, frames, threshold)
        for step, span in zip(plan, spans, strict=True)
    ]
    return [step for step, _ in built], {frame: one for _, anchors in built for frame, one in anchors.items()}


def _illustrated(
    planned: PlannedStep,
    evidence: Evidence,
    bans: Sequence[Line],
    span: Interval,
    frames: Frames,
    threshold: float,
) -> tuple[Step, dict[int, Anchor]]:
    deeds = sorted(
        (line for line in evidence.cited(planned.cites) if isinstance(line, Deed)),
        key=lambda line: line.start,
    )
    if deeds:
        shown = sorted(sorted(deeds, key=lambda deed: -deed.main)[:MOST_PICTURES], key=deeds.index)
        return build_step(planned, evidence, span, tuple(deed.picture for deed in shown)), {}
    during = frames.between(*span)
    lines = PlannedStep("", (planned.sentences[planned.main],)).timing_lines(evidence)
    main = next((line for line in lines if line.end > span[0]), lines[0])
    told = frames.between(main.start, main.end + 1)
    inside = [frame for frame in during if span[0] <= frames.scan.times[frame]]
    safe = safe_frames(planned, inside, evidence, bans, frames)
    if inside and not safe:
        return build_step(planned, evidence, span, ()), {}
    pool = keyframe_pool(frames.scan, safe, frames.examined_in(during), told)
    depictions = _depictions(planned, evidence)
    margins, said = frames.margins(pool, list(depictions)), list(depictions.values())
    anchors = {
        frame: Anchor(said[scores.argmax()], float(scores.max()))
        for frame, scores in zip(pool, margin_scores(margins), strict=True)
        if scores.max() >= threshold
    }
    keyframe = (
        choose_keyframe(frames.scan, pool, -margins if forbids(planned) else margins, told) if pool else None
    )
    chosen = None if planned.picture is None else evidence.lines[planned.picture]
    if isinstance(chosen, Still) and chosen.frame in safe:
        keyframe = chosen.frame
    return build_step(planned, evidence, span, frames.picture(keyframe, *span)), anchors


def _cited_times(steps: Sequence[PlannedStep], evidence: Evidence) -> list[Interval]:
    """Steps that start on the same line share its time."""
    times: list[Interval] = []
    for start, run in groupby(zip(step_starts(steps, evidence), steps, strict=True), lambda pair: pair[0]):
        ends = [max(line.end for line in step.timing_lines(evidence)) for _, step in run]
        times += pairwise([*np.linspace(start, min(ends), len(ends), endpoint=False).tolist(), max(ends)])
    return times


def _depictions(step: PlannedStep, evidence: Evidence) -> dict[str, str]:
    """What a picture of the step could show, its main action first, and the line that says each."""
    shown = [step.sentences[step.main], *(one for one in step.sentences if one.kind is Kind.ACTION)]
    lines = ((one, evidence.cited(one.cites)[0]) for one in shown)
    return {
        one.text.rstrip(".") if line.quote.source != "screen" or one.written else line.meant: line.quote.text
        for one, line in lines
    }
