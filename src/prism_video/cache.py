"""Finished model calls, kept on disk so that no run repeats one."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

import diskcache
import numpy as np
import platformdirs
import xxhash
from pydantic import TypeAdapter

from prism_video.errors import OutputError, SettingsError
from prism_video.types import Floats

REVISION = 2  # raise when a model wrapper's output changes for the same input
DEFAULT_LIMIT_MB = 2048

Item = TypeVar("Item")
Value = TypeVar("Value")


def cache_directory() -> Path:
    return Path(os.environ.get("PRISM_CACHE_DIR") or platformdirs.user_cache_dir("prism-video")).expanduser()


def cache_key(*parts: object) -> str:
    """A key for arrays by their content, and for anything else by its `repr`."""
    state = xxhash.xxh3_128()
    for part in parts:
        if isinstance(part, np.ndarray):
            state.update(np.ascontiguousarray(part).data)
            part = (part.shape, part.dtype.str)
        state.update(repr(part).encode() + b"\0")
    return state.hexdigest()


@dataclass(frozen=True)
class Codec(Generic[Value]):
    """How a value is stored. Never a pickle, so that a shared cache folder holds data only."""

    dump: Callable[[Value], bytes]
    load: Callable[[bytes], Value]


def json_codec(kind: type[Value]) -> Codec[Value]:
    adapter = TypeAdapter(kind)
    return Codec(adapter.dump_json, adapter.validate_json)


VECTOR: Codec[Floats] = Codec(lambda row: row.tobytes(), lambda data: np.frombuffer(data, np.float32))


class Cache:
    """A size-capped store that is safe across threads, processes and kills. The oldest entries go first."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled
        self.directory = cache_directory() / "results"

    def map(
        self,
        namespace: object,
        items: Sequence[Item],
        compute: Callable[[Sequence[Item]], Sequence[Value]],
        codec: Codec[Value],
        batch_size: int,
        identify: Callable[[Item], str] = cache_key,
        lasting: Callable[[Value], bool] = lambda value: True,
    ) -> list[Value]:
        """One value per item, computing only the new ones and storing those that are `lasting`.

        A batch is stored whole or not at all, so a resumed run forms the same batches as an unbroken one.
        """
        prefix = cache_key(REVISION, namespace)
        keys = [prefix + identify(item) for item in items]
        found = self._read(keys)
        missing = list({key: item for key, item in zip(keys, items, strict=True) if key not in found}.items())
        for start in range(0, len(missing), batch_size):
            batch = dict(missing[start : start + batch_size])
            values = dict(zip(batch, compute(list(batch.values())), strict=True))
            fresh = {key: codec.dump(value) for key, value in values.items()}
            self._write({key: data for key, data in fresh.items() if lasting(values[key])})
            found |= fresh
        return [codec.load(found[key]) for key in keys]

    def value(self, key: object, compute: Callable[[], Value], codec: Codec[Value]) -> Value:
        return self.map(key, [None], lambda _: [compute()], codec, batch_size=1)[0]

    def size(self) -> int:
        with self._open() as store:
            return int(store.volume())

    def clear(self) -> None:
        with self._open() as store:
            store.clear(retry=True)
            store.check(fix=True, retry=True)  # also returns the freed space to the disk

    def _read(self, keys: Sequence[str]) -> dict[str, bytes]:
        if not self.enabled:
            return {}
        with self._open() as store:
            return {key: data for key in keys if (data := store.get(key, retry=True)) is not None}

    def _write(self, entries: dict[str, bytes]) -> None:
        if self.enabled:
            with self._open() as store, store.transact(retry=True):
                for key, data in entries.items():
                    store.set(key, data)

    @contextmanager
    def _open(self) -> Iterator[diskcache.Cache]:
        try:
            yield self._store
        except (OSError, sqlite3.Error) as error:
            raise OutputError(
                f"The cache in {self.directory} cannot be used ({error}); "
                "free some space, delete that folder, or pass --no-cache."
            ) from None

    @cached_property
    def _store(self) -> diskcache.Cache:
        limit = os.environ.get("PRISM_CACHE_LIMIT_MB", str(DEFAULT_LIMIT_MB))
        if not limit.isdecimal():
            raise SettingsError(f"PRISM_CACHE_LIMIT_MB must be a whole number, not {limit!r}.")
        self.directory.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds transcripts
        return diskcache.Cache(
            self.directory, disk=_BytesOnly, size_limit=int(limit) * 2**20, disk_min_file_size=2**30
        )


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Treats an entry that is not plain bytes as absent, where the library would unpickle it."""

    def fetch(self, mode: int, filename: str, value: bytes, read: bool) -> bytes | None:
        return bytes(value) if mode == diskcache.core.MODE_RAW else None
