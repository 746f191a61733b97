import pytest

from prism_video.models.registry import Models
from prism_video.narration.reading import read_narration, split_preamble
from prism_video.settings import Settings
from prism_video.steps.compose import compose_step
from prism_video.steps.group import group_remarks
from prism_video.text.sentences import split_sentences
from prism_video.types import Cue

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def encoder():
    return Models(Settings()).text_encoder


def guide(script, encoder):
    cues = [Cue(5 * n, 5 * n + 4, text) for n, text in enumerate(split_sentences(script))]
    needs, remarks = split_preamble(read_narration(cues, encoder))
    steps = [compose_step(group, 0, 1).text for group in group_remarks(remarks, cues[-1].end)]
    return [need.wording for need in needs], steps


def test_a_repair_keeps_its_amounts_and_warnings_and_loses_its_chatter(encoder):
    needs, steps = guide(
        "Hey everyone! You'll need a 5 mm Allen key. I've been fixing bikes for 15 years. First, take the "
        "wheel off. "
        "Some people spray oil on the rotor. Never do that. Last time I dropped the pin in a drain. "
        "Torque the bolt to 6 newton metres. If this helped, hit subscribe.",
        encoder,
    )
    assert needs == ["you'll need a 5 mm Allen key"]
    assert " ".join(steps) == (
        "Take the wheel off. Some people spray oil on the rotor. Never do that. Torque the bolt to 6 newton "
        "metres."
    )
    assert any("rotor. Never do that." in step for step in steps)


def test_a_warning_run_into_the_farewell_is_kept(encoder):
    _, steps = guide("tighten the nut a quarter turn do not overtighten it thanks for watching", encoder)
    assert steps == ["Tighten the nut a quarter turn. Do not overtighten it."]


def test_steps_told_in_the_passive_are_kept_word_for_word(encoder):
    script = "The fundus is grasped and retracted. The duct is clipped twice and divided."
    assert " ".join(guide(script, encoder)[1]) == script


def test_a_web_address_can_be_a_step_or_a_plug(encoder):
    _, steps = guide(
        "Go to example.org and download version 3.12. For more tips, visit example.com.", encoder
    )
    assert steps == ["Go to example.org and download version 3.12."]


def test_a_title_keeps_its_condition(encoder):
    remarks = read_narration([Cue(0, 5, "If the pipe leaks, close the valve.")], encoder)
    assert compose_step(remarks, 0, 5).title == "If the pipe leaks, close the valve"


def test_a_love_song_gives_no_steps(encoder):
    song = "Hold me close tonight. Take my heart and never let me go. Don't break my heart. Oh, love."
    assert guide(song, encoder)[1] == []


def steps_of(script, encoder):
    _, remarks = split_preamble(read_narration([Cue(0, len(script) / 14, script)], encoder))
    return [compose_step(group, 0, 1) for group in group_remarks(remarks, 60)]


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
def test_a_warning_is_marked_with_what_it_is_about(encoder, script, caution):
    assert [
        found for step in steps_of(script, encoder) for found in step.cautions if found.startswith(caution)
    ]


def test_a_story_amid_commands_is_no_order(encoder):
    script = (
        "Unplug the unit. Remove the lid. I threw the driver across the room. Lift the board. Clean the pins."
    )
    assert "Throw" not in "".join(step.title + step.text for step in steps_of(script, encoder))


def test_a_retracted_amount_stays_out_of_the_title_and_asks_for_review(encoder):
    (step,) = steps_of("Heat it for 45 minutes, I mean seconds.", encoder)
    assert (step.title, step.text, step.weak) == ("Heat it…", "Heat it for 45 minutes, I mean seconds.", True)


def test_a_hazard_survives_an_unpunctuated_greeting(encoder):
    script = (
        "hey everyone welcome back so today we're going to repair this old amplifier first thing unplug it "
        "and wait ten minutes these capacitors can kill you so don't touch them now remove the four screws"
    )
    text = " ".join(step.text for step in steps_of(script, encoder)).lower()
    assert all(words in text for words in ("unplug it", "ten minutes", "kill you", "don't touch"))


def step_with(words, script, encoder):
    """The step that holds these words, where the script stands amid other work."""
    steps = steps_of(f"Unplug the unit. Remove the four screws. {script} Now refit the cover.", encoder)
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
def test_a_limit_stays_in_one_step_with_what_it_limits(encoder, script):
    assert step_with(script, script, encoder)


