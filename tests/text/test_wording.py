import pytest

from prism_video.speech.punctuation import borrow_punctuation
from prism_video.text.cautions import find_cautions, warns
from prism_video.text.narrative import narrate
from prism_video.text.sentences import timed_words
from prism_video.text.titles import announced_title, short_title
from prism_video.types import Cue


@pytest.mark.parametrize(
    "sentence",
    [
        "Do not touch the wire.",
        "Do not have the power on.",
        "Make sure they don't touch.",
        "Nobody should stand behind it.",
        "If you force it, you'll crack the case.",
        "No dejes que hierva.",
        "不要加水。",
    ],
)
def test_warnings_are_found(sentence):
    assert warns(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Don't worry about the mess.",
        "Use a cup if you don't have a jug.",
        "You don't need a drill.",
        "Stir it.",
    ],
)
def test_reassurance_is_no_warning(sentence):
    assert not warns(sentence)


def test_a_warning_that_points_back_carries_what_it_forbids():
    assert find_cautions("Open it. Some use a knife. Never do that.") == ("Some use a knife. Never do that.",)


@pytest.mark.parametrize(
    ("clause", "title"),
    [
        ("tighten the nut until it stops", "Tighten the nut"),
        ("sand them down until they are all perfectly smooth", "Sand them down"),
        ("do not open the lid while it runs", "Do not open the lid"),
        (
            "push the long plunger down the barrel for five to six seconds",
            "Push the long plunger down the barrel",
        ),
        (
            "add sand, gravel, cement, lime, pigment, fibre and water",
            "Add sand, gravel, cement, lime, pigment, fibre…",
        ),
    ],
)
def test_titles_end_at_a_natural_break(clause, title):
    assert short_title(clause) == title


def test_the_presenter_names_the_guide():
    assert (
        announced_title(["Hi.", "Today I'll show you how to bleed a radiator."]) == "How to bleed a radiator"
    )
    assert announced_title(["Nice weather."]) is None


def test_the_narrative_links_whole_steps():
    told = narrate(["Open the valve.", "If it hisses, wait 2 minutes.", "Close it."])
    assert told == "First, open the valve. If it hisses, wait 2 minutes. Finally, close it."


def test_captions_borrow_punctuation_but_keep_their_own_words():
    captions = [Cue(0, 9, "do not shake it if it foams add 15 drops stir")]
    heard = timed_words([Cue(0, 9, "Do not shake it. If it foams, add 50 drips. Stir.")])
    said = " ".join(cue.text for cue in borrow_punctuation(captions, heard))
    assert said == "Do not shake it. If it foams, add 15 drops. Stir."
    assert borrow_punctuation(captions, timed_words([Cue(0, 9, "La la la.")])) == tuple(captions)
