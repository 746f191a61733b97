"""Run the app on an address."""

import os
import secrets
import shutil
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import uvicorn
from filelock import FileLock, Timeout

from prism_video.api import Summarizer
from prism_video.errors import SettingsError
from prism_video.files import writing
from prism_video.search import Searcher
from prism_video.settings import Settings
from prism_video.store.layout import PRIVATE
from prism_video.web.app import create_app
from prism_video.web.guard import is_loopback

SHORTEST_TOKEN = 16


def serve(library: Path, settings: Settings, host: str, port: int) -> None:
    """Serve until interrupted."""
    token = choose_token(host)
    with _listen(host, port) as listener, _occupy(library):
        summarizer = Summarizer(settings)
        app = create_app(library, summarizer, Searcher(summarizer.models), token=token)
        print(f"PRISM is serving {library} at {_address(listener, token)}", file=sys.stderr, flush=True)
        sys.setswitchinterval(0.0005)  # a request gets its turn sooner while a job's thread computes
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])


def choose_token(host: str) -> str | None:
    """PRISM_TOKEN if it is set. Otherwise a new one, unless only this machine can connect."""
    token = os.environ.get("PRISM_TOKEN")
    if token and len(token) < SHORTEST_TOKEN:
        raise SettingsError(f"PRISM_TOKEN must be at least {SHORTEST_TOKEN} characters long.")
    return token or (None if is_loopback(host) else secrets.token_urlsafe(24))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise SettingsError(
            f"Cannot listen on {host}:{port} ({cause}); try another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or small replies wait 40 ms
    return listener


def _address(listener: socket.socket, token: str | None) -> str:
    host, port = listener.getsockname()[:2]
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/" + (f"?{urlencode({'token': token})}" if token else "")


@contextmanager
def _occupy(library: Path) -> Iterator[None]:
    """Be the library's only server, and keep temporary files on its disk: /tmp may be memory."""
    scratch = library.resolve() / PRIVATE / "tmp"
    lock = FileLock(scratch.with_name("server.lock"))
    with writing(library):
        scratch.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise SettingsError(f"Another `prism serve` is already using {library}.") from None
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(exist_ok=True)
    tempfile.tempdir = str(scratch)
    try:
        yield
    finally:
        tempfile.tempdir = None
        lock.release()