@pytest.mark.parametrize(
    ("script", "mistake"),
    [
        ("Here's what not to do. I'm going to lever the clip with a knife.", "lever the clip"),
        ("I'll show you the wrong way first. Grab the cable and pull it out.", "grab the cable"),
        ("I've removed the shield so you can see.", "the shield"),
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
def test_what_is_shown_wrongly_or_taken_back_keeps_its_words_and_names_no_step(encoder, script, mistake):
    step = step_with(script, script, encoder)
    assert mistake not in step.title.lower()


@pytest.mark.parametrize(
    "script",
    [
        "You might be tempted to bridge the fuse. That's how people get killed.",
        "Fitters often use tape here. I don't recommend that.",
        "We were taught to oil the belt. That's a myth.",
        "The forum will tell you to drill it out. Don't, you'll hit the coil.",
        "Imagine you left the cap off. They could choke.",
    ],
)
def test_a_rebuttal_brings_back_what_it_rebuts(encoder, script):
    assert step_with(script, script, encoder).cautions == (script,)


def test_the_outcome_that_follows_a_warning_is_no_order(encoder):
    steps = steps_of("Mark the wall. Don't drill above the socket. You'll hit the cable.", encoder)
    assert "Hit" not in " ".join(step.text for step in steps)


def test_the_second_half_of_a_demonstration_is_no_order(encoder):
    step = step_with(
        "start the motor", "Just to demonstrate, I'll load one side and start the motor.", encoder
    )
    assert "I'll load one side and start the motor." in step.text


def test_a_condition_does_not_bring_back_a_plug(encoder):
    steps = steps_of("Sand the edge. If you enjoyed this video, hit subscribe and leave a comment.", encoder)
    assert [step.text for step in steps] == ["Sand the edge."]


def test_a_habit_of_others_that_nobody_rebuts_is_left_out(encoder):
    steps = steps_of("Remove the cover. Beginners often pull the plug by its cable. Clean the pins.", encoder)
    assert " ".join(step.text for step in steps) == "Remove the cover. Clean the pins."


@pytest.mark.parametrize(
    "said",
    ["Tell them not to blink.", "You can do that up to three times.", "Goggles on, please."],
)
def test_advice_that_is_not_worded_as_an_order_is_kept(encoder, said):
    assert step_with(said, said, encoder)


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
def test_a_title_holds_its_limit_or_shows_that_it_is_cut(encoder, said, title):
    assert [step.title for step in steps_of(said, encoder)] == [title]


def test_naming_the_task_is_not_its_first_step(encoder):
    steps = steps_of("Hi all. We're going to replace this socket. Switch off the power.", encoder)
    assert [step.title for step in steps] == ["Switch off the power"]


def test_an_unpunctuated_if_between_two_orders_takes_no_side(encoder):
    (step,) = steps_of("press the red button if the light blinks don't touch the dial", encoder)
    assert (step.text, step.weak) == ("Press the red button if the light blinks don't touch the dial.", True)


@pytest.mark.parametrize(
    "hazard",
    [
        "A frayed cord can electrify the whole casing.",
        "Blue lips mean that they are short of oxygen.",
        "Some people use petrol here, but the vapour ignites from across a room.",
        "This only works on version 9 and later.",
        "The gas builds up in the cellar, with no smell to tell you.",
    ],
)
def test_a_hazard_told_as_a_plain_remark_is_kept_amid_chatter(encoder, hazard):
    script = f"Remove the cover. My uncle gave me this screwdriver. {hazard} I love this bit. Clean the pins."
    text = " ".join(step.text for step in steps_of(script, encoder))
    assert text == f"Remove the cover. {hazard} Clean the pins."


@pytest.mark.parametrize("said", ["I'm getting a reading of 12 volts.", "I find this part very calming."])
def test_a_report_is_no_order(encoder, said):
    steps = steps_of(f"Connect the meter. {said} Remove the probes.", encoder)
    assert not {"Get", "Find"} & {word for step in steps for word in step.text.split()}


def test_a_clipped_first_half_of_an_instruction_is_kept(encoder):
    steps = steps_of("Rinse the jar. What a lovely day. Lid off, and pour in the vinegar.", encoder)
    assert "Lid off" in steps[-1].text


def test_a_title_keeps_the_before_of_its_time(encoder):
    (step,) = steps_of("Unplug the iron ten minutes before packing.", encoder)
    assert step.title == "Unplug the iron ten minutes before packing"
