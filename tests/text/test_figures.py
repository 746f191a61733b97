"""Spoken numbers in figures."""

import pytest

from prism_video.text.figures import in_figures


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("Pour five hundred milliliters.", "Pour 500 milliliters."),
        ("Wait twenty-five to thirty minutes.", "Wait 25 to 30 minutes."),
        ("Set one point five volts.", "Set 1.5 volts."),
    ],
)
def test_a_large_number_is_written_in_figures(said, written):
    assert in_figures(said) == written


@pytest.mark.parametrize(
    "said",
    [
        "Bake at three fifty.",
        "Fit two ten millimeter bolts.",
        "Take a twenty second break.",
        "Heat to a hundred and eighty degrees.",
        "Pull the first one, one by one.",
        "Give point five mg.",
    ],
)
def test_a_number_that_figures_would_spoil_stays_in_words(said):
    assert in_figures(said) == said
