import base64
import subprocess
import sys
import threading

import numpy as np
import openai
import pytest

from prism_video.errors import ModelError
from prism_video.models.server import ServerGenerator, connection
from prism_video.models.server.session import UNKNOWN_CONTEXT
from prism_video.types import Reply, Request
from tests.server.scripted import CHAT, Answer, ScriptedServer, completion, error, in_turn, prompt_of

ASK = Request("Name the tool.", 20, system="Be brief.", schema={"type": "object"})


def ask(server, *answers, request=ASK, **options):
    if answers:
        server.routes[CHAT] = in_turn(*answers)
    return ServerGenerator("m", server.url, **options).generate([request])[0]


def test_constructing_it_asks_and_imports_nothing(server):
    code = (
        "import sys; from prism_video.models.server import ServerGenerator as S; "
        f"s = S('m', {server.url!r}, None, 4); s.count_tokens('a'); s.generate([]); "
        "sys.exit('openai' in sys.modules or 'torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert server.calls == []


def test_the_request_is_one_that_every_server_takes(server):
    image = np.zeros((1080, 1920, 3), np.uint8)
    reply = ask(server, request=Request("Name it.", 20, image, "Be brief.", {"type": "object"}))
    (body,) = server.chats
    assert reply == Reply("Fine.", 11, 5)
    assert (body["model"], body["temperature"], body["max_tokens"]) == ("m", 0, 20)
    assert body["response_format"]["json_schema"]["schema"] == {"type": "object"}
    assert body["messages"][0] == {"role": "system", "content": "Be brief."}
    kind, data = body["messages"][1]["content"][0]["image_url"]["url"].split(",")
    assert (kind, base64.b64decode(data)[:2]) == ("data:image/jpeg;base64", b"\xff\xd8")


@pytest.mark.parametrize(
    ("path", "body", "size"),
    [
        ("/v1/models", {"data": [{"id": "x", "max_model_len": 9}, {"id": "m", "max_model_len": 3000}]}, 3000),
        ("/props", {"default_generation_settings": {"n_ctx": 2048}, "total_slots": 4}, 2048),
        ("/api/ps", {"models": [{"name": "m:latest", "context_length": 8192}]}, 8192),
        (
            "/api/v0/models",
            {"data": [{"id": "m", "max_context_length": 99999, "loaded_context_length": 5000}]},
            5000,
        ),
        ("/props", b"<html>Welcome</html>", UNKNOWN_CONTEXT),
        ("/v1/models", {"data": [7, {"id": "m", "max_model_len": "many"}]}, UNKNOWN_CONTEXT),
    ],
)
def test_the_context_size_is_learned(server, path, body, size):
    server.routes[path] = Answer(body)
    assert ServerGenerator("m", server.url).context_size == size


def test_ollama_loads_the_model_to_tell_its_context(server):
    server.routes["/api/ps"] = in_turn(
        Answer({"models": []}), Answer({"models": [{"name": "m:7b", "context_length": 2048}]})
    )
    server.routes["/api/generate"] = Answer({"done": True})
    assert ServerGenerator("m:7b", server.url).context_size == 2048
    assert [call.body for call in server.calls if call.path == "/api/generate"] == [
        {"model": "m:7b", "stream": False}
    ]


def test_a_given_context_counts_unless_the_server_has_less(server):
    assert ServerGenerator("m", server.url, 30_000).context_size == 30_000
    server.routes["/props"] = Answer({"default_generation_settings": {"n_ctx": 2048}})
    assert [ServerGenerator("m", server.url, given).context_size for given in (1000, 30_000)] == [1000, 2048]


@pytest.mark.parametrize(
    "large", [Request("x " * 1000, 8), Request("x", 8, np.zeros((900, 900, 3), np.uint8))]
)
def test_nothing_is_sent_when_one_request_would_overflow(server, large):
    with pytest.raises(ModelError, match="overflow the 1024"):
        ServerGenerator("m", server.url, 1024).generate([ASK, large])
    assert server.chats == []


def test_a_prompt_that_the_server_may_have_cut_is_an_error(server):
    with pytest.raises(ModelError, match="filled the context"):
        ask(server, completion("Half a story.", prompt_tokens=4096))


def test_requests_overlap_up_to_the_limit_and_keep_their_order(server):
    together, running, peaks = threading.Barrier(3, timeout=30), [], []

    def answer(body):
        running.append(1)
        together.wait()
        peaks.append(len(running))
        together.wait()
        running.pop()
        return completion(prompt_of(body))

    server.routes[CHAT] = answer
    replies = ServerGenerator("m", server.url, None, 3).generate([Request(str(n), 4) for n in range(12)])
    assert [reply.text for reply in replies] == [str(n) for n in range(12)]
    assert max(peaks) == 3


@pytest.mark.parametrize(
    "fault",
    [error(429, "slow down"), error(500, "oops"), error(503, "loading"), Answer(None), Answer(b'{"choi')],
)
def test_a_passing_fault_is_retried(server, fault):
    assert ask(server, fault, completion("A chisel.")).text == "A chisel."


@pytest.mark.parametrize(
    ("fault", "message", "tries"),
    [
        (error(503, "Out of\nmemory."), r"answered 503 for m \(Out of memory\)\.$", 6),
        (error(429, "quota"), "answered 429", 6),
        (error(404, "model 'm' not found"), "404.*not found.*model's name", 1),
        (error(401, "no"), "401.*PRISM_API_KEY", 1),
        (error(400, "request exceeds the available context size"), "400.*context size", 1),
        (error(400, "'max_tokens' or 'max_completion_tokens' is too large"), "400.*too large", 1),
        (Answer(b"<html>Sign in</html>"), "200 with something in place of a chat reply", 3),
        (Answer({"error": "no model is loaded"}), r"an error \(no model is loaded\)", 3),
        (Answer({"choices": []}), "in place of a chat reply", 3),
    ],
)
def test_a_lasting_fault_is_named_and_ends_the_batch(server, fault, message, tries):
    server.routes[CHAT] = fault
    with pytest.raises(ModelError, match=message):
        ServerGenerator("m", server.url, None, 1).generate([ASK] * 20)
    assert len(server.chats) == tries


def test_a_stopped_server_is_named(monkeypatch):
    monkeypatch.setattr(connection, "RETRIES", 0)
    with ScriptedServer() as stopped:
        pass
    with pytest.raises(ModelError, match=f"{stopped.url} cannot be reached"):
        ask(stopped)


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(connection, "RETRIES", 0)
    monkeypatch.setattr(connection, "TIMEOUT", openai.Timeout(0.2))
    release = threading.Event()
    server.routes[CHAT] = lambda body: release.wait(30) and Answer(None)
    with pytest.raises(ModelError, match="did not answer in time"):
        ask(server)
    release.set()


def test_refused_parameters_are_dropped_once_and_for_all(server):
    def fussy(body):
        if "max_tokens" in body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if body.get("reasoning_effort") == "none":
            return error(400, "Supported values are 'low' and 'high'.", param="reasoning_effort")
        if "temperature" in body:
            return error(400, "Only the default (1) value is supported.", param="temperature")
        if "response_format" in body:
            return Answer(
                {"detail": [{"loc": ["body", "response_format"], "msg": "extra", "input": body}]}, 422
            )
        return error(400, "System role not supported") if len(body["messages"]) > 1 else completion("A saw.")

    server.routes[CHAT] = fussy
    generator = ServerGenerator("m", server.url)
    assert [reply.text for reply in generator.generate([ASK] * 8)] == ["A saw."] * 8
    server.calls.clear()
    generator.generate([ASK])
    messages = [{"role": "user", "content": "Be brief.\n\nName the tool."}]
    assert server.chats == [
        {"model": "m", "messages": messages, "max_completion_tokens": 20, "reasoning_effort": "low"}
    ]


@pytest.mark.parametrize(
    "spent",
    [
        completion("", "length", reasoning="Hmm"),
        completion("A s", "length", reasoning_content="Hmm"),
        completion(None, "length"),
        completion("<think>Hmm, it could be", "length"),
    ],
)
def test_a_model_that_spends_its_reply_on_thought_gets_more_room(server, spent):
    server.routes[CHAT] = lambda body: (
        spent if body["max_tokens"] < 500 else completion("A saw.", reasoning="Hmm.")
    )
    generator = ServerGenerator("m", server.url, 2048, 1)
    assert [reply.text for reply in generator.generate([ASK, ASK])] == ["A saw."] * 2
    assert [500 < body["max_tokens"] < 2048 for body in server.chats] == [False, True, True]


@pytest.mark.parametrize(
    ("answer", "text", "complete"),
    [
        (completion("", "length", reasoning="Endless thought"), "", False),
        (completion(None, refusal="I cannot help."), "", False),
        (completion("Cut the", "content_filter"), "", False),
        (completion("Cut it. Then gl", "length"), "Cut it.", False),
        (completion("Stir the paint. " * 30), "Stir the paint.", False),
        (
            completion([{"type": "thinking", "text": "Hmm"}, {"type": "text", "text": "A saw."}]),
            "A saw.",
            True,
        ),
        (Answer({"choices": [{"message": {"content": "A saw."}}]}), "A saw.", True),
    ],
)
def test_odd_replies(server, answer, text, complete):
    reply = ask(server, answer)
    assert (reply.text, reply.complete) == (text, complete)
