"""The PyTorch module behind each network: pixels, tokens or a spectrogram in, float32 out."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor, nn

from prism_video.models.reader.pieces import PADDING
from prism_video.models.reader.tagger import WEIGHTS
from prism_video.models.runtime import quiet_transformers


class _Normalize(nn.Module):  # type: ignore[misc]
    """Bytes, as batch × height × width × RGB, to what a vision model was trained on."""

    def __init__(self, mean: Sequence[float], std: Sequence[float]) -> None:
        super().__init__()
        self.register_buffer("mean", 255 * torch.tensor(mean).view(1, 3, 1, 1))
        self.register_buffer("std", 255 * torch.tensor(std).view(1, 3, 1, 1))

    def forward(self, images: Tensor) -> Tensor:
        return (images.permute(0, 3, 1, 2).to(self.mean.dtype) - self.mean) / self.std


class Frames(nn.Module):  # type: ignore[misc]
    def __init__(self, folder: Path, dtype: Any) -> None:
        import timm

        super().__init__()
        self.model = timm.create_model(f"local-dir:{folder}", pretrained=True, num_classes=0)
        config = timm.data.resolve_model_data_config(self.model)
        self.normalize = _Normalize(config["mean"], config["std"])

    def forward(self, images: Tensor) -> Tensor:
        return self.model(self.normalize(images)).float()


class SiglipImages(nn.Module):  # type: ignore[misc]
    def __init__(self, folder: Path, dtype: Any) -> None:
        super().__init__()
        self.model = _pretrained("SiglipVisionModel", folder, dtype)
        processor = quiet_transformers().AutoImageProcessor.from_pretrained(folder)
        self.normalize = _Normalize(processor.image_mean, processor.image_std)

    def forward(self, images: Tensor) -> Tensor:
        return self.model(self.normalize(images)).pooler_output.float()


class SiglipTexts(nn.Module):  # type: ignore[misc]
    """Takes token embeddings. Their table is most of the model, and stays on disk."""

    def __init__(self, folder: Path, dtype: Any) -> None:
        super().__init__()
        skip = {"token_embedding": "unread"}
        self.model = _pretrained("SiglipTextModel", folder, dtype, vocab_size=1, key_mapping=skip)

    def forward(self, tokens: Tensor) -> Tensor:
        model = self.model
        states = model.encoder(model.embeddings(inputs_embeds=tokens.to(model.head.weight.dtype)))
        return model.head(model.final_layer_norm(states.last_hidden_state[:, -1])).float()


class Sentences(nn.Module):  # type: ignore[misc]
    def __init__(self, folder: Path, dtype: Any) -> None:
        super().__init__()
        self.model = _pretrained("AutoModel", folder, dtype)
        pooling = folder / "1_Pooling" / "config.json"
        self.first_token = pooling.is_file() and json.loads(pooling.read_bytes()).get(
            "pooling_mode_cls_token"
        )

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        states = self.model(input_ids=ids, attention_mask=mask).last_hidden_state
        return states[:, 0] if self.first_token else (states * mask[..., None]).sum(1)


class Reader(nn.Module):  # type: ignore[misc]
    """The encoder with our changes to its layers added in, and our head. Takes token embeddings."""

    def __init__(self, folder: Path, dtype: Any) -> None:
        super().__init__()
        skip = {"word_embeddings": "unread"}
        options = {"vocab_size": PADDING + 1, "key_mapping": skip, "add_pooling_layer": False}
        self.model = _pretrained("AutoModel", folder, torch.float32, **options)
        ours = {name: tensor.float() for name, tensor in load_file(WEIGHTS).items()}
        self.head = nn.Linear(*reversed(ours["head.weight"].shape))
        self.head.weight.data, self.head.bias.data = ours["head.weight"], ours["head.bias"]
        for name in (name.removesuffix(".up") for name in ours if name.endswith(".up")):
            self.get_submodule(name).weight.data += ours[f"{name}.up"] @ ours[f"{name}.down"]

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        states = self.model(inputs_embeds=tokens.to(self.head.weight.dtype), attention_mask=mask)
        return self.head(states.last_hidden_state).float()


class Sound(nn.Module):  # type: ignore[misc]
    """Whisper's encoder."""

    def __init__(self, folder: Path, dtype: Any) -> None:
        super().__init__()
        self.model = _pretrained("WhisperModel", folder, dtype, decoder_layers=0).encoder

    def forward(self, spectrogram: Tensor) -> Tensor:
        return self.model(spectrogram.to(self.model.dtype)).last_hidden_state.float()


class Conformer(nn.Module):  # type: ignore[misc]
    """Some layers of Parakeet's encoder. All of them at once would take 7 GB to compile."""

    def __init__(self, folder: Path, dtype: Any, first: int, last: int) -> None:
        super().__init__()
        config = quiet_transformers().AutoConfig.from_pretrained(folder)
        self.opens, self.closes = first == 0, last == config.encoder_config.num_hidden_layers
        config.encoder_config.num_hidden_layers = last - first
        model = _pretrained("AutoModelForTDT", folder, dtype, config=config)
        self.encoder, self.projector = model.encoder, model.encoder_projector
        with safe_open(folder / "model.safetensors", "pt") as file:
            for number, layer in enumerate(self.encoder.layers, first):
                stored = {
                    name: file.get_tensor(f"encoder.layers.{number}.{name}") for name in layer.state_dict()
                }
                layer.load_state_dict(stored)

    def forward(self, states: Tensor) -> Tensor:
        encoder, states = self.encoder, states.to(self.projector.weight.dtype)
        if self.opens:
            states = encoder.subsampling(states) * encoder.input_scale
        positions = encoder.encode_positions(states)
        for layer in encoder.layers:
            states = layer(states, position_embeddings=positions)
        return (self.projector(states) if self.closes else states).float()


class CaptionerVision(nn.Module):  # type: ignore[misc]
    """The layers of SmolVLM's vision tower, over the patches of one whole tile."""

    def __init__(self, folder: Path, dtype: Any) -> None:
        super().__init__()
        config = quiet_transformers().AutoConfig.from_pretrained(folder)
        config.text_config.num_hidden_layers = 0
        self.model = _pretrained("AutoModel", folder, dtype, config=config).vision_model.encoder
        self.dtype = dtype

    def forward(self, patches: Tensor) -> Tensor:
        return self.model(patches.to(self.dtype)).last_hidden_state.float()


def _pretrained(kind: str, folder: Path, dtype: Any, **options: Any) -> Any:
    return getattr(quiet_transformers(), kind).from_pretrained(folder, dtype=dtype, **options)
