"""The real reader, on ways of speaking that a guide must get right."""

import pytest

from prism_video.evidence.check import check_plan
from prism_video.models.registry import Models
from prism_video.narration.reading import read_narration, read_written
from prism_video.settings import Settings
from prism_video.steps.building import build_step
from prism_video.steps.compose import plan_remarks
from prism_video.tags import Role
from prism_video.types import Cue, Transcript

pytestmark = pytest.mark.models
missed = pytest.mark.xfail(strict=True, reason="the shipped weights get this wrong")


@pytest.fixture(scope="module")
def reader():
    return Models(Settings()).reader


def guide(script, reader):
    """What is needed, and the steps."""
    spoken = read_narration(Transcript((Cue(0, len(script) / 14, script),), "en"), reader)
    evidence, plan = plan_remarks(spoken, [], 60)
    plan = check_plan(plan, evidence).plan
    return [need.text for need in plan.needs], [build_step(step, evidence, (0, 1), ()) for step in plan.steps]


def steps_of(script, reader):
    return guide(script, reader)[1]


def text_of(script, reader):
    return " ".join(step.text for step in steps_of(script, reader))


def test_a_repair_keeps_its_amounts_and_warnings_and_loses_its_chatter(reader):
    needs, steps = guide(
        "Hey everyone! You'll need a 5 mm Allen key. I've been fixing bikes for 15 years. First, take the "
        "wheel off. "
        "Some people spray oil on the rotor. Never do that. Last time I dropped the pin in a drain. "
        "Torque the bolt to 6 newton metres. If this helped, hit subscribe.",
        reader,
    )
    assert needs == ["A 5 mm Allen key"]
    assert [one.text for step in steps for one in step.sentences if one.kind == "action"] == [
        "Take the wheel off.",
        "Torque the bolt to 6 newton metres.",
    ]
    assert not any(words in step.text for step in steps for words in ("everyone", "15 years", "subscribe"))
    assert any("rotor. Never do that." in step.text for step in steps)


def test_a_warning_run_into_the_farewell_is_kept(reader):
    assert (
        text_of("tighten the nut a quarter turn do not overtighten it thanks for watching", reader)
        == "Tighten the nut a quarter turn. Do not overtighten it."
    )


def test_steps_told_in_the_passive_are_kept_word_for_word(reader):
    script = "The fundus is grasped and retracted. The duct is clipped twice and divided."
    assert text_of(script, reader) == script


def test_a_web_address_can_be_a_step_or_a_plug(reader):
    assert (
        text_of("Go to example.org and download version 3.12. For more tips, visit example.com.", reader)
        == "Go to example.org and download version 3.12."
    )


def test_a_title_keeps_its_condition(reader):
    assert (
        steps_of("If the pipe leaks, close the valve.", reader)[0].title
        == "If the pipe leaks, close the valve"
    )


def test_a_sign_is_a_warning_and_misread_text_is_not(reader):
    texts = ["Offcuts ffcuts/ noun that shall be d for a jig", "Caution hot", "Hot surface", "Do not bend"]
    assert [role is Role.WARNING for role, _ in read_written(texts, reader)] == [False, True, True, True]


def test_a_love_song_gives_no_steps(reader):
    song = "Hold me close tonight. Take my heart and never let me go. Don't break my heart. Oh, love."
    assert guide(song, reader)[1] == []


@pytest.mark.parametrize(
    ("script", "caution"),
    [
        (
            "Lift the lid. You may be tempted to pry it. Don't do that, it'll snap.",
            "You may be tempted to pry it.",
        ),
        (
            "Lift the lid. People will tell you to hammer it in. Please don't.",
            "People will tell you to hammer it in.",
        ),
        ("Wipe off the oil. The rags can catch fire.", "The rags can catch fire."),
        ("Light the burner. Keep the solvent away from the flame.", "Keep the solvent away from the flame."),
    ],
)
def test_a_warning_is_marked_with_what_it_is_about(reader, script, caution):
    assert [
        found for step in steps_of(script, reader) for found in step.cautions if found.startswith(caution)
    ]


def test_a_story_amid_commands_is_no_order(reader):
    script = (
        "Unplug the unit. Remove the lid. I threw the driver across the room. Lift the board. Clean the pins."
    )
    assert "Throw" not in "".join(step.title + step.text for step in steps_of(script, reader))


def test_a_retracted_amount_stays_out_of_the_title(reader):
    (step,) = steps_of("Heat it for 45 minutes, I mean seconds.", reader)
    assert (step.title, step.text) == ("Heat it", "Heat it for 45 minutes, I mean seconds.")


