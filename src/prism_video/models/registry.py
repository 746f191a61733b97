"""The models that a set of settings names, each loaded once, on its first uncached call."""

import gc
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TypeVar, cast

from prism_video.cache import Cache
from prism_video.errors import SettingsError
from prism_video.models import cached
from prism_video.models.generator import EmbeddedGenerator
from prism_video.models.hub import model_folder, once, revision
from prism_video.models.runtime import LOADING, choose_runtime, release_memory
from prism_video.models.server import ServerGenerator
from prism_video.protocols import (
    Generator,
    ImageEncoder,
    ImageTextEncoder,
    NamedGenerator,
    ScreenReader,
    Tagger,
    TextEncoder,
    Transcriber,
    VoiceDetector,
)
from prism_video.settings import EMBEDDED_MODEL, ENGLISH_TEXT_ENCODER, Settings
from prism_video.text.languages import is_english
from prism_video.types import Progress, no_progress

MULTILINGUAL_TEXT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

ROLES: dict[str, type] = {
    "frame_encoder": ImageEncoder,
    "image_text_encoder": ImageTextEncoder,
    "text_encoder": TextEncoder,
    "voice_detector": VoiceDetector,
    "transcriber": Transcriber,
    "screen_reader": ScreenReader,
    "reader": Tagger,
    "captioner": Generator,
    "writer": Generator,
}

Model = TypeVar("Model")


class Models:
    def __init__(self, settings: Settings, progress: Progress = no_progress, **own: object) -> None:
        """`own` holds models of the caller's, by their role. They are used as they are, and never cached."""
        for role, model in own.items():
            if role not in ROLES:
                raise SettingsError(f"There is no model called {role}; the roles are {', '.join(ROLES)}.")
            if missing := [name for name in dir(ROLES[role]) if name[0] != "_" and name not in dir(model)]:
                raise SettingsError(f"The {role} that was given has no {' or '.join(missing)}.")
        vars(self).update(own)
        self.own = frozenset(own)
        self.settings = settings
        self.progress = progress  # hears of downloads
        self.cache = Cache(settings.cache)

    @cached_property
    def frame_encoder(self) -> ImageEncoder:
        def load(folder: Path, device: str | None) -> ImageEncoder:
            from prism_video.models.frame_encoder import TimmEncoder

            return TimmEncoder(folder, device)

        return cached.CachedImageEncoder(*self._on_demand("frames", self.settings.frame_encoder, load))

    @cached_property
    def image_text_encoder(self) -> ImageTextEncoder:
        def load(folder: Path, device: str | None) -> ImageTextEncoder:
            from prism_video.models.siglip import Siglip2Encoder, is_siglip2

            if is_siglip2(folder):
                return Siglip2Encoder(folder, device)
            with LOADING:
                from prism_video.models.image_text import load_image_text_encoder

                return load_image_text_encoder(folder, choose_runtime(device))

        return cached.CachedImageTextEncoder(
            *self._on_demand("match", self.settings.image_text_encoder, load)
        )

    @cached_property
    def text_encoder(self) -> TextEncoder:
        return self._text_encoder(self.settings.text_encoder)

    @cached_property
    def multilingual_encoder(self) -> TextEncoder:
        """For words that are not English: the default encoder's many-language sibling, or the user's own."""
        default = self.settings.text_encoder == ENGLISH_TEXT_ENCODER and "text_encoder" not in self.own
        return self._text_encoder(MULTILINGUAL_TEXT_ENCODER) if default else self.text_encoder

    def text_encoder_for(self, language: str | None) -> TextEncoder:
        return self.text_encoder if is_english(language) else self.multilingual_encoder

    @cached_property
    def reader(self) -> Tagger:
        from prism_video.models.reader.tagger import ENCODER, WordTagger, weights_checksum

        return cached.CachedTagger(*self._on_demand(f"read {weights_checksum()}", ENCODER, WordTagger))

    @cached_property
    def voice_detector(self) -> VoiceDetector:
        from prism_video.models.speech.silero import SileroDetector

        return SileroDetector()

    @cached_property
    def transcriber(self) -> Transcriber:
        return self._transcriber(self.settings.speech_model)

    @cached_property
    def other_transcribers(self) -> tuple[Transcriber, ...]:
        """The two that stand behind Parakeet. Whisper, and a model of the caller's, hear everything alone."""
        if "transcriber" in self.own or "parakeet" not in self.settings.speech_model.lower():
            return ()
        return tuple(map(self._transcriber, self.settings.speech_models[1:]))

    def unload_transcribers(self) -> None:
        """Frees over a gigabyte, and costs the next input about a second."""
        for role in {"transcriber", "other_transcribers"} - self.own:
            vars(self).pop(role, None)
        gc.collect()
        release_memory()

    @cached_property
    def screen_reader(self) -> ScreenReader:
        def load() -> ScreenReader:
            from prism_video.models.ocr import RapidReader

            return RapidReader()

        return cached.CachedScreenReader(self.cache, "rapidocr", once("RapidOCR", load))

    @cached_property
    def captioner(self) -> Generator:
        return self._generator(self.settings.model)

    @cached_property
    def writer(self) -> Generator:
        name = self.settings.writer
        return self.captioner if name in (None, self.settings.model) else self._generator(name or "")

    @property
    def writes(self) -> bool:
        """Whether the user brought a model that is worth asking to write the guide."""
        return self.settings.names_a_writer or "writer" in self.own

    @property
    def captioner_sees(self) -> bool:
        """Asked only of a model that the user named, as asking may load it."""
        named = self.settings.model != EMBEDDED_MODEL and "captioner" not in self.own
        return not named or cast(NamedGenerator, self.captioner).sees

    @property
    def writer_sees(self) -> bool:
        """A model that was named only as the writer is sent no pictures."""
        return self.writer is self.captioner and "captioner" not in self.own and self.captioner_sees

    def _generator(self, name: str) -> NamedGenerator:
        settings = self.settings
        if not settings.served(name):
            embedded = EmbeddedGenerator(name, settings.device, self._report, settings.context_size)
            identity = ("generate", revision(name), settings.context_size)
            return cached.CachedGenerator(self.cache, identity, lambda: embedded)
        server = ServerGenerator(name, str(settings.base_url), settings.context_size, settings.concurrency)
        return cached.CachedServer(self.cache, server)

    def _transcriber(self, name: str) -> Transcriber:
        def load(folder: Path, device: str | None) -> Transcriber:
            from prism_video.models.speech.parakeet import ParakeetTranscriber, is_parakeet
            from prism_video.models.speech.whisper import WhisperTranscriber

            return (ParakeetTranscriber if is_parakeet(folder) else WhisperTranscriber)(folder, device)

        return cached.CachedTranscriber(*self._on_demand("speech", name, load))

    def _text_encoder(self, name: str) -> TextEncoder:
        def load(folder: Path, device: str | None) -> TextEncoder:
            from prism_video.models.text_encoder import SentenceEncoder

            return SentenceEncoder(folder, device)

        return cached.CachedTextEncoder(*self._on_demand("text", name, load))

    def _on_demand(
        self, role: str, name: str, load: Callable[[Path, str | None], Model]
    ) -> tuple[Cache, object, Callable[[], Model]]:
        get = once(name, lambda: load(model_folder(name, self._report), self.settings.device))
        return self.cache, (role, revision(name)), get

    def _report(self, stage: str, done: float, total: float | None) -> None:
        self.progress(stage, done, total)
