"""YouCook2 narration with its key steps marked (Xu et al. 2020)."""

import re
from collections import defaultdict
from itertools import accumulate
from pathlib import Path

from pydantic import Field

from prism_video.evaluation.datasets.tables import Row, Whole, read_table
from prism_video.media.subtitles import clock_seconds
from prism_video.types import Cue

SHORTEST_SENTENCE = 0.1  # seconds, the file's resolution
LAST_SENTENCE = 4.0  # the file gives no ends
_SPLIT_CLITIC = re.compile(r" (?=['’](?:s|m|d|re|ve|ll)\b|n['’]t\b)")


class _Sentence(Row):
    video_url: str
    timestamp: str = Field(pattern=r"^(\d+:){1,2}\d+([.,]\d+)?$")
    sentence: str
    is_useful_sentence: Whole = Field(ge=0, le=1)

    @property
    def start(self) -> float:
        return clock_seconds(*re.split("[.,]", self.timestamp))


def read_key_sentences(path: Path) -> dict[str, list[tuple[Cue, bool]]]:
    """By video, each sentence as a cue of its own, and whether it is an instruction."""
    videos = defaultdict(list)
    for row in read_table(path, _Sentence):
        videos[row.video_url].append(row)
    return {url: _cues(rows) for url, rows in videos.items()}


def _cues(rows: list[_Sentence]) -> list[tuple[Cue, bool]]:
    rows = sorted(rows, key=lambda row: row.start)
    starts = [*accumulate((row.start for row in rows), lambda last, at: max(at, last + SHORTEST_SENTENCE))]
    ends = [*starts[1:], starts[-1] + LAST_SENTENCE]
    return [
        (Cue(start, end, _SPLIT_CLITIC.sub("", " ".join(row.sentence.split()))), bool(row.is_useful_sentence))
        for row, start, end in zip(rows, starts, ends, strict=True)
    ]
