"""Decide who may talk to the app: this machine's user, or the holder of the token, and never another site."""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

UPLOAD_PATH = "/api/jobs"
MAX_REQUEST_BYTES = 2**20  # of anything but an upload
COOKIE = "prism_token"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """ASGI middleware. Without a token, only requests addressed to a loopback name get through."""

    def __init__(self, app: ASGIApp, token: str | None, max_upload_bytes: int) -> None:
        self._app = app
        self._token = token
        self._max_upload_bytes = max_upload_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        request = Request(scope)
        limit = self._max_upload_bytes if scope["path"] == UPLOAD_PATH else MAX_REQUEST_BYTES
        handler = (
            self._check_caller(request)
            or _check_site(request)
            or RequestBodyLimitMiddleware(self._app, max_body_size=limit)
        )
        return await handler(scope, receive, send_with_headers)

    def _check_caller(self, request: Request) -> Response | None:
        if self._token is None:
            # A site can point its own name at 127.0.0.1, but then Host still carries that name.
            local = is_loopback(_address(f"//{request.headers.get('host', '')}")[1])
            return None if local else _refusal(403, "This app answers only to localhost.")
        if request.method == "GET" and self._is_token(request.query_params.get("token", "")):
            signed_in = RedirectResponse("/", 303)
            signed_in.set_cookie(
                COOKIE, self._token, httponly=True, secure=request.scope["scheme"] == "https"
            )
            return signed_in
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(bearer) or self._is_token(request.cookies.get(COOKIE, "")):
            return None
        return _refusal(401, "This app needs its token: open the address that `prism serve` printed.")

    def _is_token(self, offered: str) -> bool:
        return self._token is not None and secrets.compare_digest(offered.encode(), self._token.encode())


def _check_site(request: Request) -> Response | None:
    """Another site may link to a page, and do nothing else."""
    headers = request.headers
    same_origin = "origin" not in headers or _address(headers["origin"])[0] == headers.get("host", "").lower()
    follows_link = (
        request.method == "GET"
        and headers.get("sec-fetch-dest") == "document"
        and not request.scope["path"].startswith(("/api/", "/search"))
    )
    if same_origin and (headers.get("sec-fetch-site", "none") in ("none", "same-origin") or follows_link):
        return None
    return _refusal(403, "Other sites may not use this app.")


def _address(url: str) -> tuple[str, str]:
    """The host with its port, and without."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "?", "?"
    return parts.netloc.lower() or "?", parts.hostname or "?"


def _refusal(status: int, sentence: str) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"detail": sentence}, status, headers)
