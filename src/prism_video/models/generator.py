"""A captioner or writer that runs in this process: any chat model that transformers loads."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import jinja2
import PIL.Image

from prism_video.errors import ModelError
from prism_video.models.hub import loading, model_folder
from prism_video.models.replies import clean_reply
from prism_video.models.runtime import LOADING, Runtime, choose_runtime, quiet_transformers, release_memory
from prism_video.models.smolvlm import compile_vision
from prism_video.models.tokens import picture_tokens
from prism_video.models.weights import load_pretrained
from prism_video.types import Image, Progress, Reply, Request, no_progress

USUAL_CONTEXT = 4096  # attention over more is slow on a CPU, and small models lose the thread
BATCH_TOKENS = 4096  # bounds the memory of one batch, padding included
BATCH_IMAGES = 8
LOOP_TOKENS = 48  # a reply is stopped when this many tokens are one short phrase over and over


class EmbeddedGenerator:
    def __init__(
        self,
        name: str,
        device: str | None = None,
        progress: Progress = no_progress,
        context_size: int | None = None,
    ) -> None:
        self.name, self._device, self._progress = name, device, progress
        self._context = context_size or USUAL_CONTEXT

    @property
    def sees(self) -> bool:
        return self._loaded[1] is not self._tokenizer

    @property
    def context_size(self) -> int:
        config = self._loaded[0].config.get_text_config()
        return min(self._context, int(getattr(config, "max_position_embeddings", self._context)))

    def count_tokens(self, text: str) -> int:
        return len(self._tokenizer(text)["input_ids"])

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        replies: dict[int, Reply] = {}
        for batch in self._batches(requests):
            release_memory()
            replies.update(zip(batch, self._generate([requests[index] for index in batch]), strict=True))
        return [replies[index] for index in range(len(requests))]

    def _batches(self, requests: Sequence[Request]) -> list[list[int]]:
        """Indices of requests that can run together: all with a picture or all without, similar in length."""
        sizes = [
            self.count_tokens(request.system + request.prompt)
            + sum(map(picture_tokens, request.frames))
            + request.max_tokens
            for request in requests
        ]
        batches: list[list[int]] = []
        for pictured, limit in ((True, BATCH_IMAGES), (False, len(requests))):
            batches.append([])
            for index in sorted(range(len(requests)), key=sizes.__getitem__):
                if bool(requests[index].pictures) == pictured:
                    if len(batches[-1]) >= min(limit, BATCH_TOKENS // sizes[index]):
                        batches.append([])
                    batches[-1].append(index)
        return [batch for batch in batches if batch]

    def _generate(self, requests: Sequence[Request]) -> list[Reply]:
        import torch

        model, _, runtime = self._loaded
        inputs = runtime.place(self._encode(requests))
        prompt_sizes = inputs["attention_mask"].sum(1).tolist()
        for request, size in zip(requests, prompt_sizes, strict=True):
            if size + request.max_tokens > self.context_size:
                raise ModelError(f"A request of {size} tokens and its reply overflow {self.name}'s context.")
        offset = inputs["input_ids"].shape[1]
        ends = (
            torch.tensor(model.generation_config.eos_token_id or self._tokenizer.eos_token_id)
            .flatten()
            .tolist()
        )
        padding = self._tokenizer.pad_token_id

        def spent(tokens: Any, *_: Any, **__: Any) -> Any:
            rows = zip(tokens[:, offset:].tolist(), requests, strict=True)
            return torch.tensor(
                [len(row) >= ask.max_tokens or _loops(row) for row, ask in rows], device=tokens.device
            )

        with torch.inference_mode():
            output = model.generate(
                **inputs,
                do_sample=False,
                max_new_tokens=max(request.max_tokens for request in requests),
                stopping_criteria=[spent],
                pad_token_id=padding,
            )
        replies = []
        for row, request, size in zip(output[:, offset:].tolist(), requests, prompt_sizes, strict=True):
            row = row[: request.max_tokens]
            length = next((at for at, token in enumerate(row) if token in ends or token == padding), len(row))
            finished = length < len(row) and row[length] in ends
            replies.append(
                clean_reply(
                    self._tokenizer.decode(row[:length], skip_special_tokens=True), finished, size, length
                )
            )
        return replies

    def _encode(self, requests: Sequence[Request]) -> Any:
        images = [
            list(map(PIL.Image.fromarray, request.pictures)) for request in requests if request.pictures
        ]
        if images and not self.sees:
            raise ModelError(f"{self.name} cannot look at pictures; name it with --writer, not --model.")
        texts = list(map(self._chat, requests))
        options = {"padding": True, "add_special_tokens": False, "return_tensors": "pt"}
        if images:
            return self._loaded[1](text=texts, images=images, **options)
        return self._tokenizer(texts, **options)

    def _chat(self, request: Request) -> Any:
        messages = [self._message("system", request.system)] if request.system else []
        messages.append(self._message("user", *request.labelled_pictures(), request.prompt))
        try:
            return self._loaded[1].apply_chat_template(
                messages, add_generation_prompt=True, tokenize=False, enable_thinking=False
            )
        except jinja2.TemplateError as error:  # Gemma 2's refuses a system message
            if not request.system:
                raise ModelError(f"The chat template of {self.name} refuses the request: {error}.") from None
            return self._chat(replace(request, system="", prompt=f"{request.system}\n\n{request.prompt}"))

    def _message(self, role: str, *parts: str | Image) -> dict[str, Any]:
        content = [
            {"type": "text", "text": self._defused(part)} if isinstance(part, str) else {"type": "image"}
            for part in parts
        ]
        return {"role": role, "content": content if self.sees else content[-1]["text"]}

    def _defused(self, text: str) -> str:
        """Words from a video must not end a turn or add a picture."""
        for token in self._control_tokens:
            text = text.replace(token, " ")
        return text

    @cached_property
    def _control_tokens(self) -> list[str]:
        special = [token.content for token in self._tokenizer.added_tokens_decoder.values() if token.special]
        media = [getattr(self._loaded[1], name, None) for name in ("image_token", "video_token")]
        return special + [str(token) for token in media if token]

    @property
    def _tokenizer(self) -> Any:
        return getattr(self._loaded[1], "tokenizer", self._loaded[1])

    @cached_property
    def _loaded(self) -> tuple[Any, Any, Runtime]:
        with loading(self.name):
            folder = model_folder(self.name, self._progress)
            with LOADING:
                transformers, runtime = quiet_transformers(), choose_runtime(self._device)
                config = transformers.AutoConfig.from_pretrained(folder)
                # A text-only checkpoint of a family that sees, such as Gemma 3 1B, has no processor.
                sees = hasattr(config, "vision_config")
                preparer = transformers.AutoProcessor if sees else transformers.AutoTokenizer
                processor, runtime = preparer.from_pretrained(folder), runtime.for_weights(config.dtype)
                kind = transformers.AutoModelForImageTextToText if sees else transformers.AutoModelForCausalLM
                model = load_pretrained(kind, folder, runtime)
            if model.config.model_type == "smolvlm" and runtime.device.type == "cpu":
                compile_vision(model, folder)
        tokenizer = processor.tokenizer if sees else processor
        tokenizer.padding_side = "left"
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        if sees and getattr(processor.image_processor, "do_image_splitting", False):
            # One tile a frame, resized once: by default SmolVLM enlarges a frame and cuts it into 13.
            processor.image_processor.do_image_splitting = False
            if tile := getattr(processor.image_processor, "max_image_size", None):
                processor.image_processor.size = type(processor.image_processor.size)(**dict(tile))
        return model, processor, runtime


def _loops(tokens: list[int]) -> bool:
    tail = tokens[-LOOP_TOKENS:]
    return len(tail) == LOOP_TOKENS and any(
        tail[period:] == tail[:-period] for period in range(1, LOOP_TOKENS // 2)
    )
