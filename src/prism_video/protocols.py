"""What the stages need of a model. Embeddings are one unit-length row per input."""

from collections.abc import Sequence
from typing import Protocol

from prism_video.types import Floats, Image, Reply, Request, TextBox, Transcript


class ImageEncoder(Protocol):
    def embed_images(self, images: Sequence[Image]) -> Floats: ...


class TextEncoder(Protocol):
    def embed_texts(self, texts: Sequence[str]) -> Floats: ...


class ImageTextEncoder(ImageEncoder, TextEncoder, Protocol):
    """Embeds pictures and words in one space."""


class VoiceDetector(Protocol):
    def find_voice(self, audio: Floats) -> list[range]:
        """Runs of samples that hold a voice."""


class Transcriber(Protocol):
    def transcribe(self, clips: Sequence[Floats], language: str | None) -> list[Transcript]:
        """The words of clips of up to 30 seconds, timed from the start of each. None detects the language."""


class ScreenReader(Protocol):
    def read(self, images: Sequence[Image], closely: bool = False) -> list[list[TextBox]]:
        """Each picture's lines. Of a crowded one only those that stand out are read, unless `closely`."""


class Tagger(Protocol):
    def tag(self, texts: Sequence[Sequence[str]]) -> list[Floats]:
        """For each text, given as its words, a row of `prism_video.tags` for each word."""


class Window(Protocol):
    """How much a model can be asked at once."""

    @property
    def context_size(self) -> int:
        """The most tokens that one request and its reply may hold together."""

    def count_tokens(self, text: str) -> int:
        """No fewer than the model would count."""


class Generator(Window, Protocol):
    """A captioner or a writer."""

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        """One reply per request, in order. Raises ModelError rather than overflow the context."""


class NamedGenerator(Generator, Protocol):
    """One that the settings name. Only such a model is sent a request's `frames`."""

    @property
    def sees(self) -> bool:
        """False if it is known to take no pictures."""
