"""The Generator that callers hold. The client library is imported on first use."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from prism_video.models.tokens import text_tokens
from prism_video.types import Reply, Request

if TYPE_CHECKING:
    from prism_video.models.server.session import Session


class ServerGenerator:
    def __init__(
        self, name: str, base_url: str, context_size: int | None = None, concurrency: int = 4
    ) -> None:
        self.name, self.base_url = name, base_url
        self._given_context, self._concurrency = context_size, concurrency
        self._opened: Session | None = None
        self._lock = threading.Lock()

    @property
    def context_size(self) -> int:
        return self._session.context_size

    def count_tokens(self, text: str) -> int:
        return text_tokens(text)

    @property
    def sees(self) -> bool:
        return self._session.told.sees is not False

    def identity(self) -> object:
        """Which weights answer now, as far as the server tells. The app may outlive many a change of them."""
        with self._lock:
            if self._opened is not None:
                self._opened.enquire_again()
        return self.name, self.base_url, self._session.told.weights

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        return self._session.generate(requests) if requests else []

    @property
    def _session(self) -> "Session":
        from prism_video.models.server.session import Session

        with self._lock:
            if self._opened is None:
                self._opened = Session(self.name, self.base_url, self._given_context, self._concurrency)
            return self._opened
