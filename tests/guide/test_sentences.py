"""A sentence's kind is stored, and follows it through edits."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.editing.operations import Change, Merge, Split
from prism_video.errors import InputError
from prism_video.guide import Kind, Mark, Picture, Quote, Sentence, Step
from prism_video.render.markdown import render_markdown
from tests.store.samples import make_guide

HAZARD = "A frayed cord can electrify the whole casing."


def said(text, kind, start):
    return Sentence(
        text=text,
        kind=kind,
        evidence=(Quote(source="speech", start=start, end=start + 1, text=text, score=1),),
    )


SENTENCES = (
    said("Check the cord.", "action", 0),
    said(HAZARD, "warning", 2),
    said("A torch helps.", "tip", 4),
)
BLURRED = Picture(time=1, path="frames/a.jpg", marks=(Mark(kind="blur", x1=0, y1=0, x2=0.5, y2=0.5),))
STEP = Step(start=0, end=6, title="Check the cord", confidence=0.3, sentences=SENTENCES, pictures=(BLURRED,))


def changed(step=STEP, **fields):
    return (
        Change(op="change", step=0, **fields).apply(make_guide(steps=(step,)), lambda time: None)[0].steps[0]
    )


def kinds(step):
    return [sentence.kind.value for sentence in step.sentences]


def test_a_hazard_with_no_word_of_warning_is_shown_as_one():
    assert STEP.cautions == (HAZARD,)
    assert f"> **Warning: {HAZARD}**\n\n> Tip: A torch helps." in render_markdown(make_guide(steps=(STEP,)))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Usa solo agua fría.", Kind.WARNING),
        ("No words explain this part.", Kind.ACTION),
        ("Never mind.", Kind.TIP),
    ],
)
def test_confirming_a_step_changes_no_kind(text, kind):
    step = changed(STEP.changed(sentences=(Sentence(text=text, kind=kind),)))
    assert (step.edited, step.sentences[0].kind) == (True, kind)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Check the cord. A worn cord can electrify the casing. A torch helps.", "action warning tip"),
        ("Check the cord. Bare copper kills. A torch helps.", "action warning tip"),
        (f"A torch helps. {HAZARD} Check the cord.", "tip warning action"),
        (f"Check the cord, as a{HAZARD[1:]}", "warning"),
        ("Check the cord.\nNever tape it up\nWipe it", "action warning tip"),
        (
            f"Unplug it. Check the cord. {HAZARD} A torch helps. Do not pull.",
            "action action warning tip warning",
        ),
    ],
)
def test_reworded_sentences_keep_their_kinds(text, expected):
    step = changed(text=text)
    assert (step.text, kinds(step)) == (text, expected.split())


def test_kinds_can_be_set():
    assert kinds(changed(kinds=("check", "tip", "warning"))) == ["check", "tip", "warning"]
    with pytest.raises(InputError, match="3 sentences"):
        changed(kinds=("tip",))


def test_splitting_and_merging_keep_each_sentence_whole():
    guide, _ = Split(op="split", step=0, time=1.5).apply(make_guide(steps=(STEP,)), lambda time: None)
    assert [step.sentences for step in guide.steps] == [SENTENCES[:1], SENTENCES[1:]]
    (merged,) = Merge(op="merge", step=0).apply(guide, lambda time: None)[0].steps
    assert (merged.sentences, merged.pictures) == (SENTENCES, (BLURRED,))


def by_hand(change):
    fields = json.loads(STEP.model_dump_json())
    change(fields)
    return Step.model_validate(fields)


def test_whichever_field_is_changed_by_hand_counts():
    assert by_hand(lambda fields: None) == STEP
    assert kinds(by_hand(lambda fields: fields.update(text=f"Check the plug. {HAZARD}"))) == [
        "action",
        "warning",
    ]
    assert by_hand(lambda fields: fields["sentences"][0].update(text="Look.")).text.startswith(
        "Look. A frayed"
    )
    assert by_hand(lambda fields: fields["sentences"][1].update(kind="tip")).cautions == ()
    assert kinds(by_hand(lambda fields: fields["cautions"].append("A torch helps.")))[-1] == "warning"
    assert by_hand(lambda fields: fields.update(keyframe={"time": 1, "path": "frames/a.jpg"})).pictures == (
        BLURRED,
    )


@given(
    st.lists(
        st.sampled_from(["Stir.", "1.", "approx.", "it", " ", "\n", "\n\n", "。", "不要", "Dr.", "?"])
    ).map("".join)
)
def test_any_text_is_kept_as_it_was_typed(text):
    step = changed(text=text)
    assert step.text == text.strip()
    assert Step.model_validate_json(step.model_dump_json()) == step
