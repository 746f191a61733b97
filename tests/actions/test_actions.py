"""Drawn recordings, read by the real screen reader."""

import pytest

from prism_video.actions.action import Verb
from prism_video.actions.find import find_actions
from prism_video.models.ocr import RapidReader
from tests.fakes.desktop import Program, Terminal


@pytest.fixture(scope="module")
def done():
    reader = RapidReader()
    return lambda film: [
        (one.verb, *one.words, *filter(None, [one.field])) for one in find_actions(film.frames(), reader)
    ]


@pytest.mark.parametrize("look", [{}, {"dark": True, "pointer": 1.7}, {"inset": True}])
def test_each_action_is_named_by_its_label_in_order(done, look):
    film = Program(**look).choose("File", "Print preview").click("Lock cells").type("Title", "Week 42")
    film.type("Password", "hidden7").click("Apply").click("Lock cells").click("icon").choose(
        "View", "Gridlines"
    )
    assert done(film) == [
        (Verb.CHOOSE, "File", "Print preview"),
        (Verb.TURN_ON, "Lock cells"),
        (Verb.TYPE, "Week 42", "Title"),
        (Verb.TYPE_SECRET, "Password"),
        (Verb.CLICK, "Apply"),
        (Verb.TURN_OFF, "Lock cells"),
        (Verb.CLICK,),
        (Verb.CHOOSE, "View", "Gridlines"),
    ]


def test_hovering_a_tooltip_a_caret_a_clock_and_an_inset_are_no_actions(done):
    film = Program(inset=True)
    film.focus = "Title"
    assert done(film.hover("Apply").hover("icon").hover("File").hover("Lock cells").wait(4)) == []


def test_what_is_undone_or_abandoned_is_no_action(done):
    film = Program().click("icon").wait(1).undo().click("View").click("File").move((600, 100))
    film.menu = None
    film.wait(1).click("Lock cells").wait(1).click("Lock cells").click("Apply")
    assert done(film) == [(Verb.CLICK, "Apply")]


@pytest.mark.parametrize("dark", [True, False])
def test_commands_are_spelled_as_typed_or_pasted_and_their_output_is_none(done, dark):
    commands = ["du -sh data", "mkdir spare", "tar -czf a.tgz data"]
    film = Terminal(dark).run(commands[0], ["48M data"]).run(commands[1]).run(commands[2], pasted=True)
    assert done(film) == [(Verb.RUN, command) for command in commands]
