from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.paper.importance import frame_importance
from prism_video.paper.windows import Window
from prism_video.settings import Settings
from prism_video.types import Frame
from prism_video.vision.scan import BATCH_SIZE, Scan, scan_frames
from prism_video.vision.segment import find_segments, pelt
from prism_video.vision.select import Selection, select_frames


def unit(rows):
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)


class Thumbnails:
    """Embeds a picture as its thumbnail."""

    def __init__(self):
        self.batches = []

    def embed_images(self, images):
        self.batches.append(len(images))
        return unit(
            np.array([cv2.resize(i, (16, 9), interpolation=cv2.INTER_AREA).ravel() + 1.0 for i in images])
        )


def scene(seed):
    blocks = np.random.default_rng(seed).integers(0, 256, (9, 16, 3), np.uint8)
    return cv2.resize(blocks, (320, 180), interpolation=cv2.INTER_NEAREST)


def scanned(images, encoder=None, fps=1):
    return scan_frames((Frame(i / fps, image) for i, image in enumerate(images)), encoder or Thumbnails())


def scan_of(rows, motion=0.1):
    count = len(rows)
    ones = np.ones(count, np.float32)
    return Scan(np.arange(count, dtype=float), unit(rows), ones, np.zeros(count, bool), motion * ones)


def shots(lengths, noise=0.1, drift=0.0, seed=0):
    random = np.random.default_rng(seed)
    rows = np.repeat(random.normal(size=(len(lengths), 32)), lengths, axis=0)
    rows += noise * random.normal(size=rows.shape) + drift * random.normal(size=rows.shape).cumsum(axis=0)
    return scan_of(rows)


def wandering():
    return scan_of(np.random.default_rng(3).normal(size=(300, 32)).cumsum(axis=0) + 100)


def starts(scan, penalty=1.0):
    return [segment.start for segment in find_segments(scan, penalty)]


def select(scan, **settings):
    return select_frames(scan, find_segments(scan, 1.0), Settings(**settings))


def test_an_unchanged_frame_is_not_embedded_but_one_typed_letter_is():
    page = np.full((540, 960, 3), 255, np.uint8)
    typed = cv2.putText(page.copy(), "x", (400, 300), cv2.FONT_HERSHEY_SIMPLEX, 0.4, (0, 0, 0))
    encoder = Thumbnails()
    scan = scanned([page, page, page - 1, typed, typed], encoder)
    assert encoder.batches == [2]
    assert (scan.motion > 0).tolist() == [False, False, False, True, False]
    assert len(scan.embeddings) == 5


