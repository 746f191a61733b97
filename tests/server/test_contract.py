"""What every Generator promises, whatever runs the model."""

import base64
import io
import json

import numpy as np
import PIL.Image
import pytest

from prism_video.errors import ModelError
from prism_video.models.generator import EmbeddedGenerator
from prism_video.models.server import ServerGenerator
from prism_video.settings import EMBEDDED_MODEL
from prism_video.types import Request
from prism_video.writing.requests import FRAMING_TOKENS, object_schema
from tests.server.real import REAL_SERVERS, SERVED_MODEL, real_url
from tests.server.scripted import CHAT, ScriptedServer, completion, prompt_of

COLOUR = "What colour is this picture? Answer in one word."
STORY = "Write a long story about a lighthouse keeper."


def play_a_model(body):
    content, prompt = body["messages"][-1]["content"], prompt_of(body)
    if isinstance(content, list):
        picture = PIL.Image.open(
            io.BytesIO(base64.b64decode(content[0]["image_url"]["url"].partition(",")[2]))
        )
        return completion(["Red.", "Green.", "Blue."][np.argmax(picture.getpixel((0, 0)))])
    if "response_format" in body:
        return completion('{"keep": true}')
    return completion("Once upon a time there", "length") if prompt == STORY else completion("Paris.")


@pytest.fixture(
    scope="module", params=["scripted", *REAL_SERVERS, pytest.param("embedded", marks=pytest.mark.models)]
)
def generator(request):
    if request.param == "embedded":
        yield EmbeddedGenerator(EMBEDDED_MODEL)
    elif request.param == "scripted":
        with ScriptedServer() as server:
            server.routes[CHAT] = play_a_model
            yield ServerGenerator("any", server.url)
    else:
        yield ServerGenerator(SERVED_MODEL, real_url(request.param))


def filled(*colour):
    return np.full((96, 128, 3), colour, np.uint8)


def test_the_context_is_the_real_one(generator):
    assert generator.context_size == 4096  # llama-server's 8192 are shared by two slots


def test_no_requests_give_no_replies(generator):
    assert generator.generate([]) == []


def test_replies_keep_the_order_of_mixed_requests(generator):
    requests = [
        Request(COLOUR, 12, filled(230, 10, 10)),
        Request("What is the capital of France?", 16, system="Answer briefly."),
        Request(COLOUR, 12, filled(10, 10, 230)),
    ]
    for reply, word in zip(generator.generate(requests), ("red", "paris", "blue"), strict=True):
        assert word in reply.text.lower()
        assert reply.prompt_tokens > 0
        assert 0 < reply.completion_tokens <= 16


def test_a_reply_at_its_limit_is_incomplete_and_repeatable(generator):
    (first,), (second,) = (generator.generate([Request(STORY, 5)]) for _ in range(2))
    assert not first.complete
    assert first.completion_tokens == 5
    assert first.text == second.text != ""


def test_tokens_are_never_undercounted(generator):
    text = "Serrez l’écrou à 12,5 N·m 🔧 然后拧紧 xq7zk9vw " * 3
    plain, loaded = generator.generate([Request("Hi", 1), Request(f"Hi {text}", 1)])
    assert loaded.prompt_tokens - plain.prompt_tokens <= generator.count_tokens(text)
    assert plain.prompt_tokens < FRAMING_TOKENS


def test_an_overflow_is_refused(generator):
    with pytest.raises(ModelError, match="overflow"):
        generator.generate([Request("turn the screw " * generator.context_size, 8)])


def test_a_schema_is_taken_and_servers_enforce_it(generator):
    request = Request("Is water wet? Reply as JSON.", 24, schema=object_schema(keep={"type": "boolean"}))
    (reply,) = generator.generate([request])
    assert reply.text
    if isinstance(generator, ServerGenerator):
        assert isinstance(json.loads(reply.text)["keep"], bool)
