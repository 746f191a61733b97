"""Learns how many tokens a server really gives one request. Each kind of server tells in its own place."""

from typing import Any

import openai

from prism_video.models.server.connection import is_openai

UNKNOWN_CONTEXT = 4096  # what local servers give by default
OPENAI_CONTEXT = 16_384  # OpenAI does not tell; its chat models since 2023 have at least this


def learn_context(client: openai.OpenAI, base_url: str, name: str) -> int | None:
    """The size, or None if the server does not tell."""
    if is_openai(base_url):
        return OPENAI_CONTEXT
    root = base_url.rstrip("/").removesuffix("/v1")
    listed = _entry(_fetch(client, f"{base_url.rstrip('/')}/models").get("data"), "id", name)
    return (
        _size(listed.get("max_model_len"))  # vLLM
        or _llama_cpp(client, root, name)
        or _ollama(client, root, name)
        or _lm_studio(client, root, name)
        or _size(listed.get("context_length") or listed.get("context_window"))  # hosted gateways
    )


def _llama_cpp(client: openai.OpenAI, root: str, name: str) -> int | None:
    """One slot's share, not the whole of --ctx-size. A router of several models needs the name."""
    slot = _fetch(client, f"{root}/props", {"model": name}).get("default_generation_settings")
    return _size(slot.get("n_ctx")) if isinstance(slot, dict) else None


def _ollama(client: openai.OpenAI, root: str, name: str) -> int | None:
    """Only a loaded model has a size, and it is often far below what the model was trained for."""
    running = _fetch(client, f"{root}/api/ps").get("models")
    names = (name, f"{name}:latest")
    if isinstance(running, list) and not _entry(running, "name", *names):
        # With no prompt, this only loads the model.
        _fetch(client, f"{root}/api/generate", body={"model": name, "stream": False})
        running = _fetch(client, f"{root}/api/ps").get("models")
    return _size(_entry(running, "name", *names).get("context_length"))


def _lm_studio(client: openai.OpenAI, root: str, name: str) -> int | None:
    listed = _fetch(client, f"{root}/api/v0/models").get("data")
    return _size(_entry(listed, "id", name).get("loaded_context_length"))


def _fetch(
    client: openai.OpenAI, url: str, query: dict[str, str] | None = None, body: dict[str, Any] | None = None
) -> dict[str, Any]:
    """A JSON object, or an empty one where this server has no such page."""
    try:
        if body is None:
            found = client.get(url, cast_to=object, options={"params": query or {}})
        else:
            found = client.post(url, cast_to=object, body=body)
    except (openai.APIStatusError, ValueError) as error:
        if getattr(error, "status_code", 0) in (429, 502, 503, 504):  # it may have the page, and be failing
            raise
        return {}
    return found if isinstance(found, dict) else {}


def _entry(entries: object, key: str, *names: str) -> dict[str, Any]:
    wanted = {name.lower() for name in names}
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict) and str(entry.get(key)).lower() in wanted:
            return entry
    return {}


def _size(value: object) -> int | None:
    return value if isinstance(value, int) and value > 0 else None
