import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.errors import ModelError
from prism_video.paper.merge import fuse_transcript, merge_tree
from prism_video.prompts import Prompts
from prism_video.types import Reply
from prism_video.writing.requests import pack
from tests.fakes.generator import FakeGenerator, echo, fenced

PROMPTS = Prompts(None, "wiring")
NOTES = ["A hand strips the cable.", "A hand twists the strands.", "A hand solders the joint."]
SUMMARY = " ".join(NOTES)
SPEECH = "Hello everyone! Strip about 10 mm. Never breathe the fumes. Please subscribe."


def clips(count):
    return [f"A hand fastens clip {n}." for n in range(count)]


def shorten(request):
    found = re.findall(r"\d+", fenced(request)[0])
    return f"A hand fastens clip {found[0]}, and more, and clip {found[-1]}."


def test_a_capable_writer_merges_by_levels_into_one_text():
    writer = FakeGenerator(shorten, 512)
    assert merge_tree(clips(900), writer, PROMPTS) == "A hand fastens clip 0, and more, and clip 899."
    sizes = [len(batch) for batch in writer.batches]
    assert len(sizes) >= 3
    assert sizes == sorted(set(sizes), reverse=True)
    assert [line for request in writer.batches[0] for line in fenced(request)[0].splitlines()] == clips(900)


def cut_off(request):
    return Reply(echo(request)[: 4 * request.max_tokens], complete=False)


@pytest.mark.parametrize("answer", [echo, cut_off, lambda request: f"{echo(request)} That is the wiring."])
def test_a_writer_that_never_shortens_ends_and_drops_no_window(answer):
    assert merge_tree(clips(5000), FakeGenerator(answer, 2048), PROMPTS) == " ".join(clips(5000))


@pytest.mark.parametrize(
    "answer",
    [
        "",
        "No",
        NOTES[0],
        f"{SUMMARY} It takes 5 minutes.",
        "A pirate strips, twists and solders, singing loud sea shanties aboard.",
    ],
)
def test_a_merge_that_skips_or_invents_is_refused(answer):
    assert merge_tree(NOTES, FakeGenerator(answer), PROMPTS) == SUMMARY


def test_nothing_to_merge_asks_nothing():
    writer = FakeGenerator()
    assert [merge_tree(texts, writer, PROMPTS) for texts in ([], ["", " "], ["", "One."])] == ["", "", "One."]
    assert fuse_transcript(SUMMARY, " ", writer, PROMPTS) == SUMMARY
    assert writer.requests == []


def test_a_context_too_small_for_the_prompt_is_named():
    with pytest.raises(ModelError, match="context of 200 tokens is too small"):
        merge_tree(NOTES, FakeGenerator(echo, 200), PROMPTS)


@given(st.lists(st.text("ab .界", max_size=200), max_size=8), st.integers(8, 60))
def test_packing_fits_and_loses_nothing(texts, room):
    groups = pack(texts, room, len)
    assert all(len("\n".join(group)) <= room for group in groups)
    assert "".join(map("".join, groups)).replace(" ", "") == "".join(texts).replace(" ", "")


def test_a_measure_or_a_warning_that_a_fusion_lost_is_quoted_after_it():
    fused = "Hello. Strip the cable, twist the strands and solder the joint."
    result = fuse_transcript(SUMMARY, SPEECH, FakeGenerator(fused), PROMPTS)
    assert result == f"{fused} Strip about 10 mm. Never breathe the fumes."


def test_a_good_fusion_is_taken():
    fused = "Strip 10 mm of the cable, twist the strands and solder the joint. Never breathe the fumes."
    assert fuse_transcript(SUMMARY, SPEECH, FakeGenerator(fused), PROMPTS) == fused


@pytest.mark.parametrize(
    "answer",
    [
        "Strip 20 mm of the cable. Never breathe the fumes.",
        "Strip 10 cm of the cable. Never breathe the fumes.",
        "Strip 10 mm of the cable. Breathe the fumes.",
        SUMMARY,
        "",
    ],
)
def test_a_bad_fusion_gives_way_to_the_narrators_relevant_sentences(answer):
    fused = fuse_transcript(SUMMARY, SPEECH, FakeGenerator(answer), PROMPTS)
    assert fused == f"{SUMMARY} Strip about 10 mm. Never breathe the fumes."


@pytest.mark.parametrize("end", [".", ""])
@pytest.mark.parametrize("summary", ["", SUMMARY, " ".join(clips(500))], ids=["none", "short", "long"])
def test_all_of_a_long_transcript_is_read_within_the_context(summary, end):
    writer = FakeGenerator("", 1024)
    fused = fuse_transcript(
        summary, " ".join(f"Cut wire{n}x to 5 mm{end}" for n in range(1500)), writer, PROMPTS
    )
    assert (
        len({word for request in writer.requests for word in re.findall(r"wire\d+x", request.prompt)}) == 1500
    )
    assert all(sentence in fused for sentence in summary.split(". "))
