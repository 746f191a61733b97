"""Several pictures to a step, and their marks."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from prism_video.export.skim import skim_spans
from prism_video.guide import Mark
from prism_video.render.marks import COLOUR, with_marks
from prism_video.store import load_guide
from tests.web.fakes import store_guide

CROP = {"kind": "crop", "x1": 0, "y1": 0, "x2": 0.5, "y2": 1}
BLUR = {"kind": "blur", "x1": 0.5, "y1": 1, "x2": 0, "y2": 0}


@pytest.fixture
def set_pictures(client, guide_id):
    def send(*pictures):
        address = f"/api/guides/{guide_id}"
        operation = {"op": "pictures", "step": 1, "pictures": pictures}
        return client.post(
            f"{address}/edits",
            json={"revision": client.get(address).json()["revision"], "operation": operation},
        )

    return send


def test_every_output_shows_all_the_pictures_with_their_marks(set_pictures, client, guide_id, library, clip):
    set_pictures({"time": 8, "marks": [CROP, BLUR]}, {"time": 7}, {"time": 6}).raise_for_status()
    guide = load_guide(library / "tyre")
    step = guide.steps[1]
    assert ([picture.time for picture in step.pictures], step.keyframe.time) == ([8, 7, 6], 8)
    assert store_guide(library / "tyre", clip, needs=guide.needs).steps[1] == step

    for page in ((library / "tyre" / name).read_text() for name in ("index.html", "summary.md")):
        assert all(picture.shown_path in page for picture in step.pictures)
        assert step.keyframe.path not in page
    shown = client.get(f"/guides/{guide_id}/{step.keyframe.shown_path}").content
    assert (Image.open(io.BytesIO(shown)).size, Image.open(library / "tyre" / step.keyframe.path).size) == (
        (48, 54),
        (96, 54),
    )

    page = client.get(f"/api/guides/{guide_id}/export.html").text
    sizes = [
        Image.open(io.BytesIO(base64.b64decode(data))).size for data in re.findall(r'base64,([^"]+)', page)
    ]
    assert sizes == [(64, 36), (48, 54), (64, 36), (96, 54), (64, 36)]
    assert all(client.get(f"/api/guides/{guide_id}/export.{suffix}").is_success for suffix in ("pdf", "docx"))
    assert not [span for span in skim_spans(guide) if span[0] < step.end and span[1] > step.start]


@pytest.mark.parametrize(
    "picture",
    [{"time": 15}, {"time": 6, "marks": [CROP | {"x2": 0}]}, {"time": 6, "marks": [CROP | {"y2": 2}]}],
)
def test_an_impossible_picture_is_refused(set_pictures, picture):
    assert set_pictures(picture).status_code in (400, 422)


def test_marks_are_drawn_where_they_say():
    stripes = np.zeros((200, 400, 3), np.uint8)
    stripes[:, ::2] = 255
    marks = [
        BLUR,
        {"kind": "box", "x1": 0.6, "y1": 0.1, "x2": 0.9, "y2": 0.4},
        {"kind": "arrow", "x1": 1, "y1": 0.8, "x2": 0.6, "y2": 0.8},
    ]
    drawn = np.array(with_marks(Image.fromarray(stripes), [Mark(**mark) for mark in marks]))
    assert np.ptp(drawn[:, :200]) < 10
    assert tuple(drawn[20, 300]) == tuple(drawn[160, 300]) == COLOUR
    assert np.array_equal(drawn[30:70, 250:350], stripes[30:70, 250:350])
