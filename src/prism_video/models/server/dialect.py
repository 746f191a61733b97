"""The body of a chat request, and how it gives way when a server refuses part of it."""

import base64
import io
import re
from dataclasses import dataclass, replace
from typing import Any

import PIL.Image

from prism_video.types import Image, Request

IMAGE_SIDE = 1024
JPEG_QUALITY = 85
_WANTS_NEWER_LIMIT = re.compile("(?:unsupported|not supported).*max_completion_tokens")


@dataclass(frozen=True)
class Dialect:
    """What a server has not refused so far."""

    limit_name: str = "max_tokens"  # Ollama ignores the newer name in silence, so the older goes first
    temperature: bool = True
    schema: bool = True
    system_role: bool = True
    effort: str | None = "none"  # asks a thinking model not to

    def body(self, request: Request, max_tokens: int) -> dict[str, Any]:
        body: dict[str, Any] = {"messages": self._messages(request), self.limit_name: max_tokens}
        if self.temperature:
            body["temperature"] = 0
        if self.effort:
            body["reasoning_effort"] = self.effort
        if self.schema and request.schema:
            schema = {"name": "answer", "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    def without(self, complaint: str, request: Request) -> "Dialect":
        """This dialect less what the complaint names; itself if it names nothing that can go."""
        complaint = complaint.lower()
        if self.limit_name == "max_tokens" and _WANTS_NEWER_LIMIT.search(complaint):
            return replace(self, limit_name="max_completion_tokens")
        if self.effort and re.search("reasoning|think", complaint):
            return replace(self, effort="low" if self.effort == "none" and "low" in complaint else None)
        if self.temperature and "temperature" in complaint:
            return replace(self, temperature=False)
        if self.schema and request.schema and re.search("response_format|schema|grammar", complaint):
            return replace(self, schema=False)
        if self.system_role and request.system and re.search("system|roles must alternate", complaint):
            return replace(self, system_role=False)
        return self

    def _messages(self, request: Request) -> list[dict[str, Any]]:
        apart = self.system_role and request.system
        text = request.prompt if apart else f"{request.system}\n\n{request.prompt}".strip()
        content: Any = text
        if request.pictures:
            content = [
                {"type": "text", "text": part}
                if isinstance(part, str)
                else {"type": "image_url", "image_url": {"url": _data_uri(part)}}
                for part in (*request.labelled_pictures(), text)
            ]
        opening = [{"role": "system", "content": request.system}] if apart else []
        return [*opening, {"role": "user", "content": content}]


def _data_uri(image: Image) -> str:
    """JPEG, which every server reads."""
    picture, file = PIL.Image.fromarray(image), io.BytesIO()
    picture.thumbnail((IMAGE_SIDE, IMAGE_SIDE))
    picture.save(file, "JPEG", quality=JPEG_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
