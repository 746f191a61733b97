import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.evidence.faults import Fault, faults_of
from prism_video.evidence.lines import Evidence, Line
from prism_video.evidence.order import out_of_order
from prism_video.evidence.plan import PlannedSentence, PlannedStep
from prism_video.guide import Kind, Quote

SAME = [
    ("so we're gonna soak it for about ten minutes", "Soak it for about 10 minutes."),
    ("add half a cup of resin and two teaspoons of hardener", "Add 1/2 cup of resin and 2 tsp of hardener."),
    ("you don't want to touch the bulb", "Do not touch the bulb."),
    ("Never touch the bulb.", "Avoid touching the bulb."),
    ("Don't use wax, oil or soap.", "Do not use wax, oil or soap."),
    ("Don't forget to tighten the nut.", "Tighten the nut."),
    ("Now the hinge needs to be oiled.", "Oil the hinge."),
    ("Sand it lightly, which makes the paint stick.", "Sand it lightly."),
    ("okay just run git push --force-with-lease", "Run git push --force-with-lease."),
    ("Luego no toques la bombilla.", "Luego no toques la bombilla."),
    ("so whack it in the oven for about twenty minutes", "Bake the loaf for about 20 minutes."),
    ("right, now you can take the lid off", "Remove the lid from the pan."),
    ("keep stirring otherwise it'll catch", "Stir constantly so that it does not burn."),
    ("you really don't want to be touching that fan", "Do not touch the fan."),
    ("chuck in some chilli if you like", "Optionally, add chilli."),
    ("two tablets every four hours", "Give 2 tablets every 4 hours."),
    ("figure out which wire is live", "Identify the live wire in the box."),
]
CHANGED = [
    ("Soak for 10 minutes.", "Soak for 15 minutes."),
    ("Soak for 10 minutes.", "Soak for 10 seconds."),
    ("Soak it.", "Soak it for an hour."),
    ("Soak for a few minutes.", "Soak for a few hours."),
    ("Soak for at least 10 minutes.", "Soak for 10 minutes."),
    ("Soak for 10 to 15 minutes.", "Soak for 10 minutes."),
    ("Heat to 200 degrees.", "Heat to 200°F."),
    ("Chill to -5 degrees.", "Chill to 5 degrees."),
    ("Add a teaspoon of dye.", "Add a tablespoon of dye."),
    ("Add 2 cups of sand and 1 cup of lime.", "Add 1 cup of sand and 2 cups of lime."),
    ("Mix 2 cups of sand with 1 cup of lime.", "Mix 2 cups of lime with 1 cup of sand."),
    ("Soak for 5 minutes, then dry for 20 minutes.", "Soak for 20 minutes, then dry for 5 minutes."),
    ("Soak the cloth for 5 minutes and dry the cloth.", "Soak the cloth and dry the cloth for 5 minutes."),
    ("Do not touch the bulb.", "Touch the bulb."),
    ("Touch the bulb.", "Never touch the bulb."),
    ("Do not rub it. Rinse it.", "Rub it. Do not rinse it."),
    ("Don't rub it, rinse it.", "Do not rub or rinse it."),
    ("Do not cut the red wire; cut the blue wire.", "Do not cut the blue wire; cut the red wire."),
    ("Don't bend the pin. Don't wet the board.", "Don't wet the pin. Don't bend the board."),
    ("Do not use wax.", "Do not use wax. Use wax."),
    ("Never cut without goggles.", "Never cut with goggles."),
    ("Soap should not be used. Water should be used.", "Use soap. Do not use water."),
    ("Use glue instead of nails.", "Use nails instead of glue."),
    ("Die Birne nicht anfassen.", "Die Birne anfassen."),
    ("Give 2 tablets every 4 hours.", "Give 2 tablets for 4 hours."),
    ("Check it after 10 minutes.", "Check it within 10 minutes."),
    ("Raise the pressure by 5 psi.", "Raise the pressure to 5 psi."),
    ("Wait 2 hours or more.", "Wait 2 hours."),
    ("Store it below -18 C.", "Store it below 18 C."),
    ("Keep it under 40 degrees.", "Keep it over 40 degrees."),
    ("you can add a second coat", "You must add a second coat."),
    ("add a washer if you like", "Add a washer."),
    ("you must bleed the line", "You may bleed the line."),
    ("Fit the guard.", "Optionally, fit the guard."),
    ("Unplug it before opening the case.", "Unplug it after opening the case."),
    ("Pour the acid into the water.", "Pour the water into the acid."),
    ("Turn the valve off.", "Turn the valve on."),
    ("Turn it clockwise.", "Turn it anti-clockwise."),
    ("now loosen it", "Tighten the nut."),
    (
        "left hand on the chin, right hand on the brow",
        "Put your right hand on the chin, and your left hand on the brow.",
    ),
]


