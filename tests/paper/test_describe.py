import json

import numpy as np
import pytest

from prism_video.guide import Label
from prism_video.paper.describe import describe_frames, generate_labels, validate_labels
from prism_video.prompts import Prompts
from prism_video.types import Reply
from tests.fakes.generator import FakeGenerator, echo, fenced

PROMPTS = Prompts(None, "building a shelf")
DESCRIPTION = "In this image, a person is sanding a pine board, holding it down with one hand. It is sunny."
LABELS = [
    Label(start=n, end=n, text=text, source="vision")
    for n, text in enumerate(["Sawing a board", "A blank wall", "Sanding a board"])
]


def judge(request):
    keep = "blank" not in fenced(request)[-1]
    return f"```json\n{json.dumps({'reason': 'It shows no action.', 'keep': keep})}\n```"


def test_frames_are_described_in_one_batch_without_echoes():
    captioner = FakeGenerator(lambda request: f"{request.prompt} Shade {request.image[0, 0, 0]}. Shade 1.")
    images = [np.full((4, 4, 3), shade, np.uint8) for shade in (1, 2)]
    assert describe_frames(images, captioner, PROMPTS) == ["Shade 1.", "Shade 2. Shade 1."]
    assert len(captioner.batches) == 1
    assert "building a shelf" in captioner.requests[0].prompt


@pytest.mark.parametrize("form", ['"{}."', 'The action is "{}."', 'Label: "{}".', "**{}**"])
def test_a_good_label_is_taken_and_asked_for_once(form):
    writer = FakeGenerator(form.format("sanding a pine board"))
    assert generate_labels([DESCRIPTION, "", DESCRIPTION], writer, PROMPTS) == [
        "Sanding a pine board",
        "",
        "Sanding a pine board",
    ]
    assert len(writer.requests) == 1


@pytest.mark.parametrize(
    "answer", [echo, "", "No", "Frying some onions", "Sanding 3 boards", Reply("Sanding a", complete=False)]
)
def test_a_bad_label_gives_way_to_the_first_clause(answer):
    assert generate_labels([DESCRIPTION], FakeGenerator(answer), PROMPTS) == [
        "A person is sanding a pine board"
    ]


def test_a_description_too_long_to_send_still_gets_a_label():
    assert generate_labels(["Gluing a joint. " * 999], FakeGenerator("x", 512), PROMPTS) == ["Gluing a joint"]


def test_validation_sees_the_domain_and_the_other_labels_and_records_why():
    writer = FakeGenerator(judge)
    result = validate_labels([*LABELS, LABELS[1].dropped("earlier")], writer, PROMPTS)
    assert [label.reason for label in result] == [
        "",
        "rejected by the validator: It shows no action",
        "",
        "earlier",
    ]
    assert [label.kept for label in result] == [True, False, True, False]
    assert fenced(writer.batches[-1][1]) == ["Sawing a board; Sanding a board", "A blank wall"]
    assert "building a shelf" in writer.batches[-1][1].prompt


@pytest.mark.parametrize("answer", ["No", "Yes", "", echo, '{"keep": "perhaps"}'])
def test_a_validator_that_fails_the_controls_is_asked_no_more(answer):
    writer = FakeGenerator(answer)
    assert validate_labels(LABELS, writer, PROMPTS) == LABELS
    assert len(writer.requests) == 2


@pytest.mark.parametrize("later", ["Hmm.", "No."])
def test_unusable_or_blanket_verdicts_drop_nothing(later):
    writer = FakeGenerator(lambda request: judge(request) if "bicycle" in request.prompt else later)
    assert validate_labels(LABELS, writer, PROMPTS) == LABELS


def test_many_long_labels_fit_a_small_context():
    labels = [LABELS[0].model_copy(update={"text": f"Sawing board {n} " * 20}) for n in range(30)] + LABELS
    result = validate_labels(labels, FakeGenerator(judge, 512), PROMPTS)
    assert [label.text for label in result if not label.kept] == ["A blank wall"]
