"""Whether a translated narration gives the actions that the English one does."""

from collections.abc import Sequence
from pathlib import Path

from prism_video.errors import InputError
from prism_video.evaluation.estimates import Column, share
from prism_video.evaluation.report import Report, tabulate
from prism_video.guide import Guide, Kind
from prism_video.intervals import Interval, share_covered

SLACK = 0.5  # seconds, as word order differs between languages


def translation_pairs(folder: Path) -> dict[Path, Path]:
    """Each NAME.xx.srt that has a NAME.en.srt, with that file."""
    pairs = {
        file: english
        for english in sorted(folder.glob("*.en.srt"))
        for file in sorted(folder.glob("*.srt"))
        if file != english and Path(file.stem).stem == Path(english.stem).stem
    }
    if not pairs:
        raise InputError(f"{folder} holds no subtitles named like NAME.en.srt and NAME.fr.srt.")
    return pairs


def score_translations(pairs: dict[str, tuple[Guide, Guide]]) -> Report:
    """An English action is found where the translation cites half of its time."""
    columns = {
        name: Column([_found(english, other, kinds) for other, english in pairs.values()], share)
        for name, kinds in (("actions_as_actions", [Kind.ACTION]), ("actions_kept", list(Kind)))
    }
    return tabulate(list(pairs), columns)


def _found(english: Guide, other: Guide, kinds: Sequence[Kind]) -> tuple[int, int]:
    told = [(start - SLACK, end + SLACK) for start, end in _times(other, kinds)]
    actions = _times(english, [Kind.ACTION])
    return sum(share_covered(action, told) >= 0.5 for action in actions), len(actions)


def _times(guide: Guide, kinds: Sequence[Kind]) -> list[Interval]:
    sentences = (sentence for step in guide.steps for sentence in step.sentences if sentence.kind in kinds)
    return [quote.interval for sentence in sentences for quote in sentence.evidence]
