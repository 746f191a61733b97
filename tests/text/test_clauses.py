import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.text.clauses import split_clauses
from prism_video.text.facts import numbers
from prism_video.text.sentences import split_sentences, timed_words
from prism_video.types import Cue


def clauses(text):
    return split_clauses(timed_words([Cue(0, 10, text)]))


def commands(text):
    return [clause.wording for clause in clauses(text) if clause.command]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("So now we're going to loosen the clamp.", ["loosen the clamp"]),
        ("First pour three litres of oil into the tank.", ["pour three litres of oil into the tank"]),
        ("What you want to do next is open my settings.", ["open the settings"]),
        (
            "I sanded the edge, wiped it down and then I painted it.",
            ["sand the edge", "wipe it down", "paint it"],
        ),
        ("Start by removing the cover.", ["remove the cover"]),
        ("Deburr the edge.", ["deburr the edge"]),
        ("In a clean jar, mix the glue.", ["in a clean jar, mix the glue"]),
        ("Add salt, butter and oil.", ["add salt, butter and oil"]),
        ("You can add a washer.", ["you can add a washer"]),
        ("You don't want to force it.", ["do not force it"]),
        ("What you don't want to do is force it.", ["do not force it"]),
        ("Do not rub it and wrap the hand.", ["do not rub it and wrap the hand"]),
        ("Don't open the lid, okay?", ["don't open the lid"]),
        ("take the cap off now pull the tube out", ["take the cap off", "pull the tube out"]),
        ("Put a heat pack on the joint.", ["put a heat pack on the joint"]),
        ("Then you tick Do not ask again.", ["tick Do not ask again"]),
        ("First job, drain the tank.", ["drain the tank"]),
    ],
)
def test_instructions_are_worded_as_commands(said, expected):
    assert commands(said) == expected


@pytest.mark.parametrize(
    "said",
    [
        "A lot of people add water here.",
        "Some people say you should add water.",
        "I don't think you should open the valve.",
        "The last thing you want to do is pour water on it.",
        "A common mistake: tighten the cap first.",
        "They'll wash the paint away.",
        "It will overheat and crack the case.",
        "You'll strip the thread.",
        "You're going to damage the seal.",
        "Otherwise, we'll crack the tile.",
        "Last time I dropped the bolt in the engine.",
        "I'm not going to add the glue.",
        "Should we open the valve?",
        "Water is leaking.",
        "The wires don't touch the case.",
        "You should get a green light.",
        "Fill it while it's hot and the glass will crack.",
    ],
)
def test_hearsay_consequences_and_stories_never_become_orders(said):
    assert commands(said) == []


def test_a_condition_holds_on_to_what_it_governs():
    parts = clauses("If it leaks, close the valve and call the plumber.")
    assert [(part.wording, part.dependent) for part in parts] == [
        ("if it leaks, close the valve", False),
        ("call the plumber", True),
    ]


def test_sentences_survive_abbreviations_decimals_and_other_scripts():
    assert split_sentences("Add 2 tbsp. of oil. Wait 1.5 min.") == ["Add 2 tbsp. of oil.", "Wait 1.5 min."]
    assert split_sentences("先加水。不要加盐。") == ["先加水。", "不要加盐。"]


PIECES = "so|now|and|then|,|we're going to|you|I|do not|never|not|if|add|cut|the|it|oil|2|35|cups|is|that"


@given(st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=25))
def test_rewording_keeps_every_word_as_quote_and_every_number_and_negation(pieces):
    text = " ".join(pieces).replace(" ,", ",").strip(", ")
    parts = clauses(text)
    worded = " ; ".join(part.wording for part in parts).lower()
    assert " ".join(part.text for part in parts) == text
    assert numbers(worded) == numbers(text)
    assert worded.count("not") + worded.count("never") == text.count("not") + text.count("never")
