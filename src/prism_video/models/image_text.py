"""Other image-text encoders, on PyTorch: CLIP and BLIP through transformers, BiomedCLIP through open_clip."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import PIL.Image
import torch

from prism_video.errors import needs_extra
from prism_video.models.runtime import Runtime, quiet_transformers, to_array, unit_rows
from prism_video.models.weights import load_pretrained
from prism_video.protocols import ImageTextEncoder
from prism_video.types import Floats, Image


def load_image_text_encoder(folder: Path, runtime: Runtime) -> ImageTextEncoder:
    if (folder / "open_clip_config.json").is_file():
        return OpenClipEncoder(folder, runtime)
    kind = quiet_transformers().AutoConfig.from_pretrained(folder).model_type
    return (BlipEncoder if kind == "blip" else DualEncoder)(folder, runtime)


class DualEncoder:
    model_class = "AutoModel"

    def __init__(self, folder: Path, runtime: Runtime) -> None:
        transformers = quiet_transformers()
        model = self._model = load_pretrained(getattr(transformers, self.model_class), folder, runtime)
        self._images = transformers.AutoImageProcessor.from_pretrained(folder)
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._length = model.config.text_config.max_position_embeddings
        # SigLIP reads its result at the last position, and was trained on text padded to full length.
        self._padding = "max_length" if model.config.model_type.startswith("siglip") else True
        self._runtime = runtime

    def embed_images(self, images: Sequence[Image]) -> Floats:
        inputs = self._images(list(images), return_tensors="pt", input_data_format="channels_last")
        with torch.inference_mode():
            return unit_rows(to_array(self._image_features(self._runtime.place(inputs))))

    def embed_texts(self, texts: Sequence[str]) -> Floats:
        inputs = self._tokenize([text.lower() for text in texts])
        with torch.inference_mode():
            return unit_rows(to_array(self._text_features(self._runtime.place(inputs))))

    def _tokenize(self, texts: list[str]) -> Any:
        return self._tokenizer(
            texts,
            padding=self._padding,
            max_length=self._length,
            truncation=True,
            return_attention_mask=self._padding is True,
            return_token_type_ids=False,
            return_tensors="pt",
        )

    def _image_features(self, inputs: dict[str, Any]) -> Any:
        return self._model.get_image_features(**inputs).pooler_output

    def _text_features(self, inputs: dict[str, Any]) -> Any:
        return self._model.get_text_features(**inputs).pooler_output


class BlipEncoder(DualEncoder):
    """BLIP's retrieval checkpoints, whose projections the automatic class would leave untrained."""

    model_class = "BlipForImageTextRetrieval"

    def _image_features(self, inputs: dict[str, Any]) -> Any:
        return self._model.vision_proj(self._model.vision_model(**inputs).last_hidden_state[:, 0])

    def _text_features(self, inputs: dict[str, Any]) -> Any:
        return self._model.text_proj(self._model.text_encoder(**inputs).last_hidden_state[:, 0])


class OpenClipEncoder:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        with needs_extra("An open_clip model", "openclip"):
            import open_clip
        model, self._transform = open_clip.create_model_from_pretrained(f"local-dir:{folder}")
        self._model = model.to(runtime.device, runtime.dtype).eval()
        self._tokenizer = open_clip.get_tokenizer(f"local-dir:{folder}")
        self._runtime = runtime

    def embed_images(self, images: Sequence[Image]) -> Floats:
        pixels = torch.stack([self._transform(PIL.Image.fromarray(image)) for image in images])
        with torch.inference_mode():
            return unit_rows(
                to_array(self._model.encode_image(pixels.to(self._runtime.device, self._runtime.dtype)))
            )

    def embed_texts(self, texts: Sequence[str]) -> Floats:
        with torch.inference_mode():
            return unit_rows(
                to_array(self._model.encode_text(self._tokenizer(list(texts)).to(self._runtime.device)))
            )
