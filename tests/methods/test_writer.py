"""Whole guides from a scripted writer, in the toy world."""

import re

import docx
import pytest

from prism_video.export import export
from prism_video.guide import Phrase
from prism_video.render.html import render_html
from prism_video.render.markdown import render_markdown
from prism_video.types import Reply
from tests.fakes.colours import toy_summarizer, write_subtitles
from tests.fakes.generator import FakeGenerator
from tests.fakes.writer import copying, fake_writer, place_of, review, step

TRUE = {
    "paint": "Give the red wall 2 coats of paint.",
    "sand": "Smooth the green wall with **Sander**.",
    "water": "Never wet it.",
    "polish": "Buff the blue wall for 10 minutes.",
}


def draft(more=lambda prompt: {}, **changes):
    def write(prompt):
        texts = TRUE | changes
        steps = [step(words.title(), (text, words), prompt=prompt) for words, text in texts.items() if text]
        return {"title": "Redo the walls", "summary": "Paint, sand and buff.", "steps": steps} | more(prompt)

    return write


def guide_by(writer, /, *inputs, **settings):
    return toy_summarizer(models={"writer": writer}, **settings).run(inputs[0], subtitles=inputs[-1])


def texts(guide):
    return [sentence.text for one in guide.steps if not one.seen_only for sentence in one.sentences]


def test_a_true_paraphrase_stands_after_two_requests_with_no_picture(silent, narration):
    writer = fake_writer(draft())
    guide = guide_by(writer, silent, narration)
    assert texts(guide)[:4] == [text.replace("**", "") for text in TRUE.values()]
    assert (guide.title, guide.summary, guide.cautions) == (
        "Redo the walls",
        "Paint, sand and buff.",
        ("Never wet it.",),
    )
    assert [one.evidence[0].text for one in guide.steps[:1]] == [
        "First we're going to paint the red wall with 2 coats."
    ]
    assert [len(request.pictures) for request in writer.requests] == [0, 0]
    assert "with **Sander**." in render_markdown(guide) and "with <strong>Sander</strong>." in render_html(
        guide
    )


def test_a_fault_is_named_to_the_writer_and_its_mended_sentence_stands(narration):
    wrong, right = "Buff the blue wall every 10 minutes.", "Buff the wall for 10 minutes."
    writer = fake_writer(draft(polish=wrong), lambda prompt: review(prompt, {wrong: right}))
    guide = guide_by(writer, narration)
    assert f"{wrong} <= MUST" in writer.requests[1].prompt
    assert right in texts(guide) and not guide.warnings


def test_a_fault_that_stays_gives_the_readers_step_and_the_guide_says_so(narration):
    guide = guide_by(fake_writer(draft(polish="Buff the blue wall for 20 minutes.")), narration)
    assert texts(guide)[0] == TRUE["paint"] and texts(guide)[-1] == "Polish the blue wall for 10 minutes."
    assert guide.warnings == (
        "At 0:25 the writer's wording failed the check, so the video's own words stand there.",
    )


def test_what_the_review_finds_invented_goes_and_what_it_finds_missing_comes(narration):
    def reviewing(prompt):
        wipe = {"text": "Wipe the yellow wall.", "lines": [place_of("wipe", prompt)]}
        return review(prompt, {"Varnish": ""}, [wipe])

    guide = guide_by(fake_writer(draft(welcome="Varnish the floor."), reviewing), narration)
    assert "Varnish the floor." not in texts(guide) and texts(guide)[-1] == "Wipe the yellow wall."


def test_an_uncited_warning_is_put_back(narration):
    assert guide_by(fake_writer(draft(water="")), narration).cautions == ("Do not use water.",)


def test_steps_in_the_wrong_order_are_put_in_that_of_the_video(narration):
    guide = guide_by(fake_writer(lambda prompt: {"steps": draft()(prompt)["steps"][::-1]}), narration)
    assert texts(guide)[0] == TRUE["paint"] and texts(guide)[-1] == TRUE["polish"]


@pytest.mark.parametrize(
    "writer",
    [
        FakeGenerator("Sure! Here is your guide."),
        FakeGenerator(Reply("", complete=False, declined=True)),
        fake_writer(lambda prompt: {"steps": []}),
        fake_writer(draft(), lambda prompt: {"wrong": []}),
        fake_writer(draft(), lambda prompt: {"wrong": [{"claim": number} for number in range(99)]}),
    ],
    ids=["prose", "filtered", "no steps", "passes all", "faults all"],
)
def test_a_weak_writer_leaves_the_guide_as_it_is_with_none(silent, narration, writer):
    alone, guide = toy_summarizer().run(silent, subtitles=narration), guide_by(writer, silent, narration)
    assert (guide.title, guide.summary, guide.steps) == (alone.title, alone.summary, alone.steps)
    assert "no draft that could be trusted" in guide.warnings[0]