def test_a_slow_fade_is_embedded_again():
    encoder = Thumbnails()
    scanned([scene(0) // 2 + level for level in range(10)], encoder)
    assert encoder.batches == [4]


def test_frames_are_embedded_as_they_stream():
    encoder = Thumbnails()
    scanned(map(scene, range(2 * BATCH_SIZE + 3)), encoder)
    assert encoder.batches == [BATCH_SIZE, BATCH_SIZE, 3]


def test_flat_pictures_are_blank_and_a_title_card_is_not():
    flat = [np.full((180, 320, 3), colour, np.uint8) for colour in (0, 255, (20, 60, 200))]
    card = cv2.putText(flat[0].copy(), "Mix", (140, 90), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255))
    assert scanned([*flat, card, scene(0)]).blank.tolist() == [True, True, True, False, False]


def test_a_change_of_size_and_a_single_pixel_are_scanned():
    assert scanned([scene(0), scene(0)[:90], scene(0)[:1, :1]]).motion.tolist() == [0, 1, 1]


@pytest.mark.parametrize("seed", range(5))
def test_pelt_agrees_with_ruptures(seed):
    ruptures = pytest.importorskip("ruptures")
    signal = np.random.default_rng(seed).normal(size=(80, 3)).cumsum(axis=0)
    expected = ruptures.Pelt(model="l2", min_size=1, jump=1).fit(signal).predict(pen=20)
    assert pelt(signal, 20) == expected[:-1]


def test_a_change_is_found_after_hours_of_nothing():
    assert starts(shots([10_007, 30], noise=0.01)) == [0, 10_007]


def test_cuts_are_found_to_the_sample_whatever_the_penalty():
    for penalty in (1, 1000):
        assert starts(shots([7, 4, 13, 3, 9]), penalty) == [0, 7, 11, 24, 27]


def test_cuts_between_moving_pictures_are_found():
    lengths = [3, 1, 4, 2, 5, 3]
    images = [np.roll(scene(shot), 3 * step, axis=1) for shot, n in enumerate(lengths) for step in range(n)]
    assert starts(scanned(images, fps=2)) == [0, 3, 4, 8, 10, 15]


def test_a_segment_starts_where_its_movement_does():
    places = [20] * 20 + list(range(20, 170, 30)) + [170] * 20  # still until sample 20
    images = [cv2.rectangle(scene(0) // 8, (x, 60), (x + 100, 120), (255, 255, 255), -1) for x in places]
    assert starts(scanned(images, fps=2), penalty=20) == [0, 20]


@pytest.mark.parametrize("count", [1, 2, 3, 50])
def test_a_static_video_is_one_segment_and_one_frame(count):
    scan = scanned([scene(0)] * count)
    assert find_segments(scan, 1.0) == [range(count)]
    assert select(scan) == Selection((count // 2,), (count // 2,))


def test_camera_noise_alone_is_not_change():
    scan = shots([600])
    assert starts(scan) == [0]
    assert len(select(scan).candidates) < 0.2 * len(scan)


def test_no_frames_give_nothing():
    scan = scanned([])
    assert select(scan) == Selection((), ())
    assert len(frame_importance(scan, select(scan), {}, [])) == 0


def test_a_larger_penalty_gives_fewer_segments():
    assert len(starts(wandering(), 0.5)) > len(starts(wandering())) > len(starts(wandering(), 4))


def test_the_sample_rate_does_not_set_the_number_of_segments():
    slow = wandering()
    fast = replace(slow, times=slow.times / 2)
    halved = Scan(*(getattr(fast, name)[::2] for name in Scan.__dataclass_fields__))
    assert len(starts(fast)) == pytest.approx(len(starts(halved)), rel=0.2)


def test_the_frame_kept_is_sharp_inside_its_segment_and_not_blank():
    soft = [cv2.GaussianBlur(scene(seed), (3, 3), 0) for seed in (0, 1)]
    images = [soft[0]] * 8 + [0 * scene(0)] * 3 + [soft[1]] * 8
    scan = scanned(images)
    scan.sharpness[[2, 7, 16]] *= 2
    assert select(scan).candidates == (2, 16)


@pytest.mark.parametrize("sampling", ["adaptive", "even", "random"])
def test_a_blank_video_has_no_candidates(sampling):
    assert select(scanned([0 * scene(0)] * 5), sampling=sampling) == Selection((), ())


def test_each_parameter_changes_the_selection():
    usual = select(wandering())
    assert 0.1 < len(usual.candidates) / 300 < 0.25
    assert len(select(wandering(), change_threshold=0.01).candidates) > len(usual.candidates)
    assert len(select(wandering(), spread_threshold=0.01).representatives) > len(usual.representatives)
    assert len(select(wandering(), group_size=5).representatives) > len(usual.representatives)


def test_a_varied_group_keeps_two_frames_and_a_uniform_one_keeps_one():
    scan = shots([5] * 10)
    assert len(select(scan).representatives) == 2
    assert len(select(scan, spread_threshold=2).representatives) == 1


def test_thresholds_mean_the_same_for_an_encoder_with_closer_embeddings():
    scan = shots([20, 9, 31, 12], drift=0.3)
    closer = replace(scan, embeddings=unit(np.hstack([scan.embeddings, np.full((len(scan), 1), 8)])))
    assert starts(closer) == starts(scan)
    assert select(closer) == select(scan)


def test_without_stage_1_every_sample_is_kept():
    assert select(shots([4, 4]), ablate="no-stage1") == Selection(tuple(range(8)), tuple(range(8)))


def test_baselines_keep_the_counts():
    scan = shots([4, 4, 4, 28])
    assert select(scan, sampling="even") == Selection((5, 15, 25, 35), (15, 35))
    chance = select(scan, sampling="random")
    assert (len(chance.candidates), len(chance.representatives)) == (4, 2)
    assert chance == select(scan, sampling="random") != select(scan)


@given(
    st.lists(st.integers(1, 12), min_size=1, max_size=12),
    st.sampled_from([0.1, 1, 2, 30]),
    st.sampled_from([0.0, 0.1, 0.6]),
    st.sampled_from(["adaptive", "even", "random"]),
)
def test_segments_tile_the_video_and_selections_nest(lengths, fps, motion, sampling):
    scan = shots(lengths, drift=0.4)
    scan = replace(scan, times=scan.times / fps, motion=np.full(len(scan), motion, np.float32))
    segments = find_segments(scan, 1.0)
    assert all(segments)
    assert [index for segment in segments for index in segment] == list(range(len(scan)))
    chosen = select(scan, sampling=sampling)
    assert all(a < b for frames in (chosen.candidates, chosen.representatives) for a, b in pairwise(frames))
    assert set() < set(chosen.representatives) <= set(chosen.candidates)
    scores = frame_importance(scan, chosen, dict.fromkeys(chosen.candidates, 1.0), [])
    assert scores.shape == (len(scan),)
    assert 0 <= scores.min() <= scores.max() <= 1


@pytest.mark.parametrize(
    ("labels", "weights"),
    [
        ("aaaa", [1, 1, 1, 1]),
        ("aaab", [0.75, 0.75, 0.75, 0.25]),
        ("aabb", [0.5] * 4),
        ("abac", [0.5, 0.25, 0.5, 0.25]),
        ("abcd", [0.25] * 4),
    ],
)
def test_a_frames_window_weight_is_its_labels_share(labels, weights):
    still = scan_of(np.ones((4, 2)))
    scores = frame_importance(still, Selection((0, 1, 2, 3), (0,)), {}, [Window((0, 1, 2, 3), tuple(labels))])
    assert (4 * scores).tolist() == weights


def test_a_frame_scores_nothing_at_the_stages_that_dropped_it():
    scan = scan_of(np.eye(4))
    scores = frame_importance(scan, Selection((2, 3), (2,)), {3: 0.9}, [Window((3,), ("stir",))])
    assert scores == pytest.approx([0, 0.25, 0.5, 0.975])
