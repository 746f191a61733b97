"""Compiled and eager networks give what the models' own libraries give."""

import sys

import numpy as np
import pytest

from prism_video.media import audio_blocks, probe, sample_frames
from prism_video.models import networks
from prism_video.models.hub import model_folder
from prism_video.models.networks import Blueprint, example_images, load_network
from prism_video.models.registry import Models
from prism_video.models.runtime import choose_runtime, unit_rows
from prism_video.settings import Settings

pytestmark = pytest.mark.models

TEXTS = ["Add 2½ cups of crème,  then stir", "先加水", "a very long step " * 40, "Go."]


@pytest.fixture(params=["compiled", "eager"])
def models(request, monkeypatch):
    """The eager path is the one that a GPU takes."""
    monkeypatch.setattr(networks, "on_cpu", lambda device: request.param == "compiled")
    return Models(Settings(cache=False, device="cpu"))


@pytest.fixture(scope="module")
def pictures(demo_video):
    return [frame.image for frame in sample_frames(probe(demo_video), 0.07, 960)]


def agreement(ours, theirs):
    return (unit_rows(np.asarray(ours)) * unit_rows(np.asarray(theirs))).sum(axis=-1)


def test_siglip_agrees_with_transformers(models, pictures):
    from prism_video.models.image_text import DualEncoder

    reference = DualEncoder(model_folder(Settings().image_text_encoder), choose_runtime("cpu"))
    encoder = models.image_text_encoder
    assert agreement(encoder.embed_texts(TEXTS), reference.embed_texts(TEXTS)).min() > 0.999
    assert agreement(encoder.embed_images(pictures), reference.embed_images(pictures)).min() > 0.998


def test_sentences_agree_with_transformers_whatever_they_are_batched_with(models):
    import transformers

    folder = model_folder(Settings().text_encoder)
    model = transformers.AutoModel.from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    alone = [tokenizer(text, truncation=True, max_length=128, return_tensors="pt") for text in TEXTS]
    expected = [model(**tokens).last_hidden_state[0].mean(0).detach().numpy() for tokens in alone]
    assert agreement(models.text_encoder.embed_texts(TEXTS), expected).min() > 0.99999


def test_whisper_hears_the_same_words_with_either_encoder(models, demo_video):
    from prism_video.models.speech.whisper import WhisperTranscriber, for_ctranslate2

    clip = np.concatenate(list(audio_blocks(probe(demo_video))))[: 8 * 16_000]
    name = Settings().second_speech_model
    whole = WhisperTranscriber(for_ctranslate2(model_folder(name)), "cpu")
    ours, theirs = (
        [cue.text.strip(".,!").lower() for cue in transcriber.transcribe([clip], None)[0].cues]
        for transcriber in (
            Models(models.settings.model_copy(update={"speech_model": name})).transcriber,
            whole,
        )
    )
    assert "plant" in ours
    assert ours == theirs


@pytest.mark.parametrize("fault", ["traces to other answers", "cannot be traced"])
def test_a_model_that_does_not_compile_runs_on_pytorch(tmp_path, monkeypatch, fault):
    import torch

    class Awkward(torch.nn.Module):
        def forward(self, images):
            if fault == "cannot be traced" and torch.jit.is_tracing():
                raise RuntimeError
            return images.flatten(1).float() * (1 if len(images) == 2 else -1)

    monkeypatch.setattr(Blueprint, "build", lambda self, dtype: Awkward())
    network = load_network(Blueprint(tmp_path, "Frames", example_images(2, 2)), "cpu")
    assert network(np.ones((1, 2, 2, 3), np.uint8)).tolist() == [[-1] * 12]


def test_openvino_cannot_report_its_use():
    from prism_video.models.networks.compiled import openvino

    assert openvino.tools.ovc.telemetry_utils.tm.__name__.endswith("telemetry_stub")
    assert sys.modules["openvino_telemetry"] is None


def test_the_captioners_compiled_eyes_agree_with_its_own():
    import torch

    from prism_video.models.generator import EmbeddedGenerator

    model = EmbeddedGenerator(Settings().model, "cpu")._loaded[0]
    layers = model.model.vision_model.encoder
    patches = torch.randn(1, 1024, 768, generator=torch.Generator().manual_seed(1)).to(model.dtype)
    with torch.inference_mode():
        ours, own = (run(patches).last_hidden_state for run in (layers, type(layers).forward.__get__(layers)))
    assert not torch.equal(ours, own)
    assert agreement(ours.float(), own.float()).mean() > 0.995
