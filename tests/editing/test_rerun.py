import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.editing.derived import as_edited, follow_edit
from prism_video.editing.rerun import carry_edits
from prism_video.errors import OutputError
from prism_video.guide import Chapter
from prism_video.store import load_guide, save_guide, update_guide
from tests.store.samples import TEXTS, make_guide, make_step, pictures_of

FIRST = make_guide(needs=("tube", "screwdriver"))
BETTER = make_guide(("Undo the 2 wheel nuts.", *TEXTS[1:]), run="b", shift=0.5, title="New")


def rerun(directory, guide=BETTER):
    return save_guide(directory, guide, pictures_of(guide))


def change(directory, **fields):
    update_guide(directory, lambda guide: guide.model_copy(update=fields))


@pytest.fixture
def folder(tmp_path):
    rerun(tmp_path, FIRST)
    return tmp_path


def test_edited_steps_and_the_title_survive_while_the_rest_is_renewed(folder):
    mine = as_edited(FIRST.steps[2], text="Pump the tube to 45 psi.")
    change(folder, title="Mine", steps=(*FIRST.steps[:2], mine))
    for _ in range(2):
        guide = rerun(folder)
        assert (guide.title, guide.steps[:2], guide.steps[2].text) == ("Mine", BETTER.steps[:2], mine.text)
        assert "45 psi" in guide.summary and "60" not in guide.summary and "undo the 2" in guide.summary
        assert (folder / mine.keyframe.path).exists()
        assert guide == load_guide(folder)


def test_a_deleted_step_stays_deleted_even_after_a_run_that_lacked_it(folder):
    change(folder, steps=(FIRST.steps[0], FIRST.steps[2]))
    rerun(folder, make_guide(TEXTS[:1]))
    guide = rerun(folder, FIRST)
    assert guide.steps == (FIRST.steps[0], FIRST.steps[2])
    assert guide.needs == ("tube",)
    assert "screwdriver" not in (folder / "index.html").read_text()


def test_edits_by_hand_in_the_json_are_marked_and_kept(folder):
    fields = json.loads((folder / "summary.json").read_text())
    fields["steps"][0]["text"] = "Loosen the nuts. Never force them."
    fields["summary"] = "My words."
    (folder / "summary.json").write_text(json.dumps(fields))
    for _ in range(2):
        guide = rerun(folder)
        assert (guide.summary, guide.title) == ("My words.", "New")
        assert (guide.steps[0].edited, guide.steps[0].cautions) == (True, ("Never force them.",))
    assert list(folder.glob("summary.*.*")) == []


def test_a_new_step_gives_way_to_the_users_without_being_lost(folder):
    mine = as_edited(make_step(4, 5, "Shift to the top gear."))
    change(folder, steps=(FIRST.steps[0], mine, *FIRST.steps[1:]))
    for _ in range(2):
        spans = [(step.start, step.end, step.edited) for step in rerun(folder).steps]
        assert spans == [(0.5, 4, False), (4, 5, True), (5.5, 9.5, False), (10.5, 14.5, False)]


def test_a_warning_of_a_new_run_is_not_lost_under_an_edit(folder):
    change(folder, steps=(*FIRST.steps[:2], as_edited(FIRST.steps[2], title="Pump")))
    warned = make_guide((*TEXTS[:2], "Pump the tube to 60 psi. Never exceed the marked pressure."))
    (note,) = rerun(folder, warned).warnings
    assert "Never exceed the marked pressure." in note and "0:10" in note


def test_edits_are_never_applied_to_another_video(folder):
    change(folder, title="Mine")
    other = BETTER.model_copy(update={"source": BETTER.source.model_copy(update={"fingerprint": "f2"})})
    with pytest.raises(OutputError, match="another video"):
        rerun(folder, other)
    assert load_guide(folder).title == "Mine"


runs = st.lists(st.integers(0, 60), min_size=2, max_size=10, unique=True).map(
    lambda cuts: make_guide(
        steps=tuple(make_step(a, b, f"Turn it {a} times.") for a, b in pairwise(sorted(cuts)))
    )
)


@given(runs, runs, st.data())
def test_merging_keeps_every_edit_and_the_order_and_is_stable(old, new, data):
    fates = [data.draw(st.sampled_from(["keep", "edit", "delete"])) for _ in old.steps]
    steps = [
        as_edited(step, text="Mine.") if fate == "edit" else step
        for step, fate in zip(old.steps, fates, strict=True)
        if fate != "delete"
    ]
    merged, baseline = carry_edits(new, old.model_copy(update={"steps": tuple(steps)}), old)
    edited = [[(step.interval, step.text) for step in some if step.edited] for some in (merged.steps, steps)]
    assert edited[0] == edited[1]
    assert all(first.end <= second.start for first, second in pairwise(merged.steps))
    assert all(step.start <= step.keyframe.time <= step.end for step in merged.steps if step.keyframe)
    assert carry_edits(new, merged, baseline)[0] == merged


def test_reviewing_a_weak_step_updates_the_count_and_the_narrative(tmp_path):
    note = "{} of 2 steps rest on weak evidence. Watch those parts before you act."
    steps = (
        make_step(0, 4, "Unclear.", confidence=0.1, evidence=()),
        make_step(5, 9, "Unknown.", confidence=0.1, evidence=()),
    )
    vague = make_guide(steps=steps, summary="Nothing is sure.", warnings=(note.format(2),))
    reviewed = vague.model_copy(
        update={"steps": (as_edited(steps[0], text="Tie the knot.", title="Tie the knot"), steps[1])}
    )
    rerun(tmp_path, vague)
    update_guide(tmp_path, lambda guide: follow_edit(guide, reviewed, vague))
    guide = rerun(tmp_path, vague.model_copy(update={"warnings": ("Cut short.", note.format(2))}))
    assert "tie the knot" in guide.summary
    assert guide.warnings == ("Cut short.", note.format(1))
    done = guide.model_copy(update={"steps": guide.steps[:1]})
    assert follow_edit(guide, done, vague).warnings == ("Cut short.",)


def test_deleting_a_weak_step_takes_it_out_of_the_narrative():
    guide = make_guide(steps=(*FIRST.steps[:2], make_step(10, 14, TEXTS[2], confidence=0.1)))
    assert "psi" not in follow_edit(guide, guide.model_copy(update={"steps": guide.steps[:2]}), guide).summary


def test_a_chapter_title_follows_the_steps_that_it_names():
    before = make_guide(chapters=(Chapter(start=0, end=10**6, title="An old name"),))
    steps = tuple(step.model_copy(update={"title": f"New {n}"}) for n, step in enumerate(before.steps))
    after = follow_edit(before, before.model_copy(update={"steps": steps}), before)
    assert after.chapters[0].title.startswith("New 0")
