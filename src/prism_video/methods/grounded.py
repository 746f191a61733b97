"""Steps aligned to evidence: labels from speech and screen text, then captions for what is left."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from prism_video.evidence.remarks import Remark
from prism_video.guide import Label, Step
from prism_video.intervals import Interval
from prism_video.methods.drafts import Draft
from prism_video.methods.run import Run
from prism_video.narration.reading import read_narration, split_preamble
from prism_video.screen import CARD
from prism_video.screen.reading import read_overlays
from prism_video.steps.align import Interval, align
from prism_video.steps.compose import compose_scene, compose_step, main_remark
from prism_video.steps.group import group_remarks, pace
from prism_video.steps.reconcile import add_overlays, overlay_title
from prism_video.text.chatter import SIGN_OFFS
from prism_video.text.narrative import narrate
from prism_video.text.sentences import as_sentence
from prism_video.text.titles import announced_title
from prism_video.types import Floats, Transcript
from prism_video.vision.anchor import Anchor
from prism_video.vision.frames import Frames
from prism_video.vision.keyframes import choose_keyframe, keyframe_pool
from prism_video.vision.match import margin_scores
from prism_video.vision.scenes import without_blank_ends
from prism_video.vision.unspoken import Scene, unspoken_scenes

OPENING_SECONDS = 60.0  # a presenter names the task within this time
TITLE_SEQUENCE = 15.0  # seconds of silence that may open a narrated video
TRANSITION = 7.0  # amid told steps, an unnamed scene this short is no step
CARD_SECONDS = 5.0  # a title that stays longer stands over the work
SHORTEST_GAP = 5.0  # seconds that must go unexplained before the pictures get a step of their own


def steps_from_evidence(run: Run, transcript: Transcript, sight: Frames) -> Draft:
    duration = run.media.duration
    with run.timed("labels"):
        encoder = run.models.text_encoder_for(transcript.english)
        spoken = read_narration(transcript.cues, encoder, transcript.language)
        preamble, instructions = split_preamble(spoken)
        groups = group_remarks(instructions, duration)
    # Talk explains its own time only in a video that is told in speech; over a silent one it may be a song.
    talk = [(cue.start, cue.end) for cue in transcript.cues] if instructions else []
    if talk and talk[0][0] < TITLE_SEQUENCE:
        talk.append((0.0, talk[0][0]))
    overlays, written = read_overlays(run, sight, _gaps(sight, talk))
    groups, written = add_overlays(groups, written, spoken if instructions else [])

    draft = Draft(needs=tuple(as_sentence(remark.wording) for remark in preamble))
    stops = [remark.start for remark in spoken + written if remark.label.reason.endswith(SIGN_OFFS)]
    readable = sight.end if run.media.has_video else transcript.sound_end or duration
    spans = _align(sight, groups, [*stops, readable], duration)
    draft.steps = [_illustrated(run, sight, draft, *pair) for pair in zip(groups, spans, strict=True)]
    draft.labels = _with_frames(sight, draft, spoken + written)

    cards = [(r.start, min(r.end, r.start + CARD_SECONDS)) for r in written if r.label.reason == CARD]
    _add_scenes(sight, draft, unspoken_scenes(run, sight, _gaps(sight, spans + talk + cards)))
    draft.captioned = run.usage["images"]
    draft.title = (_spoken_title(spoken) if transcript.language == "en" else None) or overlay_title(overlays)
    draft.summary = narrate([step.text for step in draft.steps if step.evidence[0].text])
    return draft


def _spoken_title(spoken: Sequence[Remark]) -> str | None:
    begins = min([OPENING_SECONDS, *(remark.start for remark in spoken if remark.firm)])
    return announced_title(remark.label.text for remark in spoken if remark.start <= begins)


def _with_frames(sight: Frames, draft: Draft, remarks: Sequence[Remark]) -> list[Label]:
    """The remarks' labels, each with the frames that it anchors."""
    anchored: dict[str, list[float]] = {}
    for frame, (text, _) in sorted(draft.anchors.items()):
        anchored.setdefault(text, []).append(float(sight.times[frame]))
    return [remark.relabelled(frames=tuple(anchored.get(remark.label.text, ()))).label for remark in remarks]


