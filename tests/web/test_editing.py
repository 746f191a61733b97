from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from prism_video.editing.operations import Add, Change, Delete, Merge, Split, UseFrame
from prism_video.errors import InputError
from prism_video.guide import Picture
from prism_video.store import load_guide
from tests.store.samples import TEXTS, make_guide
from tests.web.fakes import store_guide


@pytest.fixture
def edit(client, guide_id, library):
    """Makes an edit and returns the stored guide, or the sentence that refused it."""

    def send(op, amend=False, revision=None, **fields):
        revision = revision or client.get(f"/api/guides/{guide_id}").json()["revision"]
        body = {"revision": revision, "operation": {"op": op, **fields}, "amend": amend}
        send.response = client.post(f"/api/guides/{guide_id}/edits", json=body)
        return load_guide(library / "tyre") if send.response.is_success else send.response.json()["detail"]

    return send


def spans(guide):
    return [(step.start, step.end) for step in guide.steps]


def test_a_correction_reaches_everything_and_survives_a_rerun(edit, library, clip):
    edit("change", step=2, text="Pump the tube to 45 psi. Never overfill it.")
    edited = edit("change", step=1, text="Lever the tyre off the rim.")
    assert [step.edited for step in edited.steps] == [False, True, True]
    assert (edited.cautions, edited.needs) == (("Never overfill it.",), ("tube",))
    assert store_guide(library / "tyre", clip, needs=("tube", "screwdriver")) == edited
    for text in (edited.summary, (library / "tyre/summary.md").read_text()):
        assert "45 psi" in text and "60 psi" not in text and "screwdriver" not in text


def test_a_summary_of_the_users_own_is_kept_and_pointed_out(edit):
    edit("describe", title="Mine", summary="Pump to 60.")
    guide = edit("change", step=2, text="Pump the tube to 45 psi.")
    assert (guide.title, guide.summary) == ("Mine", "Pump to 60.")
    assert "summary" in edit.response.json()["notice"]
    assert "45 psi" in edit("describe", summary="").summary


def test_retiming_moves_the_neighbour_and_keeps_pictures_inside(edit):
    guide = edit("change", step=0, end=8)
    assert spans(guide) == [(0, 8), (8, 9), (10, 14)]
    assert [(step.keyframe.time, step.edited) for step in guide.steps[:2]] == [(2, True), (8.5, False)]
    assert spans(edit("change", step=0, start=15, end=19)) == [(8, 9), (10, 14), (15, 19)]
    assert edit.response.json()["step"] == 2


def test_split_shares_out_whole_sentences_and_merge_joins_them(edit):
    guide = edit("split", step=1, time=6)
    assert [step.text for step in guide.steps[1:3]] == [
        "Lever the tyre off the rim.",
        "Do not use a screwdriver.",
    ]
    assert [step.cautions for step in guide.steps[1:3]] == [(), ("Do not use a screwdriver.",)]
    assert spans(guide)[1:3] == [(5, 6), (6, 9)]
    merged = edit("merge", step=1).steps[1]
    assert (merged.start, merged.end, merged.text, len(merged.evidence)) == (5, 9, TEXTS[1], 1)


def test_add_and_delete(edit):
    assert spans(edit("add", time=8, title="Patch the hole", text="Patch it.")) == [
        (0, 4),
        (5, 8),
        (8, 10),
        (10, 14),
    ]
    guide = edit("delete", step=0)
    assert "atch the hole" in guide.summary and "nuts" not in guide.summary


def test_the_picture_is_the_frame_at_that_time(edit, library):
    keyframe = edit("picture", step=2, time=13).steps[2].keyframe
    assert keyframe.time == 13
    assert Image.open(library / "tyre" / keyframe.path).getpixel((9, 9))[0] == pytest.approx(130, abs=3)


def test_undo_and_redo_restore_exactly(edit, library):
    states = [load_guide(library / "tyre"), edit("delete", step=1)]
    edit("change", step=0, text="Loo")
    states.append(edit("change", amend=True, step=0, text="Loosen it."))
    assert [edit("undo"), edit("undo"), edit("undo")] == [states[1], states[0], "There is nothing to undo."]
    assert [edit("redo"), edit("redo")] == states[1:]


def test_an_edit_from_a_stale_tab_is_refused(edit, client, guide_id, library):
    stale = client.get(f"/api/guides/{guide_id}").json()["revision"]
    first = edit("change", step=0, text="From the first tab.")
    for operation in ({"op": "change", "step": 0, "text": "From the second."}, {"op": "undo"}):
        edit(revision=stale, **operation)
        assert edit.response.status_code == 409
    assert load_guide(library / "tyre") == first


@pytest.mark.parametrize(
    ("operation", "message"),
    [
        ({"op": "change", "step": 3}, "no step 4"),
        ({"op": "change", "step": 0, "title": " "}, "title is wrong"),
        ({"op": "change", "step": 1, "end": 2}, "end after it starts"),
        ({"op": "change", "step": 2, "end": 99}, "between 0:00 and 0:20"),
        ({"op": "change", "step": 0, "end": 9.5}, "cover the whole step at 0:05"),
        ({"op": "split", "step": 0, "time": 7}, "inside step 1"),
        ({"op": "picture", "step": 0, "time": 7}, "inside step 1"),
        ({"op": "merge", "step": 2}, "no next step"),
    ],
)
def test_an_impossible_edit_says_why_and_changes_nothing(edit, library, operation, message):
    before = load_guide(library / "tyre")
    assert message in edit(**operation)
    assert load_guide(library / "tyre") == before


times, indexes = st.integers(-5, 210).map(lambda tenths: tenths / 10), st.integers(0, 4)
operations = st.one_of(
    st.builds(
        Change,
        step=indexes,
        start=st.none() | times,
        end=st.none() | times,
        title=st.none(),
        text=st.none(),
        kinds=st.none(),
    ),
    st.builds(Split, step=indexes, time=times),
    st.builds(UseFrame, step=indexes, time=times),
    st.builds(Merge, step=indexes),
    st.builds(Delete, step=indexes),
    st.builds(Add, time=times, title=st.just("New"), text=st.just("")),
)


@given(st.lists(operations, min_size=5, max_size=25))
def test_any_edits_leave_an_ordered_guide_and_only_deleting_loses_a_warning(edits):
    guide = make_guide()
    for operation in edits:
        warnings = guide.cautions
        with suppress(InputError):
            guide, _ = operation.apply(guide, lambda time: Picture(time=time, path="frames/new.jpg"))
        assert all(first.end <= second.start for first, second in pairwise(guide.steps))
        assert all(0 <= step.start <= step.keyframe.time <= step.end <= 20 for step in guide.steps)
        assert isinstance(operation, Delete) or guide.cautions == warnings
