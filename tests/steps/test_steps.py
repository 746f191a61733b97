"""Screen text, captions, match scores, anchoring and alignment."""

import numpy as np
import pytest

from prism_video.guide import Label
from prism_video.screen.meaning import overlay_remarks
from prism_video.screen.tracking import find_overlays
from prism_video.steps.align import align
from prism_video.types import TextBox
from prism_video.vision.anchor import anchor_frames
from prism_video.vision.captions import action_phrase, agreed_phrase
from prism_video.vision.match import match_scores
from tests.fakes.colours import unit
from tests.fakes.tagger import ToyTagger


def line(text, top=0.4, left=0.3, score=0.99, height=0.08):
    return TextBox(text, score, left, top, left + 0.3, top + height)


def kept(*frames, software=False):
    overlays = find_overlays(dict(enumerate(frames, start=10)), 1.0, software)
    return [
        remark.wording.rstrip(".")
        for remark in overlay_remarks(overlays, 100, ToyTagger())
        if not remark.left_out
    ]


def test_stacked_lines_are_one_overlay():
    shown = [line("20 minutes", top=0.49), line("Dry at 60 C")]
    assert kept(shown, shown) == ["Dry at 60 C 20 minutes"]


def test_a_letter_o_read_as_zero_does_not_multiply_an_amount():
    assert kept([line("60z wax", score=0.95)], [line("6oz wax", score=0.9)]) == ["On screen: “6 oz wax”"]


def test_overlays_that_differ_in_a_number_or_a_negation_stay_apart():
    assert kept([line("Add 2 cups")], [line("Add 3 cups")]) == ["Add 2 cups", "Add 3 cups"]
    assert len(kept([line("Open the pressure valve now")], [line("Never open the pressure valve now")])) == 2


def test_moving_packaging_plugs_and_the_text_of_an_application_are_not_steps():
    assert kept([line("3 Star Glue", left=0.1)], [line("3 Star Glue", left=0.3)]) == []
    assert kept([line("Follow us @walls")], [line("Follow us @walls")]) == []
    menu = [line("Clear the history", top=0.1 * row, height=0.02) for row in range(5)]
    assert kept(menu, menu, software=True) == []


@pytest.mark.parametrize(
    ("caption", "phrase"),
    [
        ("A person is sanding a plank on a wooden table.", "sanding a plank"),
        ("Someone is using a brush to scrub the tile.", "scrubbing the tile"),
        ("A person is preparing something.", ""),
        ("A person is pouring 2 cups of water.", ""),
        ("A red car.", ""),
    ],
)
def test_a_caption_is_cut_to_its_action(caption, phrase):
    assert action_phrase(caption) == phrase


def test_only_what_two_captions_share_is_kept():
    assert agreed_phrase("pouring hot oil into a cup", "pouring oil into a jar") == "pouring oil"
    assert agreed_phrase("pouring oil", "stirring oil") == ""
    assert agreed_phrase("cutting a rope", "cutting a wire") == ""


def test_scores_do_not_depend_on_an_encoders_scale():
    frames, labels, background = np.split(unit(np.random.default_rng(0).normal(size=(30, 16))), [5, 10])

    def squeezed(rows):  # every cosine becomes 0.9 + 0.1 × itself
        return np.hstack([rows * 0.1**0.5, np.full((len(rows), 1), 0.9**0.5)])

    scores = match_scores(frames, labels, background)
    assert match_scores(*map(squeezed, (frames, labels, background))) == pytest.approx(scores, abs=1e-3)


def test_a_lone_label_passes_only_on_its_own_frame_and_never_by_repeating_the_domain():
    frames, background = np.split(unit(np.random.default_rng(0).normal(size=(24, 64))), [4])
    assert (match_scores(frames, frames[:1], background)[:, 0] >= 0.9).tolist() == [True, False, False, False]
    assert match_scores(frames, frames[:1], np.vstack([background, frames[:1]])).max() == pytest.approx(
        0.5, abs=0.01
    )


def test_a_frame_takes_its_best_label_and_secondary_matches_are_kept():
    labels = [Label(text=text, source="vision", start=0, end=0) for text in "abc"]
    scores = np.array([[0.98, 0.95, 0.1], [0.5, 0.2, 0.3]], np.float32)
    anchors, judged = anchor_frames([3, 4], np.arange(5.0), labels, scores, 0.9)
    assert anchors == {3: ("a", pytest.approx(0.98))}
    assert [(label.kept, label.frames) for label in judged] == [(True, (3.0,)), (True, (3.0,)), (False, ())]


def test_alignment_follows_the_picture_and_leaves_a_gap_for_nothing():
    def fit(index, times):
        return np.where(times < 20 if index == 0 else times > 57, 1.0, -1.0)

    assert align([(2, 4), (60, 62)], [70], 100, 1.0, fit) == [(2, 20), (pytest.approx(57.6, abs=1.5), 70)]
