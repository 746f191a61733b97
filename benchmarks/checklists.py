"""Measure --expect on finished guides: one item is cut from the video, one is moved, and one is foreign.

    python benchmarks/checklists.py GUIDES [--checklists FOLDER] [--videos FOLDER] [--trials 20] [--errors]
    python benchmarks/checklists.py --surgery [FOLDER]

GUIDES holds what `prism summarize -o` wrote. A checklist is <guide's name>.tsv, with an item a line: the
seconds at which the video starts and stops telling it, then the item, separated by tabs. Without checklists,
the steps' own titles are used, which is an easier test. With the videos, pictures are checked too.

With --surgery, the gallbladder phases are placed in Cholec80 videos, whole and cut down, from pictures alone.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

from prism_video.checklist import check
from prism_video.domains import Item, load_domain
from prism_video.evaluation.datasets.reference import phase_key
from prism_video.evaluation.datasets.surgery import read_cholec80
from prism_video.evaluation.metrics.phases import frame_accuracy
from prism_video.guide import WEAK_CONFIDENCE, Finding, Guide, Label, Quote
from prism_video.media import probe
from prism_video.methods.run import Run
from prism_video.models.registry import Models
from prism_video.settings import Settings
from prism_video.store import find_guides, load_guide
from prism_video.text.sentences import join_words, timed_words
from prism_video.text.stems import content_stems
from prism_video.types import Cue, Floats, no_progress
from prism_video.vision.spool import Spool

MIN_ITEMS = 4  # one to cut, and one to move past two others
CAPTION_LAG = 2.0  # seconds by which text on screen may trail the words that it repeats

Said = TypeVar("Said", Quote, Label)


@dataclass(frozen=True)
class Case:
    guide: Guide
    items: list[Cue]
    times: Floats
    frames: Floats


def load_case(directory: Path, checklists: Path | None, videos: Path | None, models: Models) -> Case:
    guide = load_guide(directory)
    if checklists is None:
        titles = Counter(step.title for step in guide.steps)
        items = [
            Cue(step.evidence[0].start, step.evidence[-1].end, step.title)
            for step in guide.steps
            if titles[step.title] == 1 and step.evidence and not step.weak
        ]
    elif (path := checklists / f"{directory.name}.tsv").is_file():
        rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
        items = [Cue(float(start), float(end), text) for start, end, text in rows]
    else:
        items = []
    if videos and len(items) >= MIN_ITEMS:
        return Case(guide, items, *examined(videos / guide.source.name, models)[:2])
    return Case(guide, items, np.zeros(0), np.zeros((0, 0)))


def examined(video: Path, models: Models) -> tuple[Floats, Floats, float]:
    """The times and embeddings of the frames that the pipeline would check, and the video's length."""
    with closing(Spool()) as spool:
        frames = Run(probe(video), models.settings, models, no_progress).frames(spool)
        return frames.times[frames.examined], frames.vectors(frames.examined), frames.end


def without(records: Sequence[Said], cut: Cue) -> tuple[Said, ...]:
    """The evidence or labels, less every word that falls inside the cut."""
    remaining = []
    for one in records:
        words = timed_words([Cue(one.start, one.end, one.text)])
        kept = [word for word in words if not cut.start < (word.start + word.end) / 2 < cut.end]
        if one.source != "speech":
            kept = [] if cut.start <= one.start < cut.end + CAPTION_LAG else words
        if kept == words:
            remaining.append(one)
        elif kept:
            text = join_words([word.text for word in kept])
            remaining.append(
                one.model_copy(update={"text": text, "start": kept[0].start, "end": kept[-1].end})
            )
    return tuple(remaining)


def trial(
    case: Case, others: Sequence[str], models: Models, chance: random.Random
) -> list[tuple[str, str, str]]:
    """Each item that got the wrong status, with the right one and the one it got."""
    cut = chance.choice(case.items)
    texts = [item.text for item in case.items]
    kept = [text for text in texts if text != cut.text]
    # Moved past a single neighbour, either of the two would be a right answer.
    source, target = chance.choice(
        [(a, b) for a in range(len(kept)) for b in range(len(kept)) if abs(a - b) > 1]
    )
    texts.remove(kept[source])
    texts.insert(texts.index(kept[target]) + (target > source), kept[source])
    texts.insert(chance.randrange(len(texts) + 1), foreign := chance.choice(others))
    expected = {cut.text: "missing", foreign: "missing", kept[source]: "out_of_order"}

    shown = (case.times < cut.start) | (case.times >= cut.end)
    findings = check(
        [Item(text=text) for text in texts],
        [
            step.changed(
                sentences=tuple(one.changed(evidence=without(one.evidence, cut)) for one in step.sentences)
            )
            for step in case.guide.steps
        ],
        case.times[shown],
        case.frames[shown],
        models.text_encoder,
        models.image_text_encoder,
        "",
        case.guide.source.duration,
        without(case.guide.labels, cut),
    )
    results = [(finding.item, expected.get(finding.item, "seen"), finding.status) for finding in findings]
    return [result for result in results if result[1] != result[2]]


