"""Learns what a server tells of one of its models. Each kind of server tells in its own place."""

from dataclasses import dataclass
from typing import Any

import openai

from prism_video.models.server.connection import is_openai


@dataclass(frozen=True)
class Told:
    """None is what the server does not tell."""

    context: int | None = None  # the tokens that one request really gets
    sees: bool | None = None
    weights: object = None  # it changes when other weights take the model's name


def enquire(client: openai.OpenAI, base_url: str, name: str) -> Told:
    if is_openai(base_url):
        return Told()
    root = base_url.rstrip("/").removesuffix("/v1")
    listed = _entry(_fetch(client, f"{base_url.rstrip('/')}/models").get("data"), "id", name)
    if size := _size(listed.get("max_model_len")):  # vLLM
        return Told(size, weights=listed.get("root"))
    return (
        _llama_cpp(client, root, name, listed)
        or _ollama(client, root, name)
        or _lm_studio(client, root, name)
        or Told(  # hosted gateways
            _size(listed.get("context_length") or listed.get("context_window")),
            _has(_inside(listed, "architecture", "input_modalities"), "image"),
            listed.get("canonical_slug"),
        )
    )


def _llama_cpp(client: openai.OpenAI, root: str, name: str, listed: dict[str, Any]) -> Told | None:
    """The context is one slot's share of --ctx-size. A router of several models needs the name."""
    props = _fetch(client, f"{root}/props", {"model": name})
    if not (size := _size(_inside(props, "default_generation_settings", "n_ctx"))):
        return None
    weights = props.get("model_path"), _inside(listed, "meta", "size")
    return Told(size, _inside(props, "modalities", "vision"), weights)


def _ollama(client: openai.OpenAI, root: str, name: str) -> Told | None:
    """Only a loaded model has a context, and it is often far below what the model was trained for."""
    running = _fetch(client, f"{root}/api/ps").get("models")
    names = (name, f"{name}:latest")
    if not isinstance(running, list):
        return None
    if not _entry(running, "name", *names):
        # With no prompt, this only loads the model.
        _fetch(client, f"{root}/api/generate", body={"model": name, "stream": False})
        running = _fetch(client, f"{root}/api/ps").get("models")
    return Told(
        _size(_entry(running, "name", *names).get("context_length")),
        _has(_fetch(client, f"{root}/api/show", body={"model": name}).get("capabilities"), "vision"),
        _entry(_fetch(client, f"{root}/api/tags").get("models"), "name", *names).get("digest"),
    )


def _lm_studio(client: openai.OpenAI, root: str, name: str) -> Told | None:
    if not (model := _entry(_fetch(client, f"{root}/api/v0/models").get("data"), "id", name)):
        return None
    sees = {"vlm": True, "llm": False}.get(str(model.get("type")))
    return Told(_size(model.get("loaded_context_length")), sees, model.get("quantization"))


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


def _inside(fields: dict[str, Any], outer: str, inner: str) -> Any:
    return fields[outer].get(inner) if isinstance(fields.get(outer), dict) else None


def _has(values: object, wanted: str) -> bool | None:
    return wanted in values if isinstance(values, list) else None
