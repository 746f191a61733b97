"""Actions on screen, joined to the narration."""

from prism_video.actions.action import Action, Verb
from prism_video.actions.boxes import Box
from prism_video.evidence.check import check_plan
from prism_video.evidence.markup import as_markup
from prism_video.guide import Sentence
from prism_video.screen.deeds import deeds_of
from prism_video.steps.compose import plan_remarks
from tests.fakes.tagger import remarks_of


class Screen:
    width, height = 1280, 720


def told(script, *actions):
    """Each action is its time, its verb and its words. A word is said every 0.4 seconds."""
    done = [Action(verb, time, time, 0, Box(10, 10, 60, 30), tuple(words)) for time, verb, *words in actions]
    evidence, plan = plan_remarks(remarks_of(script) if script else [], [], 60, deeds_of(done, Screen, []))
    checked = check_plan(plan, evidence)
    assert not checked.faults
    sentences = (one for step in checked.plan.steps for one in step.sentences)
    return [as_markup(Sentence(text=one.text, styles=one.styles)) for one in sentences]


def test_words_that_only_point_give_way_to_the_label():
    script = "A *Go to tools and *click here.\nA *Click this one."
    assert told(script, (2, Verb.CHOOSE, "Tools", "Options"), (3.5, Verb.CLICK)) == [
        "Choose **Tools > Options**.",
        "Click the marked button.",
    ]


def test_a_condition_a_prohibition_and_an_amount_stay_beside_the_action():
    for words in ("*Click here if it is red.", "*Click here 3 times.", "*Click this and not that."):
        assert told(f"A {words}", (1.5, Verb.CLICK, "Reset")) == [words[1:], "Click **Reset**."]


def test_a_command_is_spelled_as_the_terminal_shows_it():
    assert told("A *Type what is space l s and *press enter.", (4, Verb.RUN, "whatis ls")) == [
        "Run `whatis ls`."
    ]
    assert told("A *Type d u space minus s h to measure the folder.", (5, Verb.RUN, "du -sh")) == [
        "Type `du -sh` to measure the folder."
    ]


def test_an_action_that_is_done_twice_is_told_twice():
    assert told("", (1, Verb.CLICK, "7"), (2, Verb.CLICK, "7")) == ["Click **7**."] * 2


def test_actions_keep_their_order_whatever_the_words_name():
    script = "A *Fill in the confirm box later.\nA *Start with the name box now."
    found = told(script, (3, Verb.CLICK, "Name"), (4, Verb.CLICK, "Confirm"))
    assert found.index("Click **Name**.") < found.index("Click **Confirm**.")


def test_an_unnamed_click_during_a_mistake_is_no_step():
    script = "M Now click that one, oh no, wrong one.\nA *Sort the list by date."
    assert told(script, (1, Verb.CLICK)) == ["Sort the list by date."]


def test_a_label_that_looks_like_markup_or_a_template_stays_text():
    assert told("", (1, Verb.TYPE, "{0} <b>"), (2, Verb.CLICK, "Don't Save")) == [
        "Type `{0} <b>`.",
        "Click **Don't Save**.",
    ]


def test_an_aside_that_only_echoes_the_action_is_left_out():
    script = "T There it is, options.\nT Options can slow the machine.\nA *Wait a moment."
    assert told(script, (1, Verb.CLICK, "Options")) == [
        "Options can slow the machine.",
        "Click **Options**.",
        "Wait a moment.",
    ]


def test_a_silent_recording_whose_clicks_mostly_have_no_name_gives_only_the_named():
    clicks = [(1, Verb.CLICK_PLACE), (3, Verb.CLICK), (5, Verb.CLICK, "Apply")]
    assert told("", *clicks) == ["Click **Apply**."]
    assert told("", *clicks[1:]) == ["Click the marked button.", "Click **Apply**."]
