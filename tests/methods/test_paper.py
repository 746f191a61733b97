import pytest

from tests.fakes.colours import COLOURS, toy_summarizer


def paper(video, subtitles=None, **settings):
    return toy_summarizer(method="paper", **settings).run(video, subtitles=subtitles)


def test_every_stage_narrows_the_frames_and_all_images_are_counted(silent):
    guide = paper(silent)
    stats = guide.stats
    assert stats.sampled == 47
    assert stats.sampled > stats.candidates > stats.captioned > 0
    assert stats.candidates >= stats.anchored > 0
    assert stats.windows == -(-stats.anchored // 4) == len(guide.steps)
    assert stats.vlm_images == stats.captioned + stats.windows


def test_ablations_change_the_frame_counts_as_in_the_paper(silent):
    full = paper(silent).stats
    no_stage1, no_stage2, nothing = (
        paper(silent, ablate=name).stats for name in ("no-stage1", "no-stage2", "no-processing")
    )
    assert no_stage1.candidates == full.sampled
    assert (no_stage2.candidates, no_stage2.captioned) == (full.candidates, 0)
    assert no_stage2.windows == -(-full.candidates // 4)
    assert nothing.vlm_images == nothing.windows == full.sampled


def test_the_transcript_is_fused_unless_the_run_is_video_only(silent, narration):
    assert "2 coats" in paper(silent, narration).summary
    assert "2 coats" not in paper(silent, narration, ablate="video-only").summary


def test_each_told_action_is_a_step_with_its_words_as_evidence(silent, narration):
    told = [step for step in paper(silent, narration).steps if step.evidence[0].source == "speech"]
    assert [step.evidence[0].start for step in told] == [2, 13, 25, 37]
    assert told[1].cautions == ("Do not use water.",) and "2 coats" in told[0].text


def test_labels_list_their_frames(silent):
    for label in paper(silent).labels:
        scene = next(index for index, name in enumerate(COLOURS) if name in label.text)
        assert label.frames
        assert all(12 * scene <= time < 12 * (scene + 1) for time in label.frames)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("fps", 2),
        ("penalty", 1000),
        ("change_threshold", 0.01),
        ("spread_threshold", 10),
        ("group_size", 2),
        ("match_threshold", 0.999),
        ("window_size", 2),
        ("sampling", "even"),
    ],
)
def test_each_parameter_changes_the_result(silent, name, value):
    def result(**settings):
        guide = paper(silent, **settings)
        return guide.steps, guide.segments, guide.labels

    assert result(**{name: value}) != result()


def test_about_reaches_the_prompts(silent):
    summarizer = toy_summarizer(method="paper", about="decorating a flat")
    summarizer.run(silent)
    assert "decorating a flat" in summarizer.models.captioner.requests[0].prompt
