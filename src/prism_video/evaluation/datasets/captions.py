"""Timed captions: YouCook2, ActivityNet Captions, and predictions in the ActivityNet challenge's format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self, TypeVar

from pydantic import TypeAdapter, ValidationError, model_validator

from prism_video.errors import InputError
from prism_video.evaluation.datasets.reference import Reference, References
from prism_video.guide import Record
from prism_video.textfile import read_text
from prism_video.types import Cue

T = TypeVar("T")
Times = tuple[float, float]


class _YouCookStep(Record):
    segment: Times
    sentence: str


class _YouCookVideo(Record):
    subset: str = ""
    annotations: list[_YouCookStep]


class _YouCook(Record):
    database: dict[str, _YouCookVideo]


class _ActivityNetVideo(Record):
    timestamps: list[Times]
    sentences: list[str]

    @model_validator(mode="after")
    def _one_sentence_each(self) -> Self:
        if len(self.timestamps) != len(self.sentences):
            raise ValueError("timestamps and sentences differ in number")
        return self


class _Prediction(Record):
    timestamp: Times
    sentence: str


class _Submission(Record):
    results: dict[str, list[_Prediction]]


def read_youcook2(path: Path) -> References:
    return {
        name: Reference(
            _cues((step.segment, step.sentence) for step in video.annotations), split=video.subset
        )
        for name, video in read_json(path, _YouCook, "YouCook2's annotation").database.items()
    }


def read_activitynet(path: Path) -> References:
    videos = read_json(path, dict[str, _ActivityNetVideo], "ActivityNet Captions' annotation")
    return {
        name: Reference(_cues(zip(video.timestamps, video.sentences, strict=True)))
        for name, video in videos.items()
    }


def read_submission(path: Path) -> dict[str, tuple[Cue, ...]]:
    results = read_json(path, _Submission, "the ActivityNet challenge's submission").results
    return {name: _cues((step.timestamp, step.sentence) for step in steps) for name, steps in results.items()}


def _cues(captions: Iterable[tuple[Times, str]]) -> tuple[Cue, ...]:
    return tuple(
        sorted((Cue(*times, " ".join(text.split())) for times, text in captions), key=lambda cue: cue.start)
    )


def read_json(path: Path, shape: type[T], kind: str) -> T:
    try:
        return TypeAdapter(shape).validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        place = f" at {'.'.join(map(str, first['loc']))}" if first["loc"] else ""
        raise InputError(f"{path} is not in {kind} format{place}: {first['msg']}.") from None
