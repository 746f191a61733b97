import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared_data():
    """The measurement data beside the checkout; tests that need it skip without it."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("no measurement data beside the checkout")
    return folder


@pytest.fixture(scope="session")
def demo_video():
    return ROOT / "demo" / "demo.mp4"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep test results out of the user's cache. Model weights are still shared."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRISM_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def ordinary_priority():
    """Run as root, the AV1 encoder leaves its caller at real-time priority, where NumPy can hang."""
    yield
    if hasattr(os, "sched_setscheduler") and os.sched_getscheduler(0) == os.SCHED_FIFO:
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