def test_a_hazard_survives_an_unpunctuated_greeting(reader):
    script = (
        "hey everyone welcome back so today we're going to repair this old amplifier first thing unplug it "
        "and wait ten minutes these capacitors can kill you so don't touch them now remove the four screws"
    )
    text = " ".join(step.text for step in steps_of(script, reader)).lower()
    assert all(words in text for words in ("unplug it", "10 minutes", "kill you", "don't touch"))


def step_with(words, script, reader):
    """The step that holds these words, where the script stands amid other work."""
    steps = steps_of(f"Unplug the unit. Remove the four screws. {script} Now refit the cover.", reader)
    (step,) = [step for step in steps if words.lower() in step.text.lower()]
    return step


@pytest.mark.parametrize(
    "script",
    [
        "If you smell gas, stop. Open the windows and call the supplier.",
        "If you overfill it, you can't pour it back. Empty the tank and start again.",
        "Still loose? If so, add a second washer.",
        "No spark? Clean the plug.",
        "Suppose the bit snaps. Drill it out with a larger one.",
        "If it jams, don't panic. Reverse the motor.",
        "Assuming the seal looks okay, screw the cap on.",
        "Bleed the line. That's for diesel engines only.",
        "If the tape tears, do not carry on. Rewind the spool.",
        "Anything over 2 bar, open the vent.",
        "You can go thicker on the wire, but never thinner.",
        "Prying the tab up is an old trick, and it is not allowed.",
        "Wait for the green light. Only then pull the card out.",
        "Replace the belt if it squeals. Or if it has cracks.",
        "Open the valve. Not until the gauge reads zero.",
        "Should the motor hum, switch it off and free the rotor.",
        "Only if it binds, file the slot.",
        "Hold the drill square, never at an angle.",
    ],
)
def test_a_limit_stays_in_one_step_with_what_it_limits(reader, script):
    assert step_with(script, script, reader)


@pytest.mark.parametrize(
    ("script", "mistake"),
    [
        ("Here's what not to do. I'm going to lever the clip with a knife.", "lever the clip"),
        ("I'll show you the wrong way first. Grab the cable and pull it out.", "grab the cable"),
        ("I'm holding it by hand, but don't do that.", "it by hand"),
        ("Click Erase disk. Just kidding, don't click that.", "click erase disk"),
        ("Turn the nut left. Wait, no. Turn it right.", "turn the nut left"),
        ("Add 40 ml of oil. Excuse me, 14 ml.", "40 ml"),
        ("Add a tablespoon of dye. A teaspoon.", "tablespoon"),
        ("I'm going to touch mine hot, but you really need to wait.", "touch"),
        ("You'll want to add more glue. That makes a mess. Press it harder instead.", "more glue"),
        ("Run it with the vent shut. Vent open, I mean.", "vent shut"),
        ("Pull it too hard and you'll snap the ribbon.", "pull it"),
    ],
)
def test_what_is_shown_wrongly_or_taken_back_keeps_its_words_and_names_no_step(reader, script, mistake):
    step = step_with(script, script, reader)
    assert mistake not in step.title.lower()


@pytest.mark.parametrize(
    "script",
    [
        "You might be tempted to bridge the fuse. That's how people get killed.",
        "Fitters often use tape here. I don't recommend that.",
        "The forum will tell you to drill it out. Don't, you'll hit the coil.",
        "Imagine you left the cap off. They could choke.",
    ],
)
def test_a_rebuttal_brings_back_what_it_rebuts(reader, script):
    assert " ".join(step_with(script, script, reader).cautions) == script


def test_a_doubtful_tip_keeps_what_is_said_of_it(reader):
    script = "We were taught to oil the belt. That's a myth."
    assert step_with(script, script, reader)


@pytest.mark.parametrize(
    "said", ["Beginners often pull the plug by its cable.", "I've removed the shield so you can see."]
)
def test_what_is_not_to_be_copied_is_no_action(reader, said):
    steps = steps_of(f"Remove the cover. {said} Clean the pins.", reader)
    actions = [one.text for step in steps for one in step.sentences if one.kind == "action"]
    assert actions == ["Remove the cover.", "Clean the pins."]


def test_the_outcome_that_follows_a_warning_is_no_order(reader):
    steps = steps_of("Mark the wall. Don't drill above the socket. You'll hit the cable.", reader)
    assert "Hit" not in " ".join(step.text for step in steps)


