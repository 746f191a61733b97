"""BERTScore F1 (Zhang et al. 2020), without weighting or rescaling.

Under transformers 5 the bert-score package loses RoBERTa's leading space and fails on empty text.
"""

from collections.abc import Callable
from functools import lru_cache

from prism_video.errors import ModelError
from prism_video.evaluation.metrics.spans import f1
from prism_video.models.hub import loading, model_folder
from prism_video.models.runtime import choose_runtime, quiet_transformers, to_array, unit_rows
from prism_video.types import Floats, Progress, no_progress

MAX_TOKENS = 512

TokenEmbedder = Callable[[str], Floats]  # one unit row per token, the opening and closing marks included


def bertscore(summary: str, reference: str, embed: TokenEmbedder) -> float:
    if not summary.strip() or not reference.strip():
        return 0.0
    similarity = embed(summary) @ embed(reference).T
    # The two marks can be matched, but are not averaged over.
    return f1(float(similarity.max(axis=1)[1:-1].mean()), float(similarity.max(axis=0)[1:-1].mean()))


def load_token_embedder(name: str, layer: int, progress: Progress = no_progress) -> TokenEmbedder:
    import torch

    transformers = quiet_transformers()
    with loading(name):
        folder = model_folder(name, progress)
        config = transformers.AutoConfig.from_pretrained(folder)
        if not 1 <= layer <= config.num_hidden_layers:
            raise ModelError(f"{name} has {config.num_hidden_layers} layers; choose one with --bert-layer.")
        config.num_hidden_layers = layer
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        model = transformers.AutoModel.from_pretrained(folder, config=config, dtype=torch.float32)
    model.to(choose_runtime(None).device).eval()

    @lru_cache(maxsize=4)
    def embed(text: str) -> Floats:
        tokens = tokenizer(f" {text.strip()}", truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        with torch.inference_mode():
            return unit_rows(to_array(model(**tokens.to(model.device)).last_hidden_state[0]))

    return embed
