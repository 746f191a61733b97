"""Asks a generator things without overflowing its context, and reads its structured answers."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from prism_video.errors import ModelError
from prism_video.models.tokens import picture_tokens
from prism_video.prompts import Prompts
from prism_video.protocols import Generator, Window
from prism_video.text.sentences import as_sentence, split_sentences
from prism_video.types import Reply, Request

FRAMING_TOKENS = 96  # what a chat template may add around the messages
LEAST_ROOM = 48  # for content; with less, a prompt is not worth sending


def text_request(
    prompts: Prompts, name: str, max_tokens: int, schema: Any = None, **values: object
) -> Request:
    return Request(prompts.render(name, **values), max_tokens, system=prompts.render("system"), schema=schema)


def spare_tokens(writer: Window, request: Request) -> int:
    """What the request and its reply leave of the context."""
    used = writer.count_tokens(request.system) + writer.count_tokens(request.prompt)
    used += sum(map(picture_tokens, request.frames))
    return writer.context_size - used - request.max_tokens - FRAMING_TOKENS


def room_in(writer: Window, blank: Request) -> int:
    """The tokens of content that a request, still without any, can take."""
    room = spare_tokens(writer, blank)
    if room < LEAST_ROOM:
        raise ModelError(
            f"The writer's context of {writer.context_size} tokens is too small for its prompts; "
            "give it at least 4096, or shorten them."
        )
    return room


def ask(writer: Generator, requests: Sequence[Request]) -> list[Reply]:
    """One batch. A request that cannot fit is not sent, and gets an empty reply."""
    fitting = [index for index, request in enumerate(requests) if spare_tokens(writer, request) >= 0]
    replies = dict(zip(fitting, writer.generate([requests[index] for index in fitting]), strict=True))
    return [replies.get(index, Reply("", complete=False)) for index in range(len(requests))]


def pack(texts: Sequence[str], room: int, count: Callable[[str], int]) -> list[list[str]]:
    """Consecutive groups that each fit in `room` tokens. A longer text is cut, if possible at a full stop."""
    groups: list[list[str]] = []
    free = 0
    for text in texts:
        for piece, size in _pieces(text, room, count):
            if size > free:
                groups.append([])
                free = room
            groups[-1].append(piece)
            free -= size
    return groups


def clip(text: str, room: int, count: Callable[[str], int]) -> str:
    """The start of a text."""
    groups = pack([text], room, count)
    return " ".join(groups[0]) if groups else ""


def _pieces(text: str, room: int, count: Callable[[str], int]) -> Iterator[tuple[str, int]]:
    size = count(text) + 1  # with its separator
    if size <= room or len(text) == 1:
        if text.strip():
            yield text, size
        return
    parts = split_sentences(text)
    if len(parts) == 1:
        space = text.rfind(" ", 1, len(text) // 2)
        middle = space if space > len(text) // 4 else len(text) // 2
        parts = [text[:middle].strip(), text[middle:].strip()]
    for part in parts:
        yield from _pieces(part, room, count)


def object_schema(**properties: dict[str, Any]) -> dict[str, Any]:
    """In the strict form that OpenAI demands and the other servers accept."""
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def json_fields(reply: Reply) -> dict[str, Any]:
    """The first JSON object in a reply, or an empty one. Not every back end can enforce a schema."""
    try:
        fields: dict[str, Any] = json.JSONDecoder().raw_decode(reply.text, reply.text.index("{"))[0]
    except (ValueError, RecursionError):
        return {}
    return fields


def clean_text(text: object) -> str:
    """A model's words on one line, without the quotation marks or tags around them."""
    if not isinstance(text, str):
        return ""
    line = " ".join(re.sub(r"</?quote>|\*\*", "", text).encode(errors="ignore").decode().split())
    return quoted[1] if (quoted := re.fullmatch(r'["“]([^"“”]*)["”]', line)) else line


def without_echo(reply: Reply, blank: Request) -> str:
    """The reply in tidy sentences, less any that repeat the prompt or each other."""
    prompt = " ".join(f"{blank.system} {blank.prompt}".lower().split())
    kept = (
        sentence for sentence in split_sentences(clean_text(reply.text)) if sentence.lower() not in prompt
    )
    return " ".join(dict.fromkeys(map(as_sentence, kept)))
