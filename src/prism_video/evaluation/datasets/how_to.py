"""Narrated how-to videos: HTM-Type's typed sentences, CrossTask's steps and TutorialVQA's segments."""

from collections import defaultdict
from pathlib import Path

from pydantic import field_validator

from prism_video.evaluation.datasets.captions import read_json
from prism_video.evaluation.datasets.reference import Reference, References, annotation_files
from prism_video.evaluation.datasets.tables import Row, Whole, read_table
from prism_video.guide import Record, Span
from prism_video.types import Cue


class _Sentence(Row):
    video_id: str
    start: float | None
    end: float | None
    text: str | None
    label: str | None = None

    @field_validator("start", "end", "text", "label", mode="before")
    @classmethod
    def _blank_is_none(cls, cell: str) -> str | None:
        return cell.strip() or None


class _TaskStep(Row):
    video_id: str
    step: Whole
    name: str
    start: float
    end: float


class _Segment(Record):
    title: str
    timestamps: Span


class _Tutorial(Record):
    video_id: int
    segments: list[_Segment]


class _TimedSentence(Record):
    sent: str
    begin: float | None  # a few were never aligned
    end: float | None


class _TimedTutorial(Record):
    video_id: int
    transcripts: list[_TimedSentence]


def read_htm_type(path: Path) -> References:
    """A row without times is the rest of the sentence above it."""
    videos: dict[str, list[tuple[Cue, str]]] = defaultdict(list)
    for row in read_table(path, _Sentence, quoted=False):
        rows = videos[row.video_id]
        before = rows[-1][0] if rows else Cue(0, 0, "")
        start = before.start if row.start is None else row.start
        rows.append((Cue(start, row.end or max(start, before.end), row.text or ""), row.label or ""))
    return {
        video: Reference(sentences=tuple(rows), narration=tuple(cue for cue, _ in rows))
        for video, rows in videos.items()
    }


def read_crosstask(path: Path) -> References:
    """One task's table. A step may come several times in a video."""
    rows = read_table(path, _TaskStep)
    names = tuple(name for _, name in sorted({(row.step, row.name) for row in rows}))
    videos = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.start):
        videos[row.video_id].append(Cue(row.start, row.end, row.name))
    return {video: Reference(tuple(steps), checklist=names) for video, steps in videos.items()}


def read_tutorialvqa(path: Path) -> References:
    """A folder with TutorialVQA's segments and PsTuts-VQA's timed sentences. Equal spans count once."""
    narrations = {
        video.video_id: tuple(
            Cue(one.begin, one.end, one.sent)
            for one in video.transcripts
            if one.begin is not None and one.end
        )
        for file in annotation_files(path, "timed_*.json")
        for video in read_json(file, list[_TimedTutorial], "PsTuts-VQA's")
    }
    references = {}
    for video in read_json(annotation_files(path, "segments.json")[0], list[_Tutorial], "TutorialVQA's"):
        spans = {segment.timestamps.interval: segment.title for segment in video.segments}
        steps = tuple(Cue(*span, title) for span, title in sorted(spans.items()))
        references[str(video.video_id)] = Reference(steps, narration=narrations.get(video.video_id, ()))
    return references
