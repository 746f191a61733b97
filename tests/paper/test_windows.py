import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.paper.windows import BATCH_WINDOWS, GRID_SIDE, describe_windows, grid, make_windows
from prism_video.prompts import Prompts
from tests.fakes.generator import FakeGenerator


def shade(value, height=90, width=160):
    return np.full((height, width, 3), value, np.uint8)


@pytest.mark.parametrize(
    ("labels", "winner"),
    [
        ("aaaa", "a"),
        ("baaa", "a"),
        ("abab", "a; b"),
        ("bcaa", "a"),
        ("dcba", "d; c; b; a"),
        (["", "", "", "a"], "a"),
        ([""] * 4, ""),
    ],
)
def test_plurality_wins_and_ties_join(labels, winner):
    assert [window.label for window in make_windows([2, 3, 5, 7], list(labels), 4)] == [winner]


@given(st.integers(0, 40), st.integers(1, 9))
def test_every_frame_is_in_one_window_even_a_short_last_one(count, size):
    windows = make_windows(range(count), ["a"] * count, size)
    assert [frame for window in windows for frame in window.frames] == list(range(count))
    assert all(len(window.frames) == size for window in windows[:-1])


def test_four_frames_make_two_rows_in_reading_order():
    sheet = grid([shade(value) for value in (10, 20, 30, 40)])
    assert sheet.shape == (184, 324, 3)
    assert sheet[[0, 0, -1, -1], [0, -1, 0, -1], 0].tolist() == [10, 20, 30, 40]


@pytest.mark.parametrize("count", [1, 2, 3, 5, 9])
def test_a_grid_is_bounded_and_holds_every_frame_whatever_its_shape(count):
    sheet = grid([shade(10 + n, *((1280, 720) if n % 2 else (720, 1280))) for n in range(count)])
    assert max(sheet.shape) <= GRID_SIDE
    assert set(range(10, 10 + count)) <= set(np.unique(sheet))


def test_windows_are_described_in_bounded_batches():
    captioner = FakeGenerator(lambda request: f"It starts at {request.image[0, 0, 0]}.")
    windows, reports = make_windows(range(81), ["Planing"] * 81, 4), []
    texts = describe_windows(
        windows, shade, captioner, Prompts(None, "joinery"), lambda *report: reports.append(report)
    )
    assert texts == [f"It starts at {n}." for n in range(0, 81, 4)]
    assert [len(batch) for batch in captioner.batches] == [BATCH_WINDOWS, 21 - BATCH_WINDOWS]
    assert all(word in captioner.requests[0].prompt for word in ("Planing", "joinery"))
    assert reports[-1] == ("windows", 21, 21)


def test_a_silent_model_leaves_the_label_and_a_long_label_fits():
    windows = make_windows([0, 1, 2], ["Planing", "", "word " * 2000], 1)
    assert describe_windows(windows, shade, FakeGenerator("", 512), Prompts())[:2] == ["Planing.", ""]
