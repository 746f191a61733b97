"""Loads the prompts and fills in their placeholders."""

import re
from pathlib import Path

from prism_video.errors import SettingsError
from prism_video.textfile import read_text

BUILT_IN = Path(__file__).parent
ANY_DOMAIN = "a hands-on task"

_PLACEHOLDER = re.compile(r"\{(\w+)\}")  # any other brace is plain text, so JSON examples need no escaping
_TAG = re.compile(r"<([/|\w][^<>\s]*)>")
_OPTIONAL = {
    "about",
    "label",
    "layout",
    "count",
    "others",
    "words",
    "title",
    "part",
    "detail",
}  # the rest carry the content


class Prompts:
    """The built-in prompts, with those of the same name in `folder` taking their place."""

    def __init__(self, folder: Path | None = None, about: str = "") -> None:
        self.about = about.strip() or ANY_DOMAIN
        self._templates = {path.stem: path.read_text("utf-8").strip() for path in BUILT_IN.glob("*.txt")}
        if folder is not None:
            if not folder.is_dir():
                raise SettingsError(f"The prompts folder {folder} does not exist.")
            for path in sorted(folder.iterdir()):
                if path.is_file() and not path.name.startswith("."):
                    self._override(path)

    def render(self, name: str, **values: object) -> str:
        """The named prompt. A value can neither close the tag that fences it nor act as a control token."""
        values = {"about": self.about} | values
        return _PLACEHOLDER.sub(lambda found: _TAG.sub(r"‹\1›", str(values[found[1]])), self._templates[name])

    def _override(self, path: Path) -> None:
        if path.suffix.lower() != ".txt" or path.stem not in self._templates:
            names = ", ".join(f"{name}.txt" for name in sorted(self._templates))
            raise SettingsError(f"{path} is not a prompt; the prompts are {names}.")
        template = read_text(path).strip()
        if not template:
            raise SettingsError(f"The prompt {path} is empty.")
        offered = {"about", *_PLACEHOLDER.findall(self._templates[path.stem])}
        used = set(_PLACEHOLDER.findall(template))
        if unknown := used - offered:
            raise SettingsError(
                f"The prompt {path} uses {_listed(unknown)}, but has only {_listed(offered)}."
            )
        if missing := offered - _OPTIONAL - used:
            raise SettingsError(f"The prompt {path} must include {_listed(missing)}.")
        self._templates[path.stem] = template


def _listed(names: set[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in sorted(names))