def line(text, start=0):
    return Line(quote=Quote(source="speech", start=start, end=start + 1, text=text, score=0.9))


def passes(said, written, reviewed=False):
    return all(fault.is_excused(reviewed) for fault in faults_of(written, [line(said)], written))


@pytest.mark.parametrize(("said", "written"), SAME)
def test_a_true_rewording_passes(said, written):
    assert passes(said, written)


@pytest.mark.parametrize(("said", "written"), CHANGED)
def test_no_review_excuses_a_changed_fact(said, written):
    assert not passes(said, written, reviewed=True)


@pytest.mark.parametrize(
    ("said", "written", "fault"),
    [
        ("Soak for 10 minutes.", "Soak.", Fault.DROPPED_AMOUNT),
        ("Sand it, it doesn't take long.", "Sand it.", Fault.DROPPED_NEGATION),
        ("Do not use wax, oil or soap.", "Do not use wax or oil.", Fault.DROPPED_LIMIT),
        ("If it sticks, oil it.", "Oil it.", Fault.DROPPED_LIMIT),
    ],
)
def test_an_omission_is_put_to_the_review(said, written, fault):
    assert list(faults_of(written, [line(said)], written)) == [fault]
    assert fault.is_excused(reviewed=True)


@pytest.mark.parametrize(
    ("said", "written", "wrong"),
    [
        (["unplug it and open the case"], ["Open the case, then unplug it."], {0}),
        (["unplug it and open the case"], ["Open the case.", "Unplug it."], {1}),
        (["unplug it and open the case"], ["Unplug it, then open the case."], set()),
        (["open the case after you unplug it"], ["Unplug it, then open the case."], set()),
        (["fry the chopped leek"], ["Chop the leek.", "Fry it."], set()),
        (["lift the lid", "cut the power"], ["Switch it off.", "Open it."], {1}),
        (["lift the lid", "but first cut the power"], ["Switch it off.", "Open it."], set()),
    ],
)
def test_actions_keep_their_order_unless_the_speaker_gives_another(said, written, wrong):
    evidence = Evidence(tuple(line(text, start) for start, text in enumerate(said)))
    cites = [(1,), (0,)] if len(said) > 1 else [(0,)] * len(written)
    sentences = tuple(
        PlannedSentence(text, Kind.ACTION, own) for text, own in zip(written, cites, strict=True)
    )
    assert out_of_order(PlannedStep("", sentences), evidence) == wrong


PIECES = "not don't without 2 1/2 0/0 1.2.3 ½ ٣ half a one hundred and to - cups between cut rope , ."


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES.split()), max_size=14).map(" ".join)))
def test_any_text_has_its_own_facts(text):
    assert passes(text, text) or not text
    assert not passes(text, f"{text}. Drill 77 holes.")


@given(st.lists(st.integers(1, 999), min_size=3, max_size=3, unique=True), st.permutations(range(3)))
def test_amounts_cannot_change_places(amounts, order):
    form = "Add {} g of sand, {} g of lime and {} g of clay."
    assert passes(form.format(*amounts), form.format(*(amounts[at] for at in order))) == (order == [0, 1, 2])
