from fractions import Fraction

import pytest

from prism_video.text.facts import invents_number, negations, numbers, quantities, units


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