@pytest.mark.parametrize(("meant", "mended"), [("ice", True), ("butter", False), ("eight", False)])
def test_a_correction_must_sound_alike_and_be_no_number(tmp_path, meant, mended):
    words = write_subtitles(tmp_path / "a.srt", [(1, 4, "Apply eyes for ten minutes.")])
    writer = fake_writer(
        lambda prompt: copying(prompt) | {"corrections": [{"line": 1, "heard": "eyes", "meant": meant}]}
    )
    guide = guide_by(writer, words)
    assert (f"Apply {meant} for" in writer.requests[1].prompt) is mended
    assert guide.steps[0].evidence[0].text == "Apply eyes for ten minutes."


def test_what_is_unclear_is_noted_and_marks_its_step(narration):
    def unclear(prompt):
        return {"unclear": [{"text": "Which polish is not said.", "lines": [place_of("polish", prompt)]}]}

    guide = guide_by(fake_writer(draft(unclear)), narration)
    assert [one.weak for one in guide.steps] == [False, False, False, True]
    assert guide.warnings == ("Unclear at 0:25: Which polish is not said.",)


def test_an_hour_fits_a_small_context_and_loses_no_step_at_the_joins(tmp_path):
    lines = [
        (6 * at, 6 * at + 5, f"Fit bracket number {at + 2} to the long side of the frame.")
        for at in range(600)
    ]
    writer = fake_writer(other=lambda prompt: {"title": "Fit the brackets", "text": "Fit each bracket."})
    guide = guide_by(writer, write_subtitles(tmp_path / "hour.srt", lines))
    assert texts(guide) == [text for *_, text in lines] and not guide.warnings
    assert 8 < len(writer.requests) < 30 and guide.title == "Fit the brackets"


def test_a_chapter_that_fails_keeps_the_readers_steps_between_the_others(tmp_path):
    lines = [(6 * at, 6 * at + 5, f"Now fit bracket number {at + 2}.") for at in range(300)]
    writer = fake_writer(lambda prompt: {} if "part 2 of" in prompt else copying(prompt), context_size=4096)
    guide = guide_by(writer, write_subtitles(tmp_path / "long.srt", lines))
    assert [int(re.findall(r"\d+", text)[0]) for text in texts(guide)] == list(range(2, 302))
    assert {text.split()[0] for text in texts(guide)} == {"Now", "Fit"} and "no draft of" in guide.warnings[0]


def test_the_papers_method_lets_a_writer_make_steps_of_the_transcript(silent, narration):
    assert texts(guide_by(fake_writer(draft()), silent, narration, method="paper"))[0] == TRUE["paint"]


def backwards(prompt):
    """A language in which every word is spelled from its end."""
    items = re.findall(r"^(\d+)\. (.*)$", prompt, re.MULTILINE)
    return {
        "texts": [
            {"number": int(at), "text": re.sub(r"[^\W\d]+", lambda word: word[0][::-1], text)}
            for at, text in items
        ]
    }


@pytest.mark.parametrize("typed", ["Arabic", "arabic ", "ar", "ar_EG"])
def test_the_whole_guide_is_in_the_language_asked_for(narration, typed, tmp_path):
    summarizer = toy_summarizer(
        models={"writer": fake_writer(draft(), other=backwards)}, writer="any", language=typed
    )
    guide = summarizer.run(narration, tmp_path / "guide")
    assert (guide.language, guide.title, guide.cautions) == ("ar", "odeR eht sllaw", ("reveN tew ti.",))
    export(tmp_path / "guide", tmp_path / "guide.docx")
    printed = "".join(docx.Document(tmp_path / "guide.docx").element.itertext())
    shown = re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", " ", render_html(guide))
    for page in (printed, shown, render_markdown(guide)):
        assert "sgninraW" in page and not [phrase for phrase in Phrase if phrase.value in page]


def test_a_step_whose_translation_changes_a_number_keeps_its_language(narration):
    writer = fake_writer(draft(), other=lambda prompt: backwards(prompt.replace("10 minutes", "12 minutes")))
    guide = guide_by(writer, narration, writer="any", language="ar")
    assert texts(guide)[-1] == TRUE["polish"] and guide.warnings[0].startswith("1 of 4 steps keep")


def test_a_weak_model_is_asked_for_no_draft_in_a_small_context(narration):
    weak = fake_writer(reviewing=lambda prompt: {"wrong": []}, context_size=4096)
    guide = toy_summarizer(models={"writer": weak}).run(narration)
    assert [request.prompt.split()[0] for request in weak.requests] == ["Check"]
    assert guide.steps == toy_summarizer().run(narration).steps
