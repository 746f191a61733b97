"""Guides that earlier releases stored open whole."""

import json
from pathlib import Path

import pytest

from prism_video.guide import FORMAT_VERSION
from prism_video.render.html import render_html
from prism_video.store import load_guide


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_guide_opens_whole(version):
    folder = Path(__file__).parent / "formats" / str(version)
    guide = load_guide(folder)
    stored = json.loads((folder / "summary.json").read_bytes())
    assert guide.model_dump(mode="json", exclude_unset=True) == stored
    assert "Do not add fertilizer" in render_html(guide)
