"""The folders that an assistant may touch."""

from collections.abc import Sequence
from pathlib import Path

from prism_video.errors import InputError
from prism_video.media.inputs import list_folder, sidecars
from prism_video.store import load_guide
from prism_video.store.layout import SUMMARY


class Folders:
    def __init__(self, roots: Sequence[Path]) -> None:
        self.roots = [root.expanduser().resolve() for root in roots]
        for root in self.roots:
            if not root.is_dir():
                raise InputError(f"{root} is not a folder.")

    def holds(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(root) for root in self.roots)

    def inside(self, name: str | Path) -> Path:
        """A relative name starts from the first folder. Links are followed."""
        try:
            path = (self.roots[0] / name).resolve()
        except (OSError, ValueError, RuntimeError):
            raise InputError(f"{name!r} is not a usable path.") from None
        if not self.holds(path):
            raise InputError(f"{name} is outside the folders that PRISM was started with.")
        return path

    def recording(self, name: str) -> Path:
        """An input, if all that is read with it is inside too."""
        path = self.inside(name)
        for other in (*sidecars(path), *(list_folder(path) if path.is_dir() else ())):
            self.inside(other)
        return path

    def guide(self, name: str) -> Path:
        directory = self.inside(name)
        self.inside(directory / SUMMARY)
        return directory

    def new_export(self, name: str, guide: Path) -> Path:
        """An assistant replaces no file, and a skim reads the guide's video."""
        target = self.inside(name)
        if target.exists():
            raise InputError(f"{target} exists already; choose another name.")
        self.inside(target.with_name(f"{target.stem}-pictures"))
        if target.suffix.lower() == ".mp4" and (source := load_guide(guide).source.path):
            self.inside(guide / source)
        return target
