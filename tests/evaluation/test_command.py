"""`prism eval` from its arguments to its files, with a scripted pipeline."""

import csv
import json
import sys
from typing import get_args

import numpy as np
import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from prism_video.cli.commands import evaluate
from prism_video.errors import InputError, MissingExtraError, ModelError, PrismError, SettingsError
from prism_video.evaluation import instructions
from prism_video.evaluation.datasets.catalog import DATASETS
from prism_video.evaluation.datasets.reference import Reference
from prism_video.evaluation.experiments import sample
from prism_video.evaluation.report import score
from prism_video.evaluation.results import Results, guide_of
from prism_video.evaluation.scorers import Scorers
from prism_video.evidence.remarks import Remark
from prism_video.guide import Finding, Quote, Span, Stats
from prism_video.store import save_guide
from prism_video.tags import Role
from prism_video.types import Cue

STEPS = [Cue(0, 10, "Sand the door."), Cue(10, 40, "Paint it blue.")]
VIDEOS = ["-a", "=b", "007"]


def prism_eval(*arguments):
    app = typer.Typer()
    evaluate.register(app)
    return CliRunner().invoke(app, ["eval", *map(str, arguments)])


def metrics(result, run="results"):
    assert result.exception is None
    return json.loads(result.stdout)[run]["metrics"]


@pytest.fixture
def labels(tmp_path):
    steps = [{"segment": [step.start, step.end], "sentence": step.text} for step in STEPS]
    splits = dict.fromkeys([*VIDEOS, "absent"], "validation") | {"other": "training"}
    path = tmp_path / "labels.json"
    path.write_text(
        json.dumps(
            {"database": {name: {"subset": split, "annotations": steps} for name, split in splits.items()}}
        )
    )
    return ["--dataset", "youcook2", "--annotations", path, "--metric", "spans"]


@pytest.fixture
def guides(tmp_path):
    for index, (video, steps) in enumerate(
        zip([*VIDEOS, "stranger"], [STEPS, STEPS[:1], [], STEPS], strict=True)
    ):
        save_guide(tmp_path / "guides" / str(index), guide_of(f"{video}.mp4", steps), {})
    return tmp_path / "guides"


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "in").mkdir()
    for video in VIDEOS:
        (tmp_path / "in" / f"{video}.srt").write_text(f"1\n00:00:01,000 --> 00:00:02,000\nSand {video}.\n")
    return tmp_path / "in"


@pytest.fixture
def pipeline(monkeypatch):
    """Finds both steps unless it samples at random, and sends more images without Stage 1."""

    class Pipeline:
        runs, failures = [], {}

        def __init__(self, settings):
            self.settings = settings
            self.runs.append(settings)

        def run(self, path, directory, **options):
            if path.stem in self.failures:
                raise self.failures[path.stem]
            guide = guide_of(path.name, STEPS[:1] if self.settings.sampling == "random" else STEPS)
            items = self.settings.expect or []
            checklist = [
                Finding(item=item, status="seen", start=0, end=30, confidence=1 / (1 + i))
                for i, item in enumerate(items)
            ]
            stats = Stats(vlm_images=5 if self.settings.filters_frames else 200)
            return guide.model_copy(update={"stats": stats, "checklist": tuple(checklist)})

    monkeypatch.setattr("prism_video.batch.runner.Summarizer", Pipeline)
    return Pipeline


def test_every_data_set_can_be_named():
    assert get_args(evaluate.DatasetName) == tuple(DATASETS)


def test_guides_are_scored_with_counts_and_an_empty_one_scores_zero(guides, labels):
    result = prism_eval("score", guides, *labels, "--json")
    recall = metrics(result)["span_recall"]
    assert (recall["mean"], recall["absent_as_zero"], recall["scored"], recall["missing"]) == (50, 37.5, 3, 1)
    assert "no labels: stranger.mp4" in result.stderr


