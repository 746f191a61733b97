"""Other architectures load from a folder. They are tiny and untrained, so only the plumbing is checked."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from prism_video.errors import ModelError, SettingsError
from prism_video.models.hub import converted, model_folder
from prism_video.models.registry import Models
from prism_video.models.runtime import choose_runtime
from prism_video.models.speech.whisper import common_language, spoken_words
from prism_video.settings import ENGLISH_TEXT_ENCODER, Settings

pytestmark = pytest.mark.models

IMAGES = list(np.random.default_rng(0).integers(0, 255, (2, 48, 64, 3), np.uint8))
TINY = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
VISION = TINY | {"image_size": 32, "patch_size": 16}


def save_tokenizer(folder):
    import transformers

    transformers.AutoTokenizer.from_pretrained(model_folder(ENGLISH_TEXT_ENCODER)).save_pretrained(folder)


def save_clip(folder):
    import transformers

    text = TINY | {"eos_token_id": 102}
    transformers.CLIPModel(transformers.CLIPConfig(text_config=text, vision_config=VISION)).save_pretrained(
        folder
    )
    transformers.CLIPImageProcessor(size={"shortest_edge": 32}, crop_size=32).save_pretrained(folder)


def save_blip(folder):
    import transformers

    config = transformers.BlipConfig(text_config=TINY, vision_config=VISION | {"initializer_range": 0.5})
    transformers.BlipForImageTextRetrieval(config).save_pretrained(folder)
    transformers.BlipImageProcessor(size={"height": 32, "width": 32}).save_pretrained(folder)


def save_biomedclip(folder):
    """Its shape: a timm image tower and a BERT text tower, in open_clip's format."""
    open_clip = pytest.importorskip("open_clip")
    import transformers
    from safetensors.torch import save_model

    transformers.BertModel(transformers.BertConfig(**TINY)).save_pretrained(folder / "bert")
    text = {"hf_model_name": str(folder / "bert"), "hf_tokenizer_name": str(folder), "context_length": 32}
    config = {
        "embed_dim": 8,
        "vision_cfg": {
            "timm_model_name": "test_vit",
            "timm_pool": "",
            "timm_proj": "linear",
            "image_size": 160,
        },
        "text_cfg": text | {"hf_proj_type": "mlp", "hf_pooler_type": "cls_last_hidden_state_pooler"},
    }
    (folder / "open_clip_config.json").write_text(json.dumps({"model_cfg": config, "preprocess_cfg": {}}))
    save_model(open_clip.CustomTextCLIP(**config), folder / "open_clip_model.safetensors")


@pytest.mark.parametrize("save", [save_clip, save_blip, save_biomedclip])
def test_an_image_text_encoder_loads_from_a_folder(tmp_path, save):
    save_tokenizer(tmp_path)
    save(tmp_path)
    encoder = Models(Settings(image_text_encoder=str(tmp_path))).image_text_encoder
    pictures, words = encoder.embed_images(IMAGES), encoder.embed_texts(["a nut", "tighten the long bolt"])
    assert pictures.shape == words.shape
    assert np.linalg.norm([*pictures, *words], axis=1) == pytest.approx(1, abs=1e-4)
    assert not np.array_equal(*pictures)
    assert not np.array_equal(*words)


def test_any_timm_model_loads_from_a_folder(tmp_path):
    import timm

    timm.models._hub.save_for_hf(timm.create_model("test_vit"), tmp_path, safe_serialization=True)
    assert Models(Settings(frame_encoder=str(tmp_path))).frame_encoder.embed_images(IMAGES).shape == (2, 64)


def test_a_folder_that_is_no_model_gets_one_sentence(tmp_path):
    with pytest.raises(ModelError, match=r"^The model .* cannot be loaded: [^\n]*$"):
        Models(Settings(image_text_encoder=str(tmp_path))).image_text_encoder.embed_texts(["a"])


def test_bfloat16_is_used_only_on_a_cpu_that_has_it(monkeypatch):
    import torch

    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True})
    assert choose_runtime("cpu").dtype == torch.float32
    with pytest.raises(SettingsError, match="no device called"):
        choose_runtime("abacus")


def test_song_and_noise_are_no_words_and_split_numbers_are_joined():
    pieces = [" ♪", " Shake", " it", " ♪", " Add", " 2", ".5", " cups", ".", " [", "Music", "]"]
    words = [
        {"word": text, "tokens": [], "start": at, "end": at + 1, "probability": 1}
        for at, text in enumerate(pieces)
    ]
    assert [cue.text for cue in spoken_words(words)] == ["Add", "2.5", "cups."]


def test_an_accent_does_not_change_the_language():
    assert common_language([{"en": 0.6, "ms": 0.4}, {"en": 0.2, "ms": 0.8}], [1, 1]) == "en"
    assert common_language([{"en": 0.02, "de": 0.98}], [1]) == "de"


def test_a_first_download_reports_its_size(tmp_path):
    script = "from prism_video.models.hub import model_folder; model_folder('timm/resnet18.a1_in1k', print)"
    variables = os.environ | {"HF_HOME": str(tmp_path)}
    *_, done, total = subprocess.check_output(
        [sys.executable, "-c", script], env=variables, text=True
    ).split()
    assert done == total
    assert 40e6 < int(total) < 50e6


def test_a_converted_copy_of_a_read_only_file_can_be_flushed(tmp_path):
    def convert(target):
        target.mkdir()
        (target / "tokenizer.json").touch(mode=0o444)

    assert (converted(tmp_path, "form", convert) / "tokenizer.json").stat().st_mode & 0o200
