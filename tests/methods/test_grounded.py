import json

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prism_video import Summarizer
from prism_video.errors import InputError, SettingsError
from prism_video.types import Cue, TextBox, Transcript
from tests.fakes.colours import COLOURS, colour_of, toy_summarizer, write_subtitles, write_video


def test_narration_becomes_steps_whose_pictures_show_them(silent, narration, tmp_path):
    guide = toy_summarizer().run(silent, tmp_path / "guide", subtitles=narration)

    assert [step.text for step in guide.steps] == [
        "Paint the red wall with 2 coats.",
        "Sand the green wall. Do not use water.",
        "Polish the blue wall for 10 minutes.",
        "Wipe the yellow wall.",
    ]
    pictures = [
        cv2.imread(str(tmp_path / "guide" / step.keyframe.path), cv2.IMREAD_COLOR_RGB) for step in guide.steps
    ]
    assert [colour_of(picture) for picture in pictures] == list(COLOURS)
    assert guide.cautions == ("Do not use water.",)
    assert guide.stats.vlm_images == 0
    assert len(guide.importance) == guide.stats.sampled == 94
    assert {label.reason for label in guide.labels} == {"", "chatter"}


def test_a_step_lasts_while_the_picture_shows_it_and_stops_at_the_farewell(silent, narration):
    steps = toy_summarizer().run(silent, subtitles=narration).steps
    assert [step.end for step in steps] == pytest.approx([12, 24, 36, 43], abs=1.5)


def test_the_title_sequence_of_a_narrated_video_is_no_step(silent, tmp_path):
    words = write_subtitles(tmp_path / "a.srt", [(13, 16, "Sand the green wall.")])
    assert toy_summarizer().run(silent, subtitles=words).steps[0].text == "Sand the green wall."


def test_subtitles_of_a_longer_cut_are_pointed_out(silent, tmp_path):
    words = write_subtitles(tmp_path / "a.srt", [(1, 4, "Sand the wall."), (90, 95, "Paint the wall.")])
    assert toy_summarizer().run(silent, subtitles=words).warnings[0].startswith("The subtitles run to 1:35")


def test_pictures_never_veto_speech(silent, tmp_path):
    words = write_subtitles(tmp_path / "a.srt", [(1, 4, "Unplug the purple lamp.")])
    assert toy_summarizer().run(silent, subtitles=words).steps[0].text == "Unplug the purple lamp."


def test_a_silent_video_gets_checked_captions_marked_for_review(silent):
    steps = toy_summarizer().run(silent).steps
    assert {step.title.removesuffix(" (continued)") for step in steps} == {
        f"Painting a {name} wall" for name in COLOURS
    }
    assert all(step.weak for step in steps)


def test_a_caption_that_the_picture_does_not_bear_out_is_dropped(silent):
    guide = toy_summarizer("A person is cutting a piece of wood.").run(silent)
    assert guide.steps
    assert "wood" not in guide.summary + "".join(step.title + step.text for step in guide.steps)
    assert {label.reason for label in guide.labels} == {"the picture does not bear it out"}


def test_a_long_silent_video_sends_at_most_four_percent_of_its_frames(tmp_path):
    video = write_video(tmp_path / "long.mp4", [(name, 5) for name in COLOURS] * 16)
    stats = toy_summarizer().run(video).stats
    assert 0 < stats.vlm_images <= 0.04 * stats.sampled


def test_text_on_screen_gives_steps_and_a_watermark_does_not(silent):
    class Reader:
        def read(self, images):
            mark = TextBox("Wall World", 1.0, 0.8, 0.9, 1.0, 0.95)
            order = TextBox("Sand for 5 minutes", 0.99, 0.2, 0.4, 0.8, 0.5)
            return [[mark, order] if colour_of(image) == "green" else [mark] for image in images]

    summarizer = toy_summarizer()
    summarizer.models.screen_reader = Reader()
    written = [step for step in summarizer.run(silent).steps if step.evidence[0].source == "screen"]
    assert [step.text for step in written] == ["Sand for 5 minutes."]
    assert written[0].start == pytest.approx(12, abs=1)


def test_a_subtitle_file_alone_gives_steps_without_pictures(narration):
    guide = toy_summarizer().run(narration)
    assert len(guide.steps) == 4
    assert {step.keyframe for step in guide.steps} == {None}
    with pytest.raises(InputError, match="no pictures"):
        toy_summarizer(method="paper").run(narration)


def test_a_long_guide_reaches_the_end_in_chapters(tmp_path):
    lines = [(30 * n, 30 * n + 4, f"Now tighten the bolt on panel {n}.") for n in range(360)]
    guide = toy_summarizer().run(write_subtitles(tmp_path / "long.srt", lines))
    assert guide.steps[-1].text.endswith("panel 359.")
    assert 10 <= len(guide.chapters) <= 25
    assert (guide.chapters[0].start, guide.chapters[-1].end) == (guide.steps[0].start, guide.steps[-1].end)


