"""Get one guide for each annotated video: from earlier runs, from another system, or by summarizing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pysubs2

from prism_video.errors import InputError, ModelError
from prism_video.evaluation.datasets.captions import read_submission
from prism_video.evaluation.datasets.catalog import video_id
from prism_video.evaluation.datasets.reference import Reference, References
from prism_video.files import safe_name, write_atomically
from prism_video.guide import Guide, Sentence, Source, Step
from prism_video.media import find_inputs
from prism_video.settings import Settings
from prism_video.store import find_guides, load_guide
from prism_video.store.layout import SUMMARY
from prism_video.types import Cue, Progress, no_progress


@dataclass
class Results:
    guides: dict[str, Guide]  # by video id
    notes: list[str] = field(default_factory=list)


def holds_results(path: Path) -> bool:
    return path.suffix.lower() == ".json" or (path.is_dir() and bool(find_guides(path)))


def read_results(path: Path, references: References) -> Results:
    """A folder of guides, one summary.json, or a file in the ActivityNet challenge's submission format."""
    if path.is_dir() or path.name == SUMMARY:
        guides = [load_guide(folder) for folder in (find_guides(path) if path.is_dir() else [path.parent])]
    else:
        guides = [guide_of(name, steps) for name, steps in read_submission(path).items()]
    matches, notes = _match(path, [guide.source.name for guide in guides], references)
    for video, places in matches.items():
        if len(places) > 1:
            raise InputError(f"{path} holds {len(places)} results for {video}; score one run at a time.")
    return Results({video: guides[place] for video, (place,) in matches.items()}, notes)


def annotated_inputs(path: Path, references: References) -> tuple[dict[str, Path], list[str]]:
    """The file to summarize for each video, and notes on those passed over."""
    if not path.exists():
        raise InputError(f"There is no file or folder called {path}.")
    files = find_inputs(path) if path.is_dir() else [path]
    matches, notes = _match(path, [file.name for file in files], references)
    if twins := [files[places[0]].name for places in matches.values() if len(places) > 1]:
        notes.append(f"Where a video has several files, the first by name was used: {_some(twins)}.")
    return {video: files[places[0]] for video, places in matches.items()}, notes


def write_transcripts(references: References, folder: Path) -> Path:
    for video, reference in references.items():
        subtitles = pysubs2.SSAFile()
        for cue in reference.narration:
            subtitles.append(pysubs2.SSAEvent(round(1000 * cue.start), round(1000 * cue.end), cue.text))
        write_atomically(folder / f"{safe_name(video)}.srt", subtitles.to_string("srt").encode())
    return folder


def summarize_all(
    inputs: dict[str, Path],
    settings: Settings,
    output: Path,
    progress: Progress = no_progress,
    started: Callable[[str], None] = lambda name: None,
) -> Results:
    """An input that fails gets an empty guide, which scores zero. A model that fails stops the run."""
    from prism_video.batch import run_batch

    videos = {str(path): video for video, path in inputs.items()}
    results = Results({video: guide_of(video, ()) for video in inputs})
    for outcome in run_batch(list(videos), output, settings, progress=progress, started=started):
        if outcome.setup_fault:
            raise ModelError(str(outcome.error))
        if outcome.guide is None:
            results.notes.append(f"In {output.name}, {videos[outcome.input]} scores zero. {outcome.error}")
        else:
            results.guides[videos[outcome.input]] = outcome.guide
    return results


def guide_of(name: str, steps: Sequence[Cue]) -> Guide:
    """Bare timed captions as a guide."""
    return Guide(
        source=Source(name=name, duration=max((step.end for step in steps), default=0.0)),
        title=name,
        summary=Reference(tuple(steps)).text,
        steps=tuple(
            Step(
                start=step.start,
                end=step.end,
                title="",
                sentences=(Sentence(text=step.text),),
                confidence=1.0,
            )
            for step in steps
        ),
    )


def _match(
    path: Path, names: Sequence[str], references: References
) -> tuple[dict[str, list[int]], list[str]]:
    """For each annotated video, the places of the names that mean it."""
    matches = defaultdict(list)
    strangers = []
    for place, name in enumerate(names):
        if video := video_id(name, references):
            matches[video].append(place)
        else:
            strangers.append(name)
    if not matches:
        raise InputError(f"Nothing in {path} is named after an annotated video, such as {_some(references)}.")
    notes = [f"Left out, with no labels: {_some(strangers)}."] if strangers else []
    return dict(sorted(matches.items())), notes


def _some(names: Iterable[str], shown: int = 3) -> str:
    names = list(names)
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if len(names) > shown else "")
