"""The narrated how-to sets: their readers and their metrics."""

import json

from prism_video.evaluation import columns
from prism_video.evaluation.datasets.catalog import DATASETS, part_of, video_id
from prism_video.evaluation.translations import score_translations, translation_pairs
from prism_video.guide import Finding
from tests.store.samples import make_guide

SENTENCES = """video_id\tcategory\tstart\tend\ttext\tlabel
abcdefghijk\tCars\t0\t4\t"Loosen the wheel nuts\tinstruction
abcdefghijk\tCars\t\t\tand chock the rear axle\tearly instruction
abcdefghijk\tCars\t5\t9\tnever use a screwdriver\twarning
abcdefghijk\tCars\t10\t12\tI got the tube at a fair\tside note
abcdefghijk\tCars\t90\t95\tpump the tube\tinstruction
abcdefghijk\tCars\t96\t99\tno label\t
"""


def means(found):
    return {name: round(column.estimate().mean) for name, column in found.items()}


def test_a_sentence_is_kept_if_its_words_are_in_a_step_near_it(tmp_path):
    (tmp_path / "sentences.tsv").write_text(SENTENCES)
    references = DATASETS["htm-type"].read(tmp_path / "sentences.tsv")
    video = video_id("cars_abcdefghijk.srt", references)
    assert means(columns.kept([columns.Case(video, references[video], make_guide())])) == {
        "instructions_kept": 33,
        "warnings_and_tips_kept": 100,
        "chatter_kept": 0,
        "words_in_long_sentences": 0,
    }


def test_only_the_steps_that_a_video_shows_are_scored(tmp_path):
    rows = [
        "video_id step name start end",
        "a 1 lift 0 4",
        "a 2 turn 10 14",
        "a 2 turn 40 44",
        "a 3 drop 50 60",
        "b 4 rest 0 1",
    ]
    (tmp_path / "task.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    reference = DATASETS["crosstask"].read(tmp_path / "task.tsv")["a"]
    assert reference.checklist == ("lift", "turn", "drop", "rest")
    findings = (
        Finding(item="lift", status="seen", start=9, end=11),
        Finding(item="turn", status="cannot_tell", start=46, end=50),
        *(Finding(item=item, status="missing") for item in ("drop", "rest")),
    )
    found = columns.checklist([columns.Case("a", reference, make_guide(checklist=findings))])
    assert means(found) == {"steps_placed": 33, "true_steps_called_missing": 33}


def test_tutorials_are_joined_on_their_ids(tmp_path):
    segment = {"title": "crop", "timestamps": {"start": "1.5", "end": "9"}}
    (tmp_path / "segments.json").write_text(json.dumps([{"video_id": "7", "segments": [segment, segment]}]))
    sentences = [
        {"sent": "Crop it.", "begin": 2, "end": 4},
        {"sent": "Unaligned.", "begin": None, "end": None},
    ]
    (tmp_path / "timed_dev.json").write_text(json.dumps([{"video_id": 7, "transcripts": sentences}]))
    reference = DATASETS["tutorialvqa"].read(tmp_path)["7"]
    assert ([(cue.start, cue.end) for cue in reference.steps], [cue.text for cue in reference.narration]) == (
        [(1.5, 9)],
        ["Crop it."],
    )


def test_every_third_video_is_held_out():
    references = dict.fromkeys("gfedcba")
    assert (sorted(part_of(references, "held-out")), sorted(part_of(references, "tuning"))) == (
        list("adg"),
        list("bcef"),
    )


def test_a_translation_is_scored_by_the_times_of_its_actions(tmp_path):
    for name in ("a.en.srt", "a.zh-CN.srt", "b.fr.srt"):
        (tmp_path / name).touch()
    assert translation_pairs(tmp_path) == {tmp_path / "a.zh-CN.srt": tmp_path / "a.en.srt"}
    english, other = (
        make_guide(("Open it.", "Fill it.", "Shut it.", "Dry it.")),
        make_guide(("Ouvrez.", "Jamais trop.")),
    )
    metrics = score_translations({"a": (other, english)}).metrics
    assert (metrics["actions_as_actions"].mean, metrics["actions_kept"].mean) == (25, 50)