def test_the_second_half_of_a_demonstration_is_no_order(reader):
    step = step_with(
        "start the motor", "Just to demonstrate, I'll load one side and start the motor.", reader
    )
    assert "I'll load one side and start the motor." in step.text


def test_a_condition_does_not_bring_back_a_plug(reader):
    steps = steps_of("Sand the edge. If you enjoyed this video, hit subscribe and leave a comment.", reader)
    assert [step.text for step in steps] == ["Sand the edge."]


@pytest.mark.parametrize(
    "said",
    ["Tell them not to blink.", "You can do that up to three times.", "Goggles on, please."],
)
def test_advice_that_is_not_worded_as_an_order_is_kept(reader, said):
    assert step_with(said, said, reader)


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("Call a fitter if the flame turns yellow.", "Call a fitter if the flame turns yellow"),
        ("On older boards only, move the jumper.", "On older boards only, move the jumper"),
        ("Oil the flange bolts, one by one and very sparingly, except the top two.", "Oil the flange bolts…"),
        ("For steel pipe, use a hacksaw.", "For steel pipe, use a hacksaw"),
        ("Wire it backwards and it pops.", "Wire it backwards and it pops"),
        ("Never open the lid while the drum turns.", "Never open the lid while the drum turns"),
    ],
)
def test_a_title_holds_its_limit_or_shows_that_it_is_cut(reader, said, title):
    assert [step.title for step in steps_of(said, reader)] == [title]


def test_naming_the_task_is_not_its_first_step(reader):
    steps = steps_of("Hi all. We're going to replace this socket. Switch off the power.", reader)
    assert [step.title for step in steps] == ["Switch off the power"]


@missed
def test_an_unpunctuated_if_between_two_orders_takes_no_side(reader):
    (step,) = steps_of("press the red button if the light blinks don't touch the dial", reader)
    assert (step.text, step.weak) == ("Press the red button if the light blinks don't touch the dial.", True)


@pytest.mark.parametrize(
    "hazard",
    [
        "A frayed cord can electrify the whole casing.",
        "Blue lips mean that they are short of oxygen.",
        "Some people use petrol here, but the vapour ignites from across a room.",
        "This only works on version 9 and later.",
        "The gas builds up in the cellar, with no smell.",
    ],
)
def test_a_hazard_told_as_a_plain_remark_is_kept_amid_chatter(reader, hazard):
    script = f"Remove the cover. My uncle gave me this screwdriver. {hazard} I love this bit. Clean the pins."
    text = " ".join(step.text for step in steps_of(script, reader))
    assert hazard in text and "love" not in text


@pytest.mark.parametrize("said", ["I'm getting a reading of 12 volts.", "I find this part very calming."])
def test_a_report_is_no_order(reader, said):
    steps = steps_of(f"Connect the meter. {said} Remove the probes.", reader)
    assert not {"Get", "Find"} & {word for step in steps for word in step.text.split()}


def test_a_clipped_first_half_of_an_instruction_is_kept(reader):
    steps = steps_of("Rinse the jar. What a lovely day. Lid off, and pour in the vinegar.", reader)
    assert "Lid off" in steps[-1].text


def test_a_title_keeps_the_before_of_its_time(reader):
    (step,) = steps_of("Unplug the iron ten minutes before packing.", reader)
    assert step.title == "Unplug the iron 10 minutes before packing"


@pytest.mark.parametrize(
    "order",
    [
        "Push the link in until it clicks.",
        "Deburr both edges.",
        "Palpate for a pulse.",
        "Finger tighten this bolt.",
    ],
)
@pytest.mark.parametrize("restyle", [str, lambda text: text.lower().replace(".", "")])
def test_an_order_is_known_whatever_its_words(reader, order, restyle):
    steps = steps_of(
        restyle(f"Okay so get everything ready. Now {order[0].lower()}{order[1:]} Then wipe it all down."),
        reader,
    )
    assert order in [one.text for step in steps for one in step.sentences if one.kind == "action"]


@missed
def test_two_orders_with_no_word_or_mark_between_them_are_cut_apart(reader):
    assert "ready. Deburr" in text_of("okay so get everything ready deburr both edges then wipe it", reader)


def test_a_consequence_and_a_personal_remark_are_no_orders(reader):
    text = text_of(
        "Sorry, I've got a bit of a cold. Hold the knife away from you. You'll cut your finger. Peel it.",
        reader,
    )
    assert text == "Hold the knife away from you. You'll cut your finger. Peel it."
