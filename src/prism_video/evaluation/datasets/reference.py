"""What a data set says of one video."""

import re
from dataclasses import dataclass
from pathlib import Path

from prism_video.errors import InputError
from prism_video.types import Cue, Floats


@dataclass(frozen=True)
class Reference:
    steps: tuple[Cue, ...] = ()  # captions, phases or gestures, in order
    importance: Floats | None = None  # annotators × frames; the frames cover the whole video
    split: str = ""
    checklist: tuple[str, ...] = ()  # the steps of its task, of which it may show only some
    sentences: tuple[tuple[Cue, str], ...] = ()  # each with its type
    narration: tuple[Cue, ...] = ()  # where the data set comes with its own transcripts

    @property
    def text(self) -> str:
        """The steps as one paragraph."""
        return " ".join(
            step.text if step.text.endswith((".", "!", "?")) else f"{step.text}." for step in self.steps
        )


References = dict[str, Reference]  # by video id


def annotation_files(path: Path, pattern: str) -> list[Path]:
    """The file itself, or the files that match anywhere under a folder."""
    if not path.exists():
        raise InputError(f"There is no file or folder called {path}.")
    if not path.is_dir():
        return [path]
    # Archives made on a Mac hold a hidden "._" twin of every file.
    files = sorted(file for file in path.rglob(pattern) if not file.name.startswith("."))
    if not files:
        raise InputError(
            f"{path} holds no annotation file named like {pattern}; name one with --annotations."
        )
    return files


def phase_key(name: str) -> str:
    """The same for "ClippingCutting" and "Clipping and cutting"."""
    return re.sub(r"\band\b|[^\w-]|_|(?<=.)-", "", name.lower())
