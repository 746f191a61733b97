import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw

from prism_video.errors import InputError
from prism_video.guide import Guide, Picture, Source, Step
from prism_video.models.registry import Models
from prism_video.search import Searcher
from prism_video.settings import Settings
from prism_video.store import save_guide, update_guide

TOPICS = [("tyre", "wheel", "reifen"), ("onion", "shallot"), ("red",), ("green",), ("blue",)]


class Encoder:
    """Words of one topic share a direction, and so does a picture with its colour's name."""

    def __init__(self):
        self.seen = []

    def embed_texts(self, texts):
        self.seen += texts
        rows = np.zeros((len(texts), 256), np.float32)
        for row, text in zip(rows, texts, strict=True):
            row[5:] = np.random.default_rng(list(text.encode())).normal(0, 0.02, 251)
            row[:5] = [any(word in text.lower() for word in topic) for topic in TOPICS]
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def embed_images(self, images):
        self.seen += images
        rows = np.full((len(images), 256), 0.002, np.float32)
        for row, image in zip(rows, images, strict=True):
            row[2 + image.mean(axis=(0, 1)).argmax()] = 1
        return rows


def fake_models():
    models = Models(Settings())
    models.text_encoder, models.multilingual_encoder, models.image_text_encoder = (
        Encoder(),
        Encoder(),
        Encoder(),
    )
    return models


def add_guide(directory, title, texts, pictures=(), **fields):
    files, steps = {}, []
    for number, picture in enumerate(pictures):
        (Image.new("RGB", (32, 32), picture) if isinstance(picture, str) else picture).save(
            data := BytesIO(), "JPEG"
        )
        files[f"frames/{number}.jpg"] = data.getvalue()
    for number, text in enumerate(texts):
        keyframe = Picture(time=10 * number, path=f"frames/{number}.jpg") if number < len(files) else None
        steps.append(
            Step(
                start=10 * number, end=10 * number + 9, title=text, text=text, confidence=1, keyframe=keyframe
            )
        )
    source = Source(name="a.mp4", duration=99)
    save_guide(directory, Guide(source=source, title=title, summary="", steps=steps, **fields), files)


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("PRISM_CACHE_DIR", str(tmp_path / "cache"))
    root = tmp_path / "guides"
    add_guide(
        root / "car", "Roadside repair", ["Lift the wheel.", "Fit the M8 bolts.", "Pump the tyre."], ["red"]
    )
    add_guide(root / "food" / "soup", "Soup", ["Sauté the shallot.", "Bake at 350 F."], ["green", "blue"])
    add_guide(root / "chinese", "急救", ["不要使用冰块。", "Reifen prüfen."], language="zh")
    add_guide(root / "empty", "Nothing", [])
    return root


def found(query, root, searcher=None, **options):
    return [hit.step.text for hit in (searcher or Searcher(fake_models())).search(query, root, **options)]


def test_the_same_word_ranks_above_the_same_meaning(library):
    first, *others = Searcher(fake_models()).search("tyre", library)
    assert (first.directory, first.guide_title, first.step_index) == (library / "car", "Roadside repair", 2)
    assert {hit.step.text for hit in others} == {"Lift the wheel.", "Reifen prüfen."}
    assert all(0 < hit.score < first.score <= 1 for hit in others)
    assert found("tyre", library, limit=1) == ["Pump the tyre."]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("blue", ["Bake at 350 F."]),
        ("m8 bolt", ["Fit the M8 bolts."]),
        ("SAUTE", ["Sauté the shallot."]),
        ("350", ["Bake at 350 F."]),
        ("冰块", ["不要使用冰块。"]),
        ("baking soup", ["Bake at 350 F."]),
        *((nothing, []) for nothing in ["35", "m6 bolt", "块冰", "xqzvt", "the", "", " .* ", "\udc80"]),
    ],
)
def test_pictures_and_exact_words(library, query, expected):
    assert found(query, library) == expected


def test_changes_on_disk_are_found_at_once(library):
    searcher = Searcher(fake_models())
    assert found("gasket", library, searcher) == []

    def reword(guide):
        return guide.model_copy(
            update={"steps": (guide.steps[0].model_copy(update={"text": "Seat the gasket."}),)}
        )

    update_guide(library / "car", reword)
    add_guide(library / "new", "Pump", ["Oil the gasket."])
    assert found("gasket", library, searcher) == ["Seat the gasket.", "Oil the gasket."]
    shutil.rmtree(library / "car")
    assert found("gasket", library, searcher) == ["Oil the gasket."]


def test_broken_guides_and_pictures_are_passed_over(library, caplog):
    (library / "car" / "summary.json").write_text("{")
    (library / "food/soup/frames/0.jpg").write_text("no picture")
    assert found("blue", library) == ["Bake at 350 F."]
    assert "not valid JSON" in caplog.text


def test_a_new_process_embeds_nothing_again(library):
    Searcher(fake_models()).refresh(library)
    models = fake_models()
    Searcher(models).refresh(library)
    assert (
        models.text_encoder.seen == models.multilingual_encoder.seen == models.image_text_encoder.seen == []
    )


def test_threads_share_one_index(library):
    models = fake_models()
    searcher = Searcher(models)
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda _: found("onion", library, searcher), range(16)))
    assert results == [["Sauté the shallot."]] * 16
    assert models.text_encoder.seen.count("Lift the wheel.") == 1


def test_bad_requests_are_named(library):
    with pytest.raises(InputError, match="is not a folder"):
        found("tyre", library / "absent")
    with pytest.raises(InputError, match="up to 500"):
        found("a" * 501, library)


@pytest.mark.models
def test_real_models_find_by_meaning_and_by_picture(tmp_path):
    circle, square = Image.new("RGB", (224, 224), "white"), Image.new("RGB", (224, 224), "white")
    ImageDraw.Draw(circle).ellipse((40, 40, 184, 184), "red")
    ImageDraw.Draw(square).rectangle((40, 40, 184, 184), "blue")
    add_guide(tmp_path / "a", "Chores", ["Inflate the tyre.", "Dice an onion finely."], [circle, square])
    searcher = Searcher(Models(Settings()))
    assert found("chopping vegetables", tmp_path, searcher) == ["Dice an onion finely."]
    assert found("a red circle", tmp_path, searcher) == ["Inflate the tyre."]
    assert found("xqzvt", tmp_path, searcher) == []

    command = [sys.executable, "-m", "prism_video", "search", "chopping vegetables", tmp_path]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert text == f"Chores, step 2 at 0:10 ({tmp_path / 'a'})\n    Dice an onion finely.\n"
    hit = json.loads(subprocess.run([*command, "--json"], capture_output=True, check=True).stdout)
    assert (hit["guide_title"], hit["step"]["start"]) == ("Chores", 10)
