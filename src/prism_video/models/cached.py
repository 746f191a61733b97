"""Each kind of model behind the cache. A model is loaded only when a call misses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from prism_video.cache import VECTOR, Cache, cache_key, json_codec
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
)
from prism_video.tags import COLUMNS
from prism_video.types import Floats, Image, Reply, Request, TextBox, Transcript

HEARING = 2  # raise when a recogniser's words change for the same sound

Model = TypeVar("Model", covariant=True)


@dataclass(frozen=True)
class Cached(Generic[Model]):
    cache: Cache
    identity: object
    load: Callable[[], Model]


class CachedImageEncoder(Cached[ImageEncoder]):
    def embed_images(self, images: Sequence[Image]) -> Floats:
        return _stack(
            self.cache.map(self.identity, images, lambda new: list(self.load().embed_images(new)), VECTOR, 8)
        )


class CachedTextEncoder(Cached[TextEncoder]):
    def embed_texts(self, texts: Sequence[str]) -> Floats:
        ordered = sorted(set(texts), key=lambda text: (len(text), text))  # little padding in each batch
        rows = self.cache.map(
            self.identity, ordered, lambda new: list(self.load().embed_texts(new)), VECTOR, 32
        )
        by_text = dict(zip(ordered, rows, strict=True))
        return _stack([by_text[text] for text in texts])


class CachedImageTextEncoder(CachedImageEncoder, CachedTextEncoder):
    load: Callable[[], ImageTextEncoder]


class CachedTranscriber(Cached[Transcriber]):
    def transcribe(self, clips: Sequence[Floats], language: str | None) -> list[Transcript]:
        key = (self.identity, HEARING, language, cache_key(*clips))  # the clips settle the language together
        return self.cache.value(
            key, lambda: self.load().transcribe(clips, language), json_codec(list[Transcript])
        )


class CachedTagger(Cached[Tagger]):
    def tag(self, texts: Sequence[Sequence[str]]) -> list[Floats]:
        rows = self.cache.map(
            self.identity, list(map(tuple, texts)), lambda new: self.load().tag(new), VECTOR, 32
        )
        return [tags.reshape(-1, COLUMNS) for tags in rows]


class CachedScreenReader(Cached[ScreenReader]):
    def read(self, images: Sequence[Image], closely: bool = False) -> list[list[TextBox]]:
        codec = json_codec(list[TextBox])
        return self.cache.map(
            (self.identity, closely), images, lambda new: self.load().read(new, closely), codec, 8
        )


class CachedGenerator(Cached[NamedGenerator]):
    @property
    def context_size(self) -> int:
        return self.cache.value((self.identity, "context"), lambda: self.load().context_size, _NUMBER)

    @property
    def sees(self) -> bool:
        return self.cache.value((self.identity, "sees"), lambda: self.load().sees, json_codec(bool))

    def count_tokens(self, text: str) -> int:
        return self.cache.value(
            (self.identity, "tokens", text), lambda: self.load().count_tokens(text), _NUMBER
        )

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        return _replies(self.cache, self.identity, self.load, requests)


@dataclass(frozen=True)
class CachedServer:
    """A server can restart with another context or other weights, so those are always asked of it."""

    cache: Cache
    server: ServerGenerator

    @property
    def context_size(self) -> int:
        return self.server.context_size

    @property
    def sees(self) -> bool:
        return self.server.sees

    def count_tokens(self, text: str) -> int:
        return self.server.count_tokens(text)

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        server = self.server
        return _replies(self.cache, server.identity(), lambda: server, requests) if requests else []


def _replies(
    cache: Cache, identity: object, load: Callable[[], Generator], requests: Sequence[Request]
) -> list[Reply]:
    return cache.map(
        identity,
        requests,
        lambda new: load().generate(new),
        json_codec(Reply),
        batch_size=16,
        identify=lambda ask: cache_key(ask.system, ask.prompt, ask.max_tokens, ask.schema, *ask.pictures),
        lasting=lambda reply: not reply.declined,
    )


_NUMBER = json_codec(int)


def _stack(rows: Sequence[Floats]) -> Floats:
    return np.stack(rows) if rows else np.zeros((0, 0), np.float32)