def _gaps(sight: Frames, explained: Sequence[Interval]) -> list[range]:
    """The runs of frames outside all these spans. With none, the whole video, however short."""
    gaps, reached = [], 0.0
    for start, end in [*sorted(explained), (sight.end, sight.end)]:
        if min(start, sight.end) - reached >= SHORTEST_GAP or not explained:
            frames = sight.between(reached, start)
            gaps.append(
                range(frames.start, frames.stop - (frames.stop / sight.fps > start and start < sight.end))
            )
        reached = max(reached, end)
    shortest = (SHORTEST_GAP * sight.fps - 2) if explained else 0  # less a sample lost at each end
    lit = (without_blank_ends(sight.scan, gap) for gap in gaps)
    return [gap for gap in lit if len(gap) > max(0, shortest)]


def _align(
    sight: Frames, groups: Sequence[Sequence[Remark]], stops: Sequence[float], duration: float
) -> list[Interval]:
    examined_times = sight.times[sight.examined]
    if sight.examined:
        sight.phrases([text for group in groups for text in _depictions(group)])

    def fit(index: int, times: Floats) -> Floats:
        if not len(times) or not len(examined_times):
            return np.zeros(len(times), np.float32)
        nearest, back = np.unique(
            np.searchsorted((examined_times[1:] + examined_times[:-1]) / 2, times), return_inverse=True
        )
        margins = sight.margins(
            [sight.examined[place] for place in nearest], list(_depictions(groups[index]))
        )
        return np.asarray(np.clip(margins.max(axis=1)[back] - 0.5, -1, 1))

    evidence = [(group[0].start, max(remark.end for remark in group)) for group in groups]
    return align(evidence, stops, duration, pace(duration), fit)


def _depictions(group: Sequence[Remark]) -> dict[str, str]:
    """What a picture of the step could show, its main action first, and the label that says each."""
    shown = [main_remark(group), *(remark for remark in group if remark.role == "action" and remark.wording)]
    return {remark.command or remark.label.text: remark.label.text for remark in shown}


def _illustrated(run: Run, sight: Frames, draft: Draft, group: Sequence[Remark], span: Interval) -> Step:
    step = compose_step(group, *span)
    inside = [frame for frame in sight.between(step.start, step.end) if step.start <= sight.scan.times[frame]]
    main = main_remark(group)
    told = sight.between(main.start, main.end + 1)
    pool = keyframe_pool(sight.scan, inside, sight.examined_in(sight.between(*span)), told)
    if not pool:
        return sight.illustrate(step, None)
    depictions = _depictions(group)
    margins, said = sight.margins(pool, list(depictions)), list(depictions.values())
    for frame, scores in zip(pool, margin_scores(margins), strict=True):
        if scores.max() >= run.settings.match_threshold:
            draft.anchors[frame] = Anchor(said[scores.argmax()], float(scores.max()))
    return sight.illustrate(step, choose_keyframe(sight.scan, pool, margins, told))


def _add_scenes(sight: Frames, draft: Draft, scenes: Sequence[Scene]) -> None:
    draft.labels += [label for scene in scenes for label in scene.labels]
    draft.labels.sort(key=lambda label: label.start)
    if len(draft.steps) > len(scenes):
        scenes = [scene for scene in scenes if scene.label or len(scene.span) > TRANSITION * sight.fps]
    steps: list[Step] = []
    starts = [step.start for step in draft.steps]
    for before, scene in zip([None, *scenes], scenes, strict=False):
        label, (start, end) = scene.label, sight.span(scene.span)
        number = 1 + len(steps) + bisect_left(starts, start)
        if label:
            draft.anchors[scene.frames[0]] = Anchor(label.text, label.score)
        repeats = bool(label and before and before.label and before.label.text == label.text)
        step = compose_scene(label, start, end, number, repeats)
        steps.append(sight.illustrate(step, scene.frames[0]))
    draft.steps = sorted(draft.steps + steps, key=lambda step: (step.start, step.end))
