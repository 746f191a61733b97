"""The data sets that can be scored, and what applies to each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from prism_video.errors import InputError, SettingsError
from prism_video.evaluation.datasets import captions, how_to, importance, surgery
from prism_video.evaluation.datasets.reference import References

YOUTUBE_ID = 11  # characters
HELD_OUT = 3  # every third video, by its id


@dataclass(frozen=True)
class Dataset:
    reader: Callable[[Path], References]
    default_metrics: tuple[str, ...]  # these need no model
    extra_metrics: tuple[str, ...] = ()
    judged_metrics: tuple[str, ...] = ()
    phases: tuple[str, ...] = ()

    def read(self, path: Path) -> References:
        """The videos that have labels; a test split comes without them."""
        found = {
            video: labels
            for video, labels in self.reader(path).items()
            if labels.steps or labels.sentences or labels.importance is not None
        }
        if not found:
            raise InputError(f"{path} holds no labels.")
        return found

    def choose_metrics(self, wanted: Sequence[str], judged: bool) -> tuple[str, ...]:
        known = self.default_metrics + self.extra_metrics + self.judged_metrics
        for name in wanted:
            if name not in (*known, "all"):
                raise SettingsError(
                    f"This data set has no metric {name}; choose from {', '.join(known)} or all."
                )
            if name in self.judged_metrics and not judged:
                raise SettingsError(f"The metric {name} needs a language model; name one with --judge.")
        chosen = tuple(wanted) or self.default_metrics
        if "all" in wanted:
            chosen = self.default_metrics + self.extra_metrics
        return tuple(dict.fromkeys(chosen + (self.judged_metrics if judged else ())))


_CAPTIONS = ("spans", "soda", "timed", "words"), ("bertscore", "sem-ncg"), ("judge",)
_PHASES = ("phases",), ("bertscore", "sem-ncg"), ("coverage",)

DATASETS = {
    "youcook2": Dataset(captions.read_youcook2, *_CAPTIONS),
    "activitynet": Dataset(captions.read_activitynet, *_CAPTIONS),
    "tvsum": Dataset(importance.read_tvsum, ("ranks",), ("annotators",)),
    "summe": Dataset(importance.read_summe, ("ranks",)),
    "cholec80": Dataset(surgery.read_cholec80, *_PHASES, phases=surgery.CHOLEC80_PHASES),
    "pitvis": Dataset(surgery.read_pitvis, *_PHASES, phases=tuple(surgery.PITVIS_STEPS.values())),
    "jigsaws": Dataset(surgery.read_jigsaws, ("segments",)),
    "htm-type": Dataset(how_to.read_htm_type, ("kept",)),
    "crosstask": Dataset(how_to.read_crosstask, ("checklist",), ("spans",)),
    "tutorialvqa": Dataset(how_to.read_tutorialvqa, ("spans",)),
}


def part_of(references: References, part: str | None) -> References:
    """The "held-out" third, or the rest for "tuning"; with no part, all."""
    held_out = set(sorted(references)[::HELD_OUT])
    return {
        video: labels
        for video, labels in references.items()
        if not part or (video in held_out) == (part == "held-out")
    }


def video_id(name: str, references: References) -> str | None:
    """The annotated video that a file is named after, by the data sets' and yt-dlp's conventions."""
    stem = PurePath(name).stem
    bracketed = re.findall(r"\[([\w-]+)\]", name)
    stems = [name, stem, PurePath(stem).stem, stem.removesuffix("_capture1"), *bracketed, stem[-YOUTUBE_ID:]]
    return next((video for stem in stems for video in (stem, f"v_{stem}") if video in references), None)
