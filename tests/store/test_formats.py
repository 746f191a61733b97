"""Guides that earlier releases stored open whole."""

import json
import shutil
from pathlib import Path

import pytest

from prism_video.export import export
from prism_video.guide import FORMAT_VERSION, Kind
from prism_video.render.html import render_html
from prism_video.store import load_guide, save_guide
from prism_video.store.reading import load_baseline

FORMATS = Path(__file__).parent / "formats"


def holds(opened, stored):
    """Whether all that was stored is there, at any depth."""
    if isinstance(stored, dict):
        return all(holds(opened[name], value) for name, value in stored.items() if name != "version")
    if isinstance(stored, list):
        return len(opened) == len(stored) and all(map(holds, opened, stored))
    return opened == stored


@pytest.mark.parametrize("name", [*map(str, range(1, FORMAT_VERSION + 1)), "1-edited"])
def test_a_stored_guide_opens_whole(name):
    guide = load_guide(FORMATS / name)
    assert holds(guide.model_dump(mode="json"), json.loads((FORMATS / name / "summary.json").read_bytes()))
    assert "Do not add fertilizer" in render_html(guide)


def test_a_format_1_step_gets_its_sentences_and_pictures():
    step = next(step for step in load_guide(FORMATS / "1").steps if step.cautions)
    warning = step.sentences[-1]
    assert (warning.kind, step.sentences[0].kind) == (Kind.WARNING, Kind.ACTION)
    assert ["fertilizer" in quote.text for quote in warning.evidence] == [True]
    assert step.pictures == (step.keyframe,)


@pytest.fixture
def edited(tmp_path):
    """Its user took the gravel out of step 1, deleted step 2, added a step and renamed the guide."""
    return shutil.copytree(FORMATS / "1-edited", tmp_path / "demo")


@pytest.mark.parametrize("suffix", ["html", "md", "vtt", "txt"])
def test_a_format_1_guide_is_exported_with_its_edits_and_without_what_they_took_out(edited, tmp_path, suffix):
    export(edited, target := tmp_path / f"out.{suffix}")
    text = target.read_text()
    assert "Label the pot" in text and "pebbles" in text
    assert "gravel" not in text.replace("Add gravel", "") and "old pot" not in text  # but for their checklist


def test_a_format_1_guide_is_rerun_whole(edited):
    before, fresh = load_guide(edited), load_baseline(edited)
    last = fresh.steps[-1].changed(title="Stand it by a window")
    for _ in range(2):
        guide = save_guide(edited, fresh.changed(steps=(*fresh.steps[:-1], last)), {})
        assert [(step.interval, step.text) for step in guide.steps] == [
            (one.interval, one.text) for one in before.steps
        ]
        assert (guide.title, guide.needs) == (before.title, before.needs)
        assert [step.edited for step in guide.steps] == [step.edited for step in before.steps]
        assert "Stand it by a window" in [step.title for step in guide.steps]
        assert "gravel" not in guide.summary and guide == load_guide(edited)
    assert sorted(path.name for path in edited.glob("*.*")) == [
        ".prism",
        "index.html",
        "summary.json",
        "summary.md",
    ]
