import diskcache
import numpy as np
import pytest

from prism_video.cache import VECTOR, Cache, cache_key, json_codec
from prism_video.errors import OutputError

NUMBER = json_codec(int)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PRISM_CACHE_DIR", str(tmp_path))


def doubling(calls, fail_at=None):
    def compute(batch):
        if len(calls) == fail_at:
            raise KeyboardInterrupt
        calls.append(list(batch))
        return [2 * item for item in batch]

    return compute


def test_a_resumed_run_repeats_no_finished_call():
    calls = []
    with pytest.raises(KeyboardInterrupt):
        Cache().map("m", [1, 2, 3, 4, 5], doubling(calls, fail_at=1), NUMBER, 2)
    assert Cache().map("m", [1, 2, 3, 4, 5, 5], doubling(calls), NUMBER, 2) == [2, 4, 6, 8, 10, 10]
    assert calls == [[1, 2], [3, 4], [5]]


def test_another_model_a_cleared_cache_and_no_cache_all_compute_again():
    calls = []
    Cache().map("m", [1], doubling(calls), NUMBER, 2)
    Cache().map("other", [1], doubling(calls), NUMBER, 2)
    Cache(enabled=False).map("m", [1], doubling(calls), NUMBER, 2)
    Cache().clear()
    Cache().map("m", [1], doubling(calls), NUMBER, 2)
    assert len(calls) == 4


def test_keys_follow_content_and_shape():
    image = np.zeros((40, 90), np.uint8)
    changed = image.copy()
    changed[20, 45] = 1
    assert cache_key(image) == cache_key(image.copy())
    assert len({cache_key(image), cache_key(changed), cache_key(image.T)}) == 3


def test_the_size_cap_holds(monkeypatch):
    monkeypatch.setenv("PRISM_CACHE_LIMIT_MB", "1")
    cache = Cache()
    cache.map("m", range(300), lambda batch: [np.zeros(4096, np.float32) for _ in batch], VECTOR, 4)
    assert cache.size() < 1.2 * 2**20


def test_a_pickle_in_the_cache_is_not_loaded():
    cache = Cache()
    cache.value("key", lambda: 1, NUMBER)
    with diskcache.Cache(cache.directory) as store:
        store[next(iter(store))] = {"an": "object"}
    assert cache.value("key", lambda: 2, NUMBER) == 2


def test_a_damaged_cache_is_named_with_the_way_out():
    cache = Cache()
    cache.directory.mkdir()
    (cache.directory / "cache.db").write_bytes(b"not a database" * 100)
    with pytest.raises(OutputError, match="--no-cache"):
        cache.value("key", lambda: 1, NUMBER)
