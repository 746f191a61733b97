"""The network in training: a frozen encoder, a low-rank change to each of its layers, and a head."""

from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file
from torch import Tensor, nn

from prism_video.tags import COLUMNS

RANK = 32  # this keeps the weights near 11 MB


class LowRank(nn.Module):
    """A frozen linear layer plus `up` × `down` (Hu et al. 2021)."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, states: Tensor) -> Tensor:
        return self.frozen(states) + states @ self.down.T @ self.up.T


class Trainee(nn.Module):
    def __init__(self, folder: Path, dtype: torch.dtype) -> None:
        super().__init__()
        self.model = transformers.AutoModel.from_pretrained(
            folder, add_pooling_layer=False, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0
        ).requires_grad_(False)
        self.model.set_input_embeddings(nn.Embedding(1, 1).requires_grad_(False))  # they come from the disk
        for name, layer in list(self.model.encoder.named_modules()):
            if isinstance(layer, nn.Linear):
                self.model.encoder.set_submodule(name, LowRank(layer.to(dtype)))
        self.dropout = nn.Dropout(0.1)
        self.head = nn.Linear(self.model.config.hidden_size, COLUMNS)

    def forward(self, embeddings: Tensor, mask: Tensor) -> Tensor:
        states = self.model(inputs_embeds=self.dropout(embeddings), attention_mask=mask).last_hidden_state
        return self.head(self.dropout(states)).float()

    def save(self, path: Path, encoder: str) -> None:
        trained = {name: one.detach().half() for name, one in self.named_parameters() if one.requires_grad}
        save_file(trained, path, {"encoder": encoder})
