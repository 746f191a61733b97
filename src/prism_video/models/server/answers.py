"""What a server's answer means, in the forms that the services give it."""

import re
from typing import Any, Self

import openai
from pydantic import BaseModel, Field, model_validator

from prism_video.models.server.connection import detail

# Azure answers 400 with the code content_filter, OpenAI 400 with a policy's name, and OpenRouter 403.
_FILTERED = re.compile(
    "content_filter|content_policy|content management policy|safety system|moderation|flagged", re.IGNORECASE
)
_ABOUT_PICTURES = re.compile("image|vision|multimodal|exceeds the available context", re.IGNORECASE)


class _Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None
    refusal: Any = None
    reasoning: Any = None
    reasoning_content: Any = None


class _Choice(BaseModel):
    message: _Message = _Message()  # Gemini sends none for what it has filtered
    finish_reason: str | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if "message" not in self.model_fields_set and not self.finish_reason:
            raise ValueError("no message")
        return self


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Completion(BaseModel):
    """The little of a reply that we rely on. The client's own types are built without validation."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None

    @classmethod
    def all_thought(cls) -> Self:
        return cls(choices=[_Choice(finish_reason="length")])

    @property
    def text(self) -> str:
        content = self.choices[0].message.content or ""
        if isinstance(content, str):
            return content
        return "".join(str(part.get("text", "")) for part in content if part.get("type") == "text")

    @property
    def tokens(self) -> tuple[int, int]:
        """Read, and written."""
        usage = self.usage or _Usage()
        return usage.prompt_tokens or 0, usage.completion_tokens or 0

    @property
    def finished(self) -> bool:
        return self._reason != "length"

    @property
    def broke_off(self) -> bool:
        """OpenRouter answers 200 for a provider that fails halfway."""
        return self._reason == "error"

    @property
    def declined(self) -> bool:
        """Gemini adds its cause, as in "content_filter: RECITATION"."""
        filtered = self._reason.startswith("content_filter")
        return filtered or self.broke_off or bool(self.choices[0].message.refusal)

    @property
    def ran_out_thinking(self) -> bool:
        message = self.choices[0].message
        thought = message.reasoning or message.reasoning_content or "think>" in self.text
        return not self.finished and bool(thought or not self.text)

    @property
    def _reason(self) -> str:
        return self.choices[0].finish_reason or ""


def is_declined(error: openai.APIStatusError, has_frames: bool) -> bool:
    """Whether the refusal is of this request's content alone. A request can do without its `frames`."""
    said = f"{error.code} {detail(error.body)}"
    if error.status_code in (400, 403) and _FILTERED.search(said):
        return True
    return has_frames and (error.status_code == 413 or bool(_ABOUT_PICTURES.search(said)))


def complaint_in(body: object) -> str:
    """What a refusal says, less any echo of the request, which would name every parameter."""
    if isinstance(body, dict) and isinstance(body.get("detail"), list):  # FastAPI's validation errors
        return " ".join(
            f"{item.get('loc')} {item.get('msg')}" for item in body["detail"] if isinstance(item, dict)
        )
    return f"{body.get('param') or ''} {detail(body)}" if isinstance(body, dict) else detail(body)
