"""Tiny untrained chat models with the quirks of real ones."""

import pytest
import tokenizers
import torch
import transformers

from prism_video.models.generator import EmbeddedGenerator
from prism_video.models.runtime import Runtime
from prism_video.types import Request

NO_SYSTEM_ROLE = (
    "{% if messages[0].role == 'system' %}{{ raise_exception('System role not supported') }}{% endif %}"
    "{% for message in messages %}{{ message.content }} {% endfor %}"
)


@pytest.mark.parametrize("family", ["gemma2", "gemma3_text"])
def test_a_text_only_gemma_answers_a_request_with_a_system_message(tmp_path, family):
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({"<pad>": 0, "<eos>": 1, "word": 2}, "word"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=words, pad_token="<pad>", eos_token="<eos>", chat_template=NO_SYSTEM_ROLE
    ).save_pretrained(tmp_path)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "head_dim": 4, "num_hidden_layers": 1, "vocab_size": 3}
    config = transformers.AutoConfig.for_model(family, num_attention_heads=2, num_key_value_heads=1, **sizes)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)

    model = EmbeddedGenerator(str(tmp_path), "cpu")
    (reply,) = model.generate([Request("two words", 2, system="and three more")])
    assert (model.sees, reply.prompt_tokens) == (False, 5)


def test_weights_trained_in_bfloat16_do_not_run_in_float16():
    half = Runtime("mps", torch.float16)
    assert [half.for_weights(kind).dtype for kind in (torch.bfloat16, torch.float16)] == [
        torch.float32,
        torch.float16,
    ]
