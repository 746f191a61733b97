"""What the text on screen does to a guide's steps and to its choice of pictures."""

import pytest

from prism_video.screen.scripts import is_unread
from prism_video.types import TextBox
from tests.fakes.colours import colour_of, toy_summarizer, write_subtitles, write_video


def showing(**lines):
    """A screen reader that finds these lines in the frames of each colour."""

    class Reader:
        def read(self, images):
            return [list(lines.get(colour_of(image), ())) for image in images]

    return {"screen_reader": Reader()}


def caption(text, score=0.99):
    return TextBox(text, score, 0.2, 0.8, 0.8, 0.9)


def test_a_handle_in_a_corner_hides_no_caption(silent):
    handle = TextBox("@wallworld", 0.99, 0.02, 0.02, 0.2, 0.08)
    lines = showing(
        red=[handle, caption("Sand for 5 minutes")], green=[handle, caption("Rinse for 2 minutes")]
    )
    texts = [step.text for step in toy_summarizer(models=lines).run(silent).steps]
    assert texts[:2] == ["Sand for 5 minutes.", "Rinse for 2 minutes."]


def test_an_action_is_not_pictured_by_a_frame_that_forbids_something(silent, tmp_path):
    words = write_subtitles(tmp_path / "a.srt", [(8, 22, "Wipe the green wall.")])
    plain = toy_summarizer().run(silent, subtitles=words).steps[0]
    banned = (
        toy_summarizer(models=showing(green=[caption("Do not use bleach")]))
        .run(silent, subtitles=words)
        .steps[0]
    )
    assert 12 <= plain.keyframe.time < 24 and banned.keyframe.time < 11


def test_a_step_with_only_such_frames_has_no_picture(silent, tmp_path):
    words = write_subtitles(
        tmp_path / "a.srt", [(15, 18, "Call the owner."), (19, 28, "Wipe the blue wall.")]
    )
    guide = toy_summarizer(models=showing(green=[caption("Do not use bleach")])).run(silent, subtitles=words)
    (call,) = (step for step in guide.steps if step.text.startswith("Call"))
    assert call.pictures == ()


def test_an_unexplained_part_of_several_shots_is_a_strip_of_pictures(tmp_path):
    video = write_video(tmp_path / "a.mp4", [("red", 2), ("green", 2), ("blue", 2)])
    (step,) = toy_summarizer(answer=lambda request: "A room.").run(video).steps
    assert {int(picture.time // 2) for picture in step.pictures} == {0, 1, 2}


def test_writing_that_cannot_be_read_is_reported_and_its_digits_make_no_step(silent):
    guide = toy_summarizer(models=showing(green=[caption("200 g", 0.88)])).run(silent)
    assert guide.warnings[0].startswith("Text on screen could not be read, first at 0:12")
    assert "200" not in " ".join(step.text for step in guide.steps)


@pytest.mark.parametrize(
    ("text", "score", "squares", "unread"),
    [
        ("", 0.99, 7, True),  # as Cyrillic comes back
        ("20", 0.88, 8, True),
        ("Không chm vào dây đin", 0.99, 9.5, True),
        ("Do not touch the wire", 0.99, 9.4, False),
        ("Coupez le câble à côté", 0.99, 9.4, False),
        ("不要触摸电线", 0.99, 5.5, False),
        ("350 / 180", 0.99, 4, False),
        ("", 0.0, 9, True),  # and Arabic
        ("", 0.0, 2, False),  # a logo
    ],
)
def test_a_line_with_too_few_letters_for_its_width_is_unread(text, score, squares, unread):
    assert is_unread(TextBox(text, score, 0, 0, 0.08 * squares, 0.08), aspect=1) == unread
