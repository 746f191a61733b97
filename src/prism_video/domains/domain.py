"""A kind of video: what it is about, and the steps that it should show. Presets are TOML files."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from prism_video.errors import InputError, SettingsError
from prism_video.textfile import read_toml

MAX_ITEMS = 200
MAX_CHARACTERS = 500
MAX_LOOKS = 10
MAX_BYTES = 2**20
PRESETS = Path(__file__).parent / "presets"

Line = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARACTERS),
    AfterValidator(lambda text: " ".join(text.split())),
]
# Pydantic's own words for these are about Python.
_IN_TOML = {
    "tuple_type": "it must be a list, in square brackets",
    "model_type": 'write each item as [[checklist]], with text = "…" below it',
}


class Item(BaseModel):
    """One step or phase of a checklist."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    text: Line
    looks: tuple[Line, ...] = Field(default=(), max_length=MAX_LOOKS)  # what a frame of it shows
    minutes: float | None = Field(default=None, gt=0)  # its usual length, if the items fill the video
    anytime: bool = False  # it is never out of order


class Domain(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    about: str = Field(default="", max_length=MAX_CHARACTERS)
    checklist: tuple[Item, ...] = Field(default=(), max_length=MAX_ITEMS)


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def load_domain(name_or_path: str | Path) -> Domain:
    """A preset by its name, or a TOML file of the same form."""
    path = Path(name_or_path)
    if (name := str(name_or_path).lower()) in preset_names():
        path = PRESETS / f"{name}.toml"
    elif path.suffix.lower() != ".toml":
        raise SettingsError(
            f"There is no domain called {name_or_path}; give {', '.join(preset_names())} or a .toml file."
        )
    try:
        domain = Domain.model_validate(read_toml(path, MAX_BYTES))
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        raise InputError(
            f"In {path}, {place} is wrong: {_IN_TOML.get(first['type'], first['msg'])}."
        ) from None
    if domain == Domain():
        raise InputError(f"{path} has neither an about line nor a checklist.")
    return domain