def test_the_table_and_a_csv_whose_text_stays_text(guides, labels, tmp_path):
    table = prism_eval("score", guides, *labels, "-o", tmp_path / "out").stdout
    assert ["span_recall", "50.00", "0.00 to 100.00", "3", "1", "37.50"] in [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()
    ]
    with (tmp_path / "out/videos.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["video"]: row["span_recall"] for row in csv.DictReader(file)}
    assert rows == {"'-a": "100.0", "'=b": "50.0", "'007": "0.0"}


def test_videos_outside_a_sample_are_not_missing(guides, labels):
    recall = metrics(prism_eval("score", guides, *labels, "--json", "--limit", 2))["span_recall"]
    assert (recall["scored"], recall["missing"]) == (2, 0)


def test_a_submission_file_is_scored_like_guides(labels, tmp_path):
    path = tmp_path / "theirs.json"
    path.write_text(json.dumps({"results": {"-a": [{"timestamp": [10, 40], "sentence": "Paint."}]}}))
    assert metrics(prism_eval("score", path, *labels, "--json"))["span_precision"]["mean"] == 100


def test_two_results_for_a_video_are_refused(guides, labels):
    save_guide(guides / "again", guide_of("-a.mp4", STEPS), {})
    assert "2 results for -a" in str(prism_eval("score", guides, *labels).exception)


def test_without_java_the_other_metrics_are_kept(guides, labels, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = prism_eval("score", guides, *labels, "--metric", "soda")
    assert "span_f1" in result.stdout
    assert isinstance(result.exception, PrismError) and "need Java" in str(result.exception)


def test_a_missing_extra_is_named(guides, labels, monkeypatch):
    monkeypatch.delitem(sys.modules, "prism_video.evaluation.plot", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert isinstance(prism_eval("score", guides, *labels).exception, MissingExtraError)


def test_a_judges_server_needs_a_model_name(guides, labels):
    assert isinstance(
        prism_eval("score", guides, *labels, "--judge-url", "http://localhost").exception, SettingsError
    )


def test_inputs_are_summarized_and_a_bad_one_scores_zero(inputs, labels, pipeline):
    pipeline.failures["007"] = InputError("It is empty.")
    result = prism_eval("score", inputs, *labels, "--method", "paper", "--json")
    assert metrics(result)["span_recall"]["mean"] == pytest.approx(200 / 3)
    assert metrics(result)["vlm_images"]["mean"] == 5
    assert "scores zero. It is empty." in result.stderr
    assert [settings.method for settings in pipeline.runs] == ["paper"]


def test_a_failing_model_is_not_reported_as_bad_quality(inputs, labels, pipeline):
    pipeline.failures["007"] = ModelError("The server is down.")
    result = prism_eval("score", inputs, *labels)
    assert isinstance(result.exception, ModelError) and not result.stdout


def test_the_ablations_with_their_plot(inputs, labels, pipeline, tmp_path):
    runs = json.loads(prism_eval("plot", inputs, *labels, "--json", "-o", tmp_path / "out").stdout)
    assert {
        name: (run["metrics"]["span_recall"]["mean"], run["metrics"]["vlm_images"]["mean"])
        for name, run in runs.items()
    } == {
        "full": (100, 5),
        "video-only": (100, 5),
        "no-stage1": (100, 200),
        "no-stage2": (100, 5),
        "no-processing": (100, 200),
        "even-sampling": (100, 5),
        "random-sampling": (50, 5),
    }
    with Image.open(tmp_path / "out/quality-cost.png") as picture:
        assert len(picture.getcolors(10**6)) > 100


def test_a_sweep_changes_one_setting_at_a_time_and_runs_equal_ones_once(inputs, labels, pipeline, tmp_path):
    config = tmp_path / "base.toml"
    config.write_text("match_threshold = 0.9\nchange_threshold = 0.3\ngroup_size = 10\n")
    table = prism_eval("sweep", inputs, *labels, "--config", config, "--limit", 1).stdout
    assert [
        (s.match_threshold, s.change_threshold, s.group_size)
        for s in pipeline.runs
        if s.sampling == "adaptive"
    ] == [
        (0.5, 0.3, 10),
        (0.7, 0.3, 10),
        (0.9, 0.3, 10),
        (0.9, 0.1, 10),
        (0.9, 0.5, 10),
        (0.9, 0.3, 15),
    ]
    assert table.count("| group_size=10 ") == 2  # quality, then cost


def test_operations_are_summarized_with_their_phases_as_the_checklist(inputs, pipeline):
    (inputs / "007-phase.txt").write_text(
        "Frame\tPhase\n" + "".join(f"{25 * s}\t{int(s >= 10)}\n" for s in range(40))
    )
    found = metrics(prism_eval("score", inputs, "--dataset", "cholec80", "--json"))
    assert found["frame_accuracy"]["mean"] == 25
    assert found["frame_accuracy_even_split"]["mean"] == pytest.approx(100 * (40 / 7 + 80 / 7 - 10) / 40)


def test_a_larger_sample_keeps_a_smaller_one():
    videos = dict.fromkeys(map(str, range(50)))
    assert sample(videos, 5).keys() < sample(videos, 9).keys() < sample(videos, None).keys()


def test_segments_are_scored_beside_an_even_split_of_the_same_count():
    guide = guide_of("v", STEPS).model_copy(
        update={"segments": (Span(start=0, end=10), Span(start=10, end=40))}
    )
    report = score(
        Results({"v": guide}), {"v": Reference(tuple(STEPS))}, ["segments"], Scorers(None, None, None)
    )
    assert (report.videos["v"]["segment_f1"], report.videos["v"]["segment_f1_even_split"]) == (100, 37.5)


def test_bertscore_is_shown_beside_another_videos_reference():
    def embed(text):
        return np.eye(128)[[0, ord(text[0]), 1]]

    steps = {name: (Cue(0, 1, name),) for name in "xy"}
    results = Results({name: guide_of(name, cues) for name, cues in steps.items()})
    references = {name: Reference(cues) for name, cues in steps.items()}
    report = score(results, references, ["bertscore"], Scorers(None, None, lambda: embed))
    assert report.videos["x"] == {"bertscore": 100, "bertscore_wrong_video": 0}


def test_a_sentence_is_called_an_instruction_when_an_action_overlaps_it(monkeypatch):
    found = [
        Remark(quote=Quote(start=start, end=end, text="", source="speech", score=1), role=role, wording="")
        for start, end, role in [(0, 1, Role.ACTION), (1, 2, Role.TIP), (2.5, 3, Role.ACTION)]
    ]
    monkeypatch.setattr(instructions, "read_narration", lambda transcript, reader: found)
    sentences = [(Cue(i, i + 1, ""), true) for i, true in enumerate([True, True, False, True])]
    scores = instructions.score_instructions({"v": sentences}, None).videos["v"]
    assert (scores["precision"], scores["recall"], scores["precision_keeping_all"]) == pytest.approx(
        (50, 100 / 3, 75)
    )
