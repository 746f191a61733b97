"""Every choice that shapes a guide. Methods and ablations are presets of these."""

import difflib
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from prism_video.errors import SettingsError
from prism_video.textfile import read_toml

Method = Literal["grounded", "paper"]
Detail = Literal["brief", "normal", "full"]
Ablation = Literal["video-only", "no-stage1", "no-stage2", "no-processing"]

WINDOW_ABLATIONS = ("no-stage2", "no-processing")
PARAKEET = "nvidia/parakeet-tdt-0.6b-v3"
EMBEDDED_MODEL = "HuggingFaceTB/SmolVLM2-500M-Video-Instruct"
ENGLISH_TEXT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


class Settings(BaseModel):
    """See docs/settings.md for each field."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    method: Method = "grounded"
    ablate: Ablation | None = None
    about: str = Field(default="", max_length=500)
    domain: str | None = None
    expect: Path | tuple[str, ...] | None = None  # a file, or the items themselves
    detail: Detail = "normal"
    keep_secrets: bool = False
    language: str | None = None
    prompts: Path | None = None

    fps: float | None = Field(default=None, gt=0, le=30)  # None: chosen from the video's length
    frame_rate: float | None = Field(default=None, gt=0, le=1000)  # of a folder of numbered frames
    penalty: float = Field(default=1.0, gt=0)
    change_threshold: float = Field(default=0.3, ge=0)
    spread_threshold: float = Field(default=0.3, ge=0)
    group_size: int = Field(default=10, ge=1)
    sampling: Literal["adaptive", "even", "random"] = "adaptive"  # the last two are baselines
    match_threshold: float = Field(default=0.9, ge=0, le=1)
    window_size: int = Field(default=4, ge=1, le=9)

    frame_encoder: str = "timm/resnet18.a1_in1k"
    image_text_encoder: str = "google/siglip2-base-patch16-224"
    text_encoder: str = ENGLISH_TEXT_ENCODER
    speech_model: str = PARAKEET
    second_speech_model: str = "openai/whisper-small"  # for what Parakeet is unsure of
    multilingual_speech_model: str = "openai/whisper-large-v3-turbo"  # and for the languages that it lacks
    model: str = EMBEDDED_MODEL
    writer: str | None = None  # None: `model` writes too
    base_url: str | None = None
    context_size: int | None = Field(default=None, ge=512)
    concurrency: int = Field(default=4, ge=1, le=64)

    device: str | None = None  # None: the fastest present
    cache: bool = True

    @field_validator("base_url")
    @classmethod
    def _plain_web_address(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname:
                raise ValueError("it must start with http:// or https://")
            if parts.username or parts.password or parts.query:
                raise ValueError("it must hold no credentials or query; put a key in PRISM_API_KEY")
        return url

    @model_validator(mode="after")
    def _options_fit_together(self) -> Self:
        if self.language and not self.names_a_writer:
            raise SettingsError("Writing in another language needs a --writer or --model that can translate.")
        return self

    @property
    def uses_speech(self) -> bool:
        return self.ablate != "video-only"

    @property
    def speech_models(self) -> tuple[str, ...]:
        return self.speech_model, self.second_speech_model, self.multilingual_speech_model

    @property
    def filters_frames(self) -> bool:
        """Whether Stage 1 runs."""
        return self.ablate not in ("no-stage1", "no-processing")

    @property
    def anchors_labels(self) -> bool:
        """Whether Stage 2 runs."""
        return self.ablate not in WINDOW_ABLATIONS

    @property
    def describes_windows(self) -> bool:
        """Whether steps are a model's descriptions of windows of frames, not evidence aligned to time."""
        return self.method == "paper" or not self.anchors_labels

    @property
    def frames_per_window(self) -> int:
        return 1 if self.ablate == "no-processing" else self.window_size

    def recorded(self) -> dict[str, Any]:
        """As a guide stores them: files by name alone, since guides get passed on."""
        values = self.model_dump(mode="json", exclude={"cache"})
        return {
            name: Path(value).name
            if isinstance(value, str) and name != "about" and Path(value).is_absolute()
            else value
            for name, value in values.items()
        }

    def served(self, name: str) -> bool:
        """Whether a server runs the named model. A server named only for the writer is sent no pictures."""
        kept_here = name == self.model == EMBEDDED_MODEL and self.writer not in (None, name)
        return self.base_url is not None and not kept_here

    @property
    def names_a_writer(self) -> bool:
        return self.writer is not None or self.base_url is not None or self.model != EMBEDDED_MODEL


def load_settings(config: Path | str | None = None, **options: Any) -> Settings:
    """Defaults, then a TOML file, then the options that are not None."""
    values = _read_config(Path(config)) if config else {}
    values |= {name: value for name, value in options.items() if value is not None}
    try:
        return Settings(**values)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        if first["type"] == "extra_forbidden":
            close = difflib.get_close_matches(name, Settings.model_fields, n=1)
            hint = f"; did you mean {close[0]}?" if close else "."
            raise SettingsError(f"There is no setting called {name}{hint}") from None
        raise SettingsError(
            f"The setting {name} is wrong: {first['msg'].removeprefix('Value error, ')}."
        ) from None


def _read_config(path: Path) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in read_toml(path).items():
        if (name := key.replace("-", "_")) in values:
            raise SettingsError(f"{path} gives the setting {name} twice.")
        if isinstance(value, bool) and name not in (
            "cache",
            "keep_secrets",
        ):  # it would pass for the number 0 or 1
            raise SettingsError(f"The setting {name} is wrong: it cannot be true or false.")
        if value != "":
            values[name] = value
    for name in ("expect", "prompts", "domain"):
        value = values.get(name)
        if isinstance(value, str) and (name != "domain" or value.lower().endswith(".toml")):
            values[name] = str(path.parent / value)
    return values
