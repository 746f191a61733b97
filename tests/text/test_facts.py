from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.text.facts import invents_number, negations, numbers, quantities, same_facts, units
from prism_video.text.faithful import faithful, supported


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Heat to 350°F for twenty-five minutes", ["350 fahrenheit", "25 minute"]),
        ("one hundred and eighty degrees Celsius", ["180 celsius"]),
        ("1½ cups, 1 1/2 cups, 1-1/2 cups, one and a half cups, a cup and a half", ["3/2 cup"] * 5),
        ("half an hour, a quarter of a teaspoon, three quarters", ["1/2 hour", "1/4 teaspoon", "3/4"]),
        ("10–15 min, ten to fifteen mins, between 10 and 15 minutes", ["10 to 15 minute"] * 3),
        (
            "1,500 rpm, 1,5 l, .5 mm, two point five kg",
            ["1500 rpm", "3/2 litre", "1/2 millimetre", "5/2 kilogram"],
        ),
        ("at least 3 times, no more than twice", ["at least 3 times", "at most 2 times"]),
        ("two dozen pegs and a 2-inch nail at -18 C", ["24", "2 inch", "minus 18 celsius"]),
        (
            "point five mg, zero point two five ml, point oh 5 g",
            ["1/2 milligram", "1/4 millilitre", "1/20 gram"],
        ),
        ("at this point two screws hold it", ["2"]),
        ("2 bar, 30 psi, 12 newton metres, 80 foot-pounds", ["2 bar", "30 psi", "12 nm", "80 foot_pounds"]),
        ("a hundred and ten volts, two thousand five hundred rpm", ["110 volt", "2500 rpm"]),
        ("mix 30:2", ["30 to 2 parts"]),
        ("take this one and a second bowl", []),
    ],
)
def test_quantities(text, found):
    assert [str(quantity) for quantity in quantities(text)] == found


def test_numbers_units_and_negations():
    text = "Don’t use wax, oil or soap. Wait a few minutes, then add 2-3 ml."
    assert numbers(text) == {Fraction(2), Fraction(3)}
    assert units(text) == {"minute", "millilitre"}
    assert negations(text) == [{"wax", "oil", "soap"}]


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
]
OTHER_FACTS = [
    ("Soak for 10 minutes.", "Soak for 15 minutes."),
    ("Soak for 10 minutes.", "Soak for 10 seconds."),
    ("Soak for 10 minutes.", "Soak."),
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
    ("soak 5 minutes dry 20 minutes", "Dry 5 minutes, soak 20 minutes."),
    ("Soak the cloth for 5 minutes and dry the cloth.", "Soak the cloth and dry the cloth for 5 minutes."),
    ("Do not touch the bulb.", "Touch the bulb."),
    ("Touch the bulb.", "Never touch the bulb."),
    ("Do not rub it. Rinse it.", "Rub it. Do not rinse it."),
    ("Don't rub it, rinse it.", "Do not rub or rinse it."),
    ("Do not cut the red wire; cut the blue wire.", "Do not cut the blue wire; cut the red wire."),
    ("Don't bend the pin. Don't wet the board.", "Don't wet the pin. Don't bend the board."),
    ("Do not use wax, oil or soap.", "Do not use wax or oil."),
    ("Do not use wax.", "Do not use wax. Use wax."),
    ("Never cut without goggles.", "Never cut with goggles."),
    ("Soap should not be used. Water should be used.", "Use soap. Do not use water."),
    ("Use glue instead of nails.", "Use nails instead of glue."),
    ("Die Birne nicht anfassen.", "Die Birne anfassen."),
]
OTHER_CONTENT = [
    ("Sand the edge.", "Sand and varnish the edge."),
    ("Sand the edge and wipe it.", "Sand the edge."),
    ("Add lime, sand and water.", "Add lime and water."),
    ("Unplug it, then open the case.", "Open the case, then unplug it."),
    ("Unplug it before opening the case.", "Unplug it after opening the case."),
    ("Pour the acid into the water.", "Pour the water into the acid."),
    ("Turn the valve off.", "Turn the valve on."),
    ("Turn it clockwise.", "Turn it anticlockwise."),
    ("Add sand or lime.", "Add sand and lime."),
    ("If it sticks, oil it.", "It sticks. Oil it."),
    ("Run rm -r build.", "Run rm -R build."),
    ("Stir it.", ""),
]


@pytest.mark.parametrize(("said", "written"), SAME)
def test_a_true_rewording_passes(said, written):
    assert same_facts(said, written)
    assert faithful(said, written)


@pytest.mark.parametrize(("said", "written"), OTHER_FACTS)
def test_a_changed_fact_fails(said, written):
    assert not same_facts(said, written)


@pytest.mark.parametrize(("said", "written"), OTHER_CONTENT)
def test_changed_things_actions_or_order_fail(said, written):
    assert not faithful(said, written)


def test_a_shorter_text_may_omit_but_not_reverse():
    said = "Rinse the brush for 2 minutes. Do not use bleach."
    assert supported("Rinse the brush", said)
    assert not any(supported(text, said) for text in ("Use bleach", "Rinse for 3 minutes", "Dry the brush"))


@pytest.mark.parametrize(
    ("text", "invents"),
    [
        ("1. Heat one side to 200 degrees.\nStep 7: wait five minutes.", False),
        ("Wait 200 minutes.", True),
        ("Wait a minute.", True),
        ("Use three clamps.", True),
    ],
)
def test_invented_numbers(text, invents):
    assert invents_number("Heat to 200 C and wait 5 minutes.", text) is invents


PIECES = "not don't without 2 1/2 0/0 1.2.3 ½ ٣ half a one hundred and to - cups between cut rope , ."


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES.split()), max_size=14).map(" ".join)))
def test_any_text_has_its_own_facts(text):
    assert same_facts(text, text)
    assert not same_facts(text, f"{text}. Drill 77 holes.")


@given(st.lists(st.integers(1, 999), min_size=3, max_size=3, unique=True), st.permutations(range(3)))
def test_amounts_cannot_change_places(amounts, order):
    form = "Add {} g of sand, {} g of lime and {} g of clay."
    assert same_facts(form.format(*amounts), form.format(*(amounts[at] for at in order))) == (
        order == [0, 1, 2]
    )
