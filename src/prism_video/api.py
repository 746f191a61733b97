"""The Python interface."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from prism_video.guide import Guide
from prism_video.media import probe
from prism_video.methods import grounded, paper
from prism_video.methods.assemble import Result
from prism_video.methods.run import Run
from prism_video.models.registry import Models
from prism_video.settings import Settings, load_settings
from prism_video.store import guide_directory, save_guide
from prism_video.types import Progress, no_progress

AnyPath = str | os.PathLike[str]


class Summarizer:
    """Summarizes one input after another, keeping the models loaded."""

    def __init__(self, settings: Settings | None = None, **models: object) -> None:
        """`models` are objects that take the place of those that the settings name; see docs/models.md."""
        self.models = Models(settings or Settings(), no_progress, **models)

    def run(
        self,
        path: AnyPath,
        directory: AnyPath | None = None,
        *,
        subtitles: AnyPath | None = None,
        about: str | None = None,
        expect: AnyPath | Sequence[str] | None = None,
        progress: Progress = no_progress,
    ) -> Guide:
        """The guide to one input, written into exactly `directory` if that is given.

        `about` and `expect` override those settings for this input.
        """
        run = self.prepare(Path(path), about, expect, progress)
        make_guide = paper.make_guide if run.settings.describes_windows else grounded.make_guide
        self.models.progress = progress
        try:
            result = make_guide(run, Path(subtitles) if subtitles else None)
        finally:
            self.models.progress = no_progress
        return result[0] if directory is None else save_result(result, Path(path), Path(directory))

    def prepare(
        self, path: Path, about: str | None, expect: AnyPath | Sequence[str] | None, progress: Progress
    ) -> Run:
        usual = self.models.settings
        settings = load_settings(
            None, **usual.model_dump() | {"about": about or usual.about, "expect": expect or usual.expect}
        )
        return Run(probe(path, settings.frame_rate), settings, self.models, progress)


def save_result(result: Result, path: Path, directory: Path) -> Guide:
    guide, pictures = result
    source = guide.source.changed(path=_relative(path, directory))
    return save_guide(directory, guide.changed(source=source), pictures)


def summarize(
    path: AnyPath,
    output: AnyPath | None = None,
    *,
    subtitles: AnyPath | None = None,
    progress: Progress = no_progress,
    config: AnyPath | None = None,
    **settings: Any,
) -> Guide:
    """Turn a video, a sound file, a subtitle file or a folder of frames into a guide.

    With `output`, the guide and its pictures are also written to `output/<input stem>/`.
    `settings` are those of docs/settings.md, and override the TOML file `config`.
    """
    chosen = load_settings(Path(config) if config else None, **settings)
    directory = None
    if output is not None:
        media = probe(Path(path), chosen.frame_rate)
        directory = guide_directory(Path(output), media.name, media.path, media.fingerprint)
    return Summarizer(chosen).run(path, directory, subtitles=subtitles, progress=progress)


def _relative(path: Path, directory: Path) -> str | None:
    try:
        return Path(os.path.relpath(path.resolve(), directory.resolve())).as_posix()
    except ValueError:  # on another drive
        return None
