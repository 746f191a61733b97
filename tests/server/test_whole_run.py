"""`prism summarize` with its captioner and writer behind a server."""

import json
import os
import subprocess
import sys

import pytest

from prism_video import summarize as plain
from tests.server.real import REAL_SERVERS, SERVED_MODEL, real_url
from tests.server.scripted import CHAT, error

pytestmark = pytest.mark.models
KEY = "made-up-key-0123456789"


def summarize(video, folder, url, *options):
    command = [sys.executable, "-m", "prism_video", "summarize", video, "-o", folder / "out", *options]
    variables = os.environ | {"PRISM_API_KEY": KEY, "PRISM_CACHE_DIR": str(folder / "cache")}
    return subprocess.run(
        [*command, "--model", SERVED_MODEL, "--base-url", url], env=variables, capture_output=True, text=True
    )


@pytest.mark.parametrize("method", ["grounded", "paper"])
@pytest.mark.parametrize("kind", REAL_SERVERS)
def test_a_guide_is_made_through_a_real_server(kind, method, demo_video, tmp_path):
    few_frames = ("--fps", "0.2", "--window-size", "9") if method == "paper" else ()
    run = summarize(demo_video, tmp_path, real_url(kind), "--method", method, *few_frames)
    assert run.returncode == 0, run.stderr
    guide = json.loads((tmp_path / "out" / "demo" / "summary.json").read_text("utf-8"))
    assert guide["steps"]
    assert guide["summary"]
    assert guide["stats"]["tokens"]["completion"] > 0
    assert guide["stats"]["vlm_images"] > 0 or method == "grounded"
    if method == "grounded":  # this model is too weak to write, and must do no harm
        assert [step["text"] for step in guide["steps"]] == [step.text for step in plain(demo_video).steps]
        assert "may be too weak" in guide["warnings"][0]
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_failing_server_gives_its_status_and_no_guide(server, demo_video, tmp_path):
    server.routes[CHAT] = error(503, "out of memory")
    run = summarize(demo_video, tmp_path, server.url, "--method", "paper", "--ablate", "video-only")
    assert run.returncode == 1
    assert "503" in run.stderr
    assert "Traceback" not in run.stderr
    assert not list(tmp_path.rglob("summary.json"))
