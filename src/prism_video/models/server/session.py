"""Requests to one model on one server: bounded, within its context, and read with suspicion."""

import json
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool

import openai
from pydantic import ValidationError

from prism_video.errors import ModelError
from prism_video.models.replies import clean_reply
from prism_video.models.server.answers import Completion, complaint_in, is_declined
from prism_video.models.server.connection import connect, detail, failure, is_openai, without_keys
from prism_video.models.server.dialect import Dialect
from prism_video.models.server.enquiry import enquire
from prism_video.models.tokens import picture_tokens, text_tokens
from prism_video.types import Reply, Request

UNKNOWN_CONTEXT = 4096  # what local servers give by default
OPENAI_CONTEXT = 16_384  # OpenAI does not tell; its chat models since 2023 have at least this
TEMPLATE_TOKENS = 80  # that a chat template adds
THINKING_TOKENS = 4096  # added to the limit once a model has spent a whole reply on thought
TRIES = 3  # for an answer that is no reply, or that a fault broke off

_DECLINED = Reply("", complete=False, declined=True)
_LIMIT_REACHED = re.compile("output limit was reached", re.IGNORECASE)  # OpenAI's, after all went on thought


class Session:
    def __init__(self, name: str, base_url: str, context_size: int | None, concurrency: int) -> None:
        self._name, self._base_url, self._concurrency = name, base_url, concurrency
        self._client, self._given_context = connect(base_url), context_size
        self._slots = threading.Semaphore(concurrency)  # shared by all callers
        self._dialect = Dialect("max_completion_tokens") if is_openai(base_url) else Dialect()
        self._thinks = False
        self.enquire_again()

    def enquire_again(self) -> None:
        with self._explained():
            self.told = enquire(self._client, self._base_url, self._name)

    @property
    def context_size(self) -> int:
        """Asking for more than the server tells would not give more."""
        assumed = OPENAI_CONTEXT if is_openai(self._base_url) else UNKNOWN_CONTEXT
        return min(filter(None, (self._given_context, self.told.context)), default=assumed)

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        if self.told.sees is False and any(request.pictures for request in requests):
            # Ollama would drop them in silence, and the model would describe what it never saw.
            raise ModelError(f"{self._name} cannot look at pictures; name it with --writer, not --model.")
        jobs = [(request, self._spare(request)) for request in requests]
        errors: list[Exception] = []

        def answer(job: tuple[Request, int]) -> Reply:
            with self._slots:
                try:
                    if not errors:  # after one failure, nothing more is sent
                        with self._explained():
                            return self._answer(*job)
                except Exception as error:
                    errors.append(error)
                raise errors[0]

        # Its threads are daemons, so Ctrl-C does not wait for a slow server.
        with ThreadPool(min(self._concurrency, len(jobs))) as pool:
            return list(pool.imap(answer, jobs))

    def _spare(self, request: Request) -> int:
        """Tokens left over. Checked here, as Ollama would cut the prompt in silence."""
        size = text_tokens(request.system + request.prompt) + sum(map(picture_tokens, request.pictures))
        size += TEMPLATE_TOKENS + request.max_tokens
        if size > self.context_size:
            raise ModelError(
                f"A request of up to {size} tokens would overflow the "
                f"{self.context_size} that {self._name} has; give the server a larger context, "
                "or state its real one with --context-size."
            )
        return self.context_size - size

    def _answer(self, request: Request, spare: int) -> Reply:
        # Where the context is only assumed to be small, thought need not fit in it.
        room = THINKING_TOKENS if is_openai(self._base_url) else min(spare, THINKING_TOKENS)
        allowance = room if self._thinks else 0
        try:
            completion = self._complete(request, request.max_tokens + allowance)
        except openai.APIStatusError as error:
            if is_declined(error, bool(request.frames)):
                return _DECLINED
            if not _LIMIT_REACHED.search(detail(error.body)):
                raise
            completion = Completion.all_thought()
        if completion.declined:
            return _DECLINED
        if completion.ran_out_thinking and room and not allowance:
            self._thinks = True
            return self._answer(request, spare)
        read, written = completion.tokens
        if self._may_have_cut(request, read):
            if request.frames:  # this model takes more for a picture than most
                return _DECLINED
            raise ModelError(f"A request filled the context of {self._name}; give the server a larger one.")
        return clean_reply(without_keys(completion.text), completion.finished, read, written)

    def _may_have_cut(self, request: Request, read: int) -> bool:
        """A count beyond the context is a price and no length: gpt-4o-mini bills 25,000 for a picture."""
        size = self.told.context or self.context_size
        return not is_openai(self._base_url) and size - request.max_tokens < read <= size

    def _complete(self, request: Request, max_tokens: int) -> Completion:
        tries = 0
        while True:
            dialect = self._dialect
            try:
                body = {"model": self._name, **dialect.body(request, max_tokens)}
                answer = self._client.post("/chat/completions", body=body, cast_to=str)
                completion = Completion.model_validate_json(answer)
                if not completion.broke_off or (tries := tries + 1) == TRIES:
                    return completion
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                simpler = dialect.without(complaint_in(error.body), request)
                if simpler == dialect or is_declined(error, bool(request.frames)):
                    raise
                if self._dialect == dialect:  # else another request has already learned this, or more
                    self._dialect = simpler
            except ValidationError:
                if (tries := tries + 1) == TRIES:
                    raise self._malformed(answer) from None

    def _malformed(self, body: str) -> ModelError:
        try:
            said = detail(json.loads(body))
        except ValueError:
            said = ""
        what = f"an error ({said})" if said else "something"
        return ModelError(
            f"The server at {self._base_url} answered 200 with {what} "
            "in place of a chat reply; check the address, which usually ends in /v1."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except openai.APIError as error:
            raise failure(self._base_url, self._name, error) from None
