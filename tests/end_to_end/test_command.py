"""The command as users run it, on real models."""

import json
import os
import subprocess
import sys

import av
import numpy as np
import pytest

import prism_video
from tests.fakes.colours import write_video

MODEL_LIBRARIES = {
    "torch",
    "transformers",
    "timm",
    "onnxruntime",
    "openvino",
    "ctranslate2",
    "faster_whisper",
    "rapidocr",
}


def prism(*arguments, **environment):
    command = [sys.executable, "-X", "importtime", "-m", "prism_video", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment)
    lines = done.stderr.splitlines()
    done.imports = {line.rsplit("|", 1)[-1].strip() for line in lines if line.startswith("import time:")}
    done.messages = [line for line in lines if not line.startswith("import time:")]
    return done


@pytest.fixture(scope="module")
def demo(demo_video, tmp_path_factory):
    output = tmp_path_factory.mktemp("guides")
    done = prism("summarize", demo_video, "-o", output, "--json")
    assert done.returncode == 0, done.messages
    return output / "demo", json.loads(done.stdout)


@pytest.mark.models
def test_the_demo_gives_its_steps_in_order_with_pictures(demo):
    folder, guide = demo
    text = " ".join(step["text"] for step in guide["steps"]).lower()
    said = [
        "centimeters of gravel",
        "lift the plant",
        "loosen the roots",
        "fresh soil",
        "500",
        "do not add fertilizer",
    ]
    places = [text.index(words) for words in said]
    assert places == sorted(places)
    assert not any(word in text for word in ("welcome", "subscribe", "prism"))
    assert guide["title"] == "How to repot a plant"
    assert guide == json.loads((folder / "summary.json").read_text(encoding="utf-8"))
    assert all((folder / step["keyframe"]["path"]).stat().st_size > 5000 for step in guide["steps"])
    assert all(
        "fertilizer" in (folder / name).read_text(encoding="utf-8") for name in ("index.html", "summary.md")
    )


@pytest.mark.models
def test_a_rerun_gives_the_same_guide_and_imports_no_model_library(demo, demo_video, tmp_path):
    done = prism("summarize", demo_video, "-o", tmp_path, "--json")
    assert json.loads(done.stdout)["steps"] == demo[1]["steps"]
    assert not done.imports & MODEL_LIBRARIES


@pytest.mark.models
def test_downloaded_models_work_offline_and_a_cpu_needs_no_pytorch(demo, demo_video, tmp_path):
    options = ("--json", "--no-cache", "--device", "cpu")
    done = prism("summarize", demo_video, "-o", tmp_path, *options, HF_HUB_OFFLINE="1")
    assert "openvino" in done.imports
    assert not done.imports & {"torch", "transformers", "openvino_telemetry.main"}
    assert [step["text"] for step in json.loads(done.stdout)["steps"]] == [
        step["text"] for step in demo[1]["steps"]
    ]


@pytest.mark.models
def test_the_papers_method_runs_on_the_embedded_model(demo, demo_video):
    guide = prism_video.summarize(demo_video, method="paper")
    assert "plant" in guide.summary.lower()
    assert guide.stats.vlm_images == guide.stats.captioned + guide.stats.windows > 0


@pytest.mark.models
def test_silence_and_music_give_no_words(tmp_path):
    times = np.arange(16_000 * 12) / 16_000
    tune = 0.3 * np.sin(2 * np.pi * 220 * 2 ** (times * 3 // 1 % 7 / 6) * times) * (times > 4)
    with av.open(str(tmp_path / "tune.wav"), "w") as container:
        stream = container.add_stream("pcm_s16le", 16_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(tune[None].astype(np.float32), format="flt", layout="mono")
        frame.sample_rate = 16_000
        container.mux(stream.encode(frame))
    guide = prism_video.summarize(tmp_path / "tune.wav")
    assert (guide.labels, guide.steps) == ((), ())


def test_help_imports_no_model_library():
    done = prism("summarize", "--help")
    assert "--expect" in done.stdout
    assert not done.imports & (MODEL_LIBRARIES | {"av", "cv2"})


@pytest.mark.parametrize("content", [None, b"", b"not a video" * 99])
def test_a_bad_file_gets_one_sentence_and_no_guide(tmp_path, content):
    video = tmp_path / "clip.mp4"
    if content is not None:
        video.write_bytes(content)
    done = prism("summarize", video, "-o", tmp_path / "out")
    assert done.returncode == 1
    assert done.messages[-1].startswith("prism: ")
    assert "clip.mp4" in done.messages[-1]
    assert not list(tmp_path.glob("out/**/*"))


def test_a_model_that_cannot_be_had_gets_one_sentence_and_no_guide(tmp_path):
    video = write_video(tmp_path / "clip.mp4", [("red", 2)])
    done = prism(
        "summarize",
        video,
        "-o",
        tmp_path / "out",
        "--frame-encoder",
        "no/such",
        HF_HUB_OFFLINE="1",
        HF_HOME=str(tmp_path / "hub"),
    )
    assert done.returncode == 1
    assert done.messages[-1].startswith("prism: The model no/such")
    assert not list(tmp_path.glob("out/**/summary.*"))
