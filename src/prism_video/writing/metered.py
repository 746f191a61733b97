"""Counts what a generator is asked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from prism_video.protocols import Generator
from prism_video.types import Reply, Request


@dataclass(frozen=True)
class Metered:
    """Counts what a generator is asked, cached or not, so that a rerun reports the same figures."""

    model: Generator
    usage: Counter[str]

    @property
    def context_size(self) -> int:
        return self.model.context_size

    def count_tokens(self, text: str) -> int:
        return self.model.count_tokens(text)

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        replies = self.model.generate(requests)
        self.usage.update(
            images=sum(len(request.pictures) for request in requests),
            prompt=sum(reply.prompt_tokens for reply in replies),
            completion=sum(reply.completion_tokens for reply in replies),
        )
        return replies
