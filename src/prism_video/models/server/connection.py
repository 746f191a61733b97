"""The client for one server: which key it carries, where it may go, and how its failures are told."""

import ipaddress
import os
from typing import Any
from urllib.parse import urlsplit

import openai

from prism_video.errors import ModelError, SettingsError

OPENAI_HOST = "api.openai.com"
RETRIES = 5  # on 408, 409, 429, 5xx and lost connections; the client backs off and honours Retry-After
TIMEOUT = openai.Timeout(600, connect=10)  # a CPU server may load a model, then work through a queue
DETAIL_LENGTH = 240
SHORTEST_KEY = 8  # shorter ones are stand-ins, such as "none"

_KEY_VARIABLES = ("PRISM_API_KEY", "OPENAI_API_KEY")
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type"}
_HINTS = {
    401: "check the key in PRISM_API_KEY",
    403: "check the key in PRISM_API_KEY",
    404: "check the model's name and the address, which usually ends in /v1",
}


def is_openai(base_url: str) -> bool:
    parts = urlsplit(base_url)
    return parts.scheme == "https" and parts.hostname == OPENAI_HOST


def api_key(base_url: str) -> str:
    """PRISM_API_KEY is for whichever server is named; OPENAI_API_KEY is for OpenAI alone."""
    for variable in _KEY_VARIABLES if is_openai(base_url) else ("PRISM_API_KEY",):
        if key := os.environ.get(variable, "").strip():
            if not (key.isascii() and key.isprintable()):
                raise SettingsError(f"{variable} holds a line break or another character that no key has.")
            return key
    return ""


def connect(base_url: str) -> openai.OpenAI:
    key = api_key(base_url)

    def only_our_headers(request: Any) -> None:
        """The client adds an organisation, a project and custom headers from OPENAI_* variables."""
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        request.headers["User-Agent"] = "prism-video"
        if key:
            request.headers["Authorization"] = f"Bearer {key}"

    http = openai.DefaultHttpxClient(
        follow_redirects=False,  # neither the key nor the video goes anywhere that the user did not name
        mounts=_without_proxy(base_url),
        event_hooks={"request": [] if is_openai(base_url) else [only_our_headers]},
    )
    return openai.OpenAI(
        base_url=base_url, api_key=key or "none", http_client=http, max_retries=RETRIES, timeout=TIMEOUT
    )


def failure(base_url: str, name: str, error: openai.APIError) -> ModelError:
    """One sentence that names the status, with the server's own words but never a key."""
    server = f"The server at {base_url}"
    if isinstance(error, openai.APITimeoutError):
        return ModelError(
            f"{server} did not answer in time; check that it is running, or lower --concurrency."
        )
    if not isinstance(error, openai.APIStatusError):
        return ModelError(f"{server} cannot be reached ({detail(error.__cause__ or error)}); is it running?")
    status = error.status_code
    hint = "give the address that it redirects to" if 300 <= status < 400 else _HINTS.get(status)
    said = "" if status in (401, 403) else detail(error.body)  # a refusal may quote part of the key
    return ModelError(
        f"{server} answered {status} for {name}"
        + (f" ({said})" if said else "")
        + (f"; {hint}." if hint else ".")
    )


def detail(body: object) -> str:
    """The message in an error's body, fit for one line of a terminal."""
    while isinstance(body, dict):
        body = body.get("message") or body.get("error") or body.get("detail")
    text = without_keys(str(body or ""))
    if text.lstrip().startswith("<"):  # a web page
        return ""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:DETAIL_LENGTH].rstrip(".")


def without_keys(text: str) -> str:
    for variable in _KEY_VARIABLES:
        key = os.environ.get(variable, "").strip()
        if len(key) >= SHORTEST_KEY:
            text = text.replace(key, "[key]")
    return text


def _without_proxy(base_url: str) -> dict[str, None] | None:
    """The client's mounts that bypass any proxy, if the server is on this machine."""
    host = urlsplit(base_url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
        local = address.is_loopback or address.is_unspecified
    except ValueError:
        local = host == "localhost" or host.endswith(".localhost")
    return {f"all://[{host}]" if ":" in host else f"all://{host}": None} if local else None