def foreign_items(case: Case, cases: Sequence[Case]) -> list[str]:
    """Other videos' items, of whose words this video has fewer than half."""
    said = content_stems(" ".join(one.text for step in case.guide.steps for one in step.evidence))
    texts = [item.text for other in cases if other is not case for item in other.items]
    return [text for text in texts if 2 * len(content_stems(text) & said) < len(content_stems(text))]


def report_trials(options: argparse.Namespace, models: Models) -> None:
    chance = random.Random(0)
    cases = [
        load_case(path, options.checklists, options.videos, models) for path in find_guides(options.guides)
    ]
    results = {
        case.guide.source.name: [
            trial(case, foreign_items(case, cases), models, chance) for _ in range(options.trials)
        ]
        for case in cases
        if len(case.items) >= MIN_ITEMS
    }
    results["all"] = [errors for trials in results.values() for errors in trials]
    print("| Video | Trials | Flagged just those three | With the right status too |\n|---|---|---|---|")
    for name, trials in results.items():
        flagged = sum(all("seen" not in error[1:] for error in errors) for errors in trials)
        print(f"| {name} | {len(trials)} | {flagged} | {trials.count([])} |")
    if options.errors:
        for (item, right, given), count in Counter(
            e for errors in results["all"] for e in errors
        ).most_common():
            print(f"{count} × {item}: {given}, not {right}")


def report_surgery(folder: Path, models: Models) -> None:
    items = load_domain("cholecystectomy").checklist
    print("| Video | Even split | Usual lengths | With pictures | Absent phases | Seen | Confidently |")
    print("|---|---|---|---|---|---|---|")
    for name, reference in read_cholec80(folder).items():
        true = [Cue(phase.start, phase.end, phase_key(phase.text)) for phase in reference.steps]
        times, frames, duration = examined(folder / f"{name}.mp4", models)
        whole = check_pictures(items, times, frames, duration, models)
        placed = [Cue(one.start, one.end, phase_key(one.item)) for one in whole if one.start is not None]
        splits = (
            split(items, lengths, duration) for lengths in ([1] * len(items), [i.minutes for i in items])
        )
        accuracies = " | ".join(f"{100 * frame_accuracy(found, true):.1f}" for found in (*splits, placed))

        absent = []  # each phase is cut out in turn, and then kept alone
        for phase in true:
            inside, length = (phase.start <= times) & (times < phase.end), phase.end - phase.start
            closed = np.where(times < phase.start, times, times - length)
            rest = check_pictures(items, closed[~inside], frames[~inside], duration - length, models)
            alone = check_pictures(items, times[inside] - phase.start, frames[inside], length, models)
            absent += [one for one in rest if phase_key(one.item) == phase.text]
            absent += [one for one in alone if phase_key(one.item) != phase.text]
        seen = [one.confidence for one in absent if one.status in ("seen", "out_of_order")]
        sure = sum(confidence >= WEAK_CONFIDENCE for confidence in seen)
        print(f"| {name} | {accuracies} | {len(absent)} | {len(seen)} | {sure} |")


def check_pictures(
    items: Sequence[Item], times: Floats, frames: Floats, duration: float, models: Models
) -> tuple[Finding, ...]:
    about = load_domain("cholecystectomy").about
    return check(items, (), times, frames, models.text_encoder, models.image_text_encoder, about, duration)


def split(items: Sequence[Item], lengths: Sequence[float], duration: float) -> list[Cue]:
    edges = pairwise(np.cumsum([0, *lengths]) * duration / sum(lengths))
    return [Cue(start, end, phase_key(item.text)) for item, (start, end) in zip(items, edges, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("guides", type=Path, nargs="?")
    parser.add_argument("--checklists", type=Path)
    parser.add_argument("--videos", type=Path)
    parser.add_argument("--trials", type=int, default=20, help="for each video")
    parser.add_argument("--errors", action="store_true", help="list the wrong findings")
    parser.add_argument("--surgery", type=Path, nargs="?", const=Path("../shared/data/surgery"))
    options, models = parser.parse_args(), Models(Settings())
    if options.surgery:
        report_surgery(options.surgery, models)
    elif options.guides:
        report_trials(options, models)
    else:
        parser.error("give a folder of guides, or --surgery")


if __name__ == "__main__":
    main()
