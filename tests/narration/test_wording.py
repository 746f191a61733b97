"""What becomes of the reader's tags, also of wrong ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.evidence.check import check_plan
from prism_video.evidence.lines import Reason
from prism_video.guide import WEAK_CONFIDENCE
from prism_video.steps.compose import plan_remarks
from prism_video.text.facts import amounts, negation_count
from tests.fakes.tagger import remarks_of

SHELF = """
X Hi everyone.
G Today I'll show you {~hanging a shelf}.
N [So] you'll need <a drill> and <4 wall plugs>.
#A! [Okay, so I'm just] {~marking} my {holes} with <a pencil>,
A [and then] {*check the line}.
E The plug spreads as the screw goes in.
T [And] tape makes a good depth mark.
W [Now] you don't want to drill above a socket.
#A! [We're going to] {*push <the plugs> in}.
M Oops, I have just drilled into the wrong hole.
C They should sit flush.
R So that's marking and plugging.
"""


def bare(word):
    return word.lower().strip(".,?")


def kept(script, **options):
    return [remark.wording for remark in remarks_of(script, **options) if not remark.left_out]


def plan(script, **options):
    return plan_remarks(remarks_of(script, **options), [], 300)[1]


@pytest.mark.parametrize("restyle", [str, bare])
def test_speech_becomes_a_guide_with_or_without_punctuation(restyle):
    made = plan(SHELF, restyle=restyle)
    assert (made.title, [need.text for need in made.needs]) == (
        "How to hang a shelf",
        ["A drill", "4 wall plugs", "A pencil"],
    )
    assert [(step.title, [(one.kind, one.text) for one in step.sentences]) for step in made.steps] == [
        (
            "Mark the holes with a pencil",
            [
                ("action", "Mark the holes with a pencil."),
                ("action", "Check the line."),
                ("tip", "Tape makes a good depth mark."),
                ("warning", "You don't want to drill above a socket."),
            ],
        ),
        ("Push the plugs in", [("action", "Push the plugs in."), ("check", "They should sit flush.")]),
    ]


def test_each_level_of_detail_holds_the_one_below_and_all_hold_the_warning():
    brief, normal, full = (set(kept(SHELF, detail=detail)) for detail in ("brief", "normal", "full"))
    assert "You don't want to drill above a socket." in brief
    assert normal - brief == {"Tape makes a good depth mark.", "They should sit flush."}
    assert (full - normal, brief < normal < full) == ({"The plug spreads as the screw goes in."}, True)
    assert len(kept("A *Bake it.\nT 20 minutes is enough.", detail="brief")) == 2


def test_a_mistake_that_stays_in_the_guide_keeps_the_words_that_put_it_right():
    script = "A *Press this key.\nM Oops, wrong one.\nX It's the one beside it.\nX The red key.\n"
    assert kept(script)[-2:] == ["It's the one beside it.", "The red key."]
    assert len(kept(script + "X Lovely weather.\n" * 9)) == 6


def test_a_title_leaves_no_of_without_its_amount():
    (step,) = plan("A! For the first coat, {*add} a quarter of a tin {of primer} to the tray.").steps
    assert step.title == "Add a quarter of a tin of primer"


def test_what_is_left_out_says_why():
    reasons = [remark.left_out for remark in remarks_of(SHELF) if remark.left_out]
    assert reasons == [Reason.CHATTER, Reason.GOAL, Reason.DETAIL, Reason.MISTAKE, Reason.RECAP]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("A [Don't] *touch it.", ["Don't touch it."]),
        ("A *Wait [for 10 minutes].", ["Wait for 10 minutes."]),
        ("A [Don't forget to] *oil it.", ["Oil it."]),
        ("W [You'll] *cut your finger.", ["You'll cut your finger."]),
        ("A I'm ~adding salt.", ["Add salt."]),
        ("A Finish by ~adding salt.", ["Finish by adding salt."]),
        ("A You'll *cut your finger.", ["You'll cut your finger."]),
        ("A *Slice them until they look [like this].", ["Slice them until they look like this."]),
        ("A [Then I] ~ground the beans.", ["Grind the beans."]),
        ("A [Then] *ground the wire.", ["Ground the wire."]),
        ("W Don't *rub it\nA [and] *wrap it.", ["Don't rub it and wrap it."]),
        ("A If it leaks *close it\nA [and] *call us.", ["If it leaks close it and call us."]),
        ("A *Wait 10\nA minutes.", ["Wait 10 minutes."]),
        ("A Finger. *Tighten this bolt.", ["Finger tighten this bolt."]),
        ("A *Add, [um,] the salt.", ["Add the salt."]),
        ("A *Bake it [[for 40 minutes]].", ["Bake it for 40 minutes."]),
    ],
)
def test_wrong_tags_change_no_fact_and_make_no_order(script, expected):
    assert kept(script) == expected


def test_a_slip_is_replaced_by_its_correction_and_marked_for_review():
    (remark,) = remarks_of("A *Drill [[40, sorry,]] 50 mm deep.")
    assert (remark.wording, remark.quote.text) == ("Drill 50 mm deep.", "Drill 40, sorry, 50 mm deep.")
    assert remark.quote.score < WEAK_CONFIDENCE


def test_a_warning_brings_back_what_it_is_about():
    (step,) = plan("A *Open it.\nX Some use a knife.\n+W Never do that.").steps
    assert [(one.kind, one.text) for one in step.sentences[1:]] == [
        ("warning", "Some use a knife."),
        ("warning", "Never do that."),
    ]


@pytest.mark.parametrize(
    ("script", "title"),
    [
        ("A If it leaks, {*close the valve}.", "If it leaks, close the valve"),
        (
            "A {*Oil the bolts} one by one and very sparingly, all except the two at the top.",
            "Oil the bolts…",
        ),
        ("W Never {*open the lid} while it turns.", "Never open the lid while it turns"),
        ("A {*Fit it into the} socket at the back.", "Fit it into the socket"),
    ],
)
def test_a_title_is_a_whole_phrase_and_hides_no_limit(script, title):
    assert [step.title for step in plan(script).steps] == [title]


def test_a_run_on_is_cut_into_sentences_that_can_be_read():
    assert max(len(text.split()) for text in kept("A " + "turn the wheel and " * 60 + "stop")) <= 35


WORDS = ["turn", "it", "not", "don't", "2", "ten", "minutes", "and", "if", "you", "the nut", "half", "a cup"]
FORMS = ["{}", "[{}]", "*{}", "{{{}}}", "<{}>"]
lines = st.lists(
    st.builds(str.format, st.sampled_from(FORMS), st.sampled_from(WORDS)), min_size=1, max_size=9
).map(" ".join)


@given(st.lists(st.tuples(st.sampled_from("AWTN"), lines), min_size=1, max_size=4))
def test_whatever_the_tags_the_checked_plan_keeps_every_amount_and_negation_of_its_lines(labelled):
    evidence, made = plan_remarks(remarks_of("\n".join(map(" ".join, labelled))), [], 60)
    for sentence in (one for step in check_plan(made, evidence).plan.steps for one in step.sentences):
        said = evidence.cited(sentence.cites)[0].meant
        assert set(amounts(sentence.text)) == set(amounts(said))
        assert negation_count(sentence.text) == negation_count(said)