def test_a_truncated_video_says_where_it_stops(demo_video, tmp_path):
    cut = tmp_path / "cut.mp4"
    cut.write_bytes(demo_video.read_bytes()[: demo_video.stat().st_size // 2])
    guide = toy_summarizer(ablate="video-only").run(cut)
    assert guide.steps
    assert "The picture stops at 0:" in guide.warnings[0]


def test_damage_in_the_middle_is_named(demo_video, tmp_path):
    class Deaf:
        def find_voice(self, audio):
            return []

    data = bytearray(demo_video.read_bytes())
    data[len(data) * 4 // 10 : len(data) * 6 // 10] = bytes(len(data) * 6 // 10 - len(data) * 4 // 10)
    (tmp_path / "holed.mp4").write_bytes(data)
    summarizer = toy_summarizer()
    summarizer.models.voice_detector = Deaf()
    assert summarizer.run(tmp_path / "holed.mp4").warnings[0].startswith("The file has no sound at 0:1")


def test_the_moment_before_a_black_ending_is_no_step(tmp_path):
    frames = tmp_path / "frames"
    frames.mkdir()
    for number in range(20):
        cv2.imwrite(str(frames / f"{number}.png"), np.eye(64, dtype=np.uint8) * (255 if number < 8 else 0))
    words = write_subtitles(tmp_path / "a.srt", [(0, 6, "Sand the wall.")])
    steps = toy_summarizer(frame_rate=1).run(frames, subtitles=words).steps
    assert [step.text for step in steps] == ["Sand the wall."]


def test_a_still_picture_is_given_no_action(tmp_path):
    for number in range(8):
        cv2.imwrite(str(tmp_path / f"{number}.png"), np.eye(64, dtype=np.uint8) * 255)
    guide = toy_summarizer(frame_rate=1).run(tmp_path)
    assert ([step.title for step in guide.steps], guide.stats.vlm_images) == (["Part 1, as pictured"], 0)


def test_a_guide_holds_no_path_of_the_machine(silent, tmp_path):
    checklist = tmp_path / "list.txt"
    checklist.write_text("Paint the wall\n")
    guide = toy_summarizer(expect=checklist).run(silent)
    assert guide.settings["expect"] == "list.txt"
    assert str(tmp_path) not in json.dumps(guide.model_dump(mode="json"))


def test_an_error_from_progress_ends_the_run_and_writes_nothing(silent, tmp_path):
    def cancel(stage, done, total):
        if stage == "save":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        toy_summarizer().run(silent, tmp_path / "guide", progress=cancel)
    assert not (tmp_path / "guide").exists()


LINES = [
    "Paint the red wall.",
    "Then stir it.",
    "Do not rush.",
    "Hello!",
    "Now add 2 cups and wait.",
    "and the",
]


@settings(max_examples=20)
@given(st.lists(st.tuples(st.floats(0, 60), st.floats(0, 9), st.sampled_from(LINES)), min_size=1, max_size=9))
def test_steps_are_ordered_in_range_and_hold_their_keyframes(silent, tmp_path_factory, cues):
    lines = [(start, start + length, text) for start, length, text in sorted(cues)]
    words = write_subtitles(tmp_path_factory.mktemp("cues") / "a.srt", lines)
    guide = toy_summarizer().run(silent, subtitles=words)
    edges = [time for step in guide.steps for time in (step.start, step.end)]
    assert edges == sorted(edges)
    assert all(0 <= time <= guide.source.duration for time in edges)
    for step in guide.steps:
        assert step.evidence
        assert 0 <= step.confidence <= 1
        assert step.keyframe is None or step.start <= step.keyframe.time <= step.end


def test_a_checklist_may_be_a_list(narration):
    guide = toy_summarizer().run(narration, expect=["Sand the green wall", "Wipe the yellow wall"])
    assert (
        [finding.item for finding in guide.checklist]
        == guide.settings["expect"]
        == ["Sand the green wall", "Wipe the yellow wall"]
    )
    with pytest.raises(InputError, match="0 items"):
        toy_summarizer().run(narration, expect=[" "])


def test_a_model_object_must_have_a_role_and_fit_it():
    with pytest.raises(SettingsError, match="no model called ears"):
        Summarizer(ears=object())
    with pytest.raises(SettingsError, match="has no transcribe"):
        Summarizer(transcriber="openai/whisper-tiny")


def test_a_transcriber_of_ones_own_is_never_mistaken_for_another(demo_video):
    class Always:
        def __init__(self, text):
            self.text = text

        def find_voice(self, audio):
            return [range(16_000)]

        def transcribe(self, clips, language):
            return [Transcript((Cue(0, 1, self.text),), "en")]

    for text in ("Sand the wall.", "Paint the wall."):
        own = Always(text)
        assert (
            toy_summarizer(models={"transcriber": own, "voice_detector": own}).run(demo_video).steps[0].text
            == text
        )


def test_another_amount_on_screen_is_shown_beside_the_spoken_one(silent, tmp_path):
    class Reader:
        def read(self, images):
            order = TextBox("Sand for 15 minutes", 0.99, 0.2, 0.4, 0.8, 0.5)
            return [[order] if colour_of(image) == "green" else [] for image in images]

    words = write_subtitles(tmp_path / "a.srt", [(13, 17, "Sand it for 50 minutes.")])
    step = toy_summarizer(models={"screen_reader": Reader()}).run(silent, subtitles=words).steps[0]
    assert (step.text, step.weak) == ("Sand it for 50 minutes. On screen: “Sand for 15 minutes”.", True)


def test_the_summary_is_short_however_long_the_guide(tmp_path):
    lines = [(30 * n, 30 * n + 4, f"Now tighten the long rusty bolt on side panel {n}.") for n in range(40)]
    summary = toy_summarizer().run(write_subtitles(tmp_path / "long.srt", lines)).summary
    assert "40 steps" in summary and 1 < summary.count("tighten") <= 5 and len(summary.split()) <= 80


def test_subtitles_name_their_language(tmp_path):
    lines = [(1, 4, "Coupez les oignons."), (5, 9, "Ne laissez pas brûler le beurre.")]
    assert toy_summarizer().run(write_subtitles(tmp_path / "a.srt", lines)).language == "fr"
