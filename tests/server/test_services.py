"""What the services do that a plain OpenAI-compatible server does not."""

import base64
import io

import numpy as np
import PIL.Image
import pytest

from prism_video.api import Summarizer
from prism_video.errors import ModelError
from prism_video.models.registry import Models
from prism_video.settings import Settings
from prism_video.types import Request
from tests.fakes.colours import COLOURS, colour_of, toy_models, write_video
from tests.fakes.writer import answering, rows
from tests.server.scripted import CHAT, Answer, completion, error, in_turn, prompt_of

PICTURE = np.zeros((48, 64, 3), np.uint8)
FILTERS = {
    "gemini": Answer({"choices": [{"index": 0, "finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
    "recitation": completion("It was the best of", "content_filter: RECITATION"),
    "azure": error(400, "The response was filtered due to the prompt.", code="content_filter"),
    "openrouter": error(403, "Your chosen model requires moderation and your input was flagged", code=403),
    "broken off": completion("First, remove the", "error"),
}


def model_on(server, **settings):
    return Models(Settings(model="big", base_url=server.url, **settings)).captioner


def as_ollama(server, capabilities, digest="one"):
    server.routes["/api/ps"] = Answer({"models": [{"name": "big:latest", "context_length": 32768}]})
    server.routes["/api/show"] = Answer({"capabilities": capabilities})
    server.routes["/api/tags"] = Answer({"models": [{"name": "big:latest", "digest": digest}]})


def colours_in(body):
    parts = body["messages"][-1]["content"]
    urls = [part["image_url"]["url"] for part in parts if isinstance(part, dict) and "image_url" in part]
    return [
        colour_of(np.array(PIL.Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))))) for url in urls
    ]


def painter(body, amount=""):
    """A step for each colour that the frames show."""

    def draft(prompt):
        places = dict(zip(colours_in(body), rows(prompt), strict=True))
        sentences = {
            name: {"text": f"Paint the wall {name}{amount}.", "lines": [at]} for name, at in places.items()
        }
        return {
            "steps": [
                {"title": name, "picture": places[name], "sentences": [one]}
                for name, one in sentences.items()
            ]
        }

    return completion(answering(draft)(prompt_of(body)))


@pytest.fixture
def silent_guide(server, tmp_path):
    video = write_video(tmp_path / "walls.mp4", [(name, 8) for name in COLOURS])
    settings = Settings(model="big", base_url=server.url, context_size=32768)
    return lambda: Summarizer(settings, **toy_models()).run(video)


def test_a_model_that_sees_writes_a_silent_video_from_one_request_of_frames(server, silent_guide):
    server.routes[CHAT] = painter
    guide = silent_guide()
    assert [step.text for step in guide.steps] == [f"Paint the wall {name}." for name in COLOURS]
    assert all(step.seen_only and step.weak for step in guide.steps)
    assert [int(step.keyframe.time // 8) for step in guide.steps] == [0, 1, 2, 3]
    assert [set(colours_in(body)) for body in server.chats] == [set(COLOURS), set()]


def test_a_step_from_frames_alone_carries_no_amount(server, silent_guide):
    server.routes[CHAT] = lambda body: painter(body, " with 3 coats")
    assert "3 coats" not in silent_guide().model_dump_json(include={"steps", "summary"})


@pytest.mark.parametrize("service", FILTERS)
def test_one_filtered_frame_costs_only_its_own_step(server, silent_guide, service):
    server.routes[CHAT] = lambda body: FILTERS[service] if "red" in colours_in(body) else painter(body)
    guide = silent_guide()
    assert [step.title for step in guide.steps if "pictured" not in step.title] == ["Green", "Blue", "Yellow"]


@pytest.mark.parametrize("service", FILTERS)
def test_a_declined_reply_is_empty_and_is_not_cached(server, service):
    model, request = model_on(server), Request("Describe it.", 20, PICTURE)
    server.routes[CHAT] = FILTERS[service]
    (reply,) = model.generate([request])
    assert (reply.text, reply.complete) == ("", False)
    server.routes[CHAT] = completion("A wall.")
    assert model.generate([request])[0].text == "A wall."


def test_a_picture_that_is_billed_beyond_the_context_is_no_overflow(server):
    server.routes[CHAT] = completion("A wall.", prompt_tokens=25_520)
    assert (
        model_on(server, context_size=16_384).generate([Request("What?", 20, PICTURE)])[0].text == "A wall."
    )


def test_a_limit_that_thought_uses_up_is_raised(server):
    refusal = error(400, "Could not finish the message because max_tokens or model output limit was reached.")
    server.routes[CHAT] = in_turn(refusal, completion("Paris."))
    assert model_on(server).generate([Request("Capital?", 16)])[0].text == "Paris."
    assert server.chats[1]["max_tokens"] > 3000


def test_ollama_is_sent_no_picture_for_a_model_without_vision(server, silent_guide):
    as_ollama(server, ["completion"])
    with pytest.raises(ModelError, match="cannot look at pictures"):
        model_on(server).generate([Request("What?", 20, PICTURE)])
    assert all("pictured" in step.title for step in silent_guide().steps) and not server.chats


def test_cached_replies_end_with_the_weights_that_gave_them(server):
    model, texts = model_on(server), []
    for digest, reply in (("one", "Old."), ("one", "Unasked."), ("two", "New.")):
        as_ollama(server, ["completion"], digest)
        server.routes[CHAT] = completion(reply)
        texts += [model.generate([Request("Which?", 8)])[0].text]
    assert texts == ["Old.", "Old.", "New."]
