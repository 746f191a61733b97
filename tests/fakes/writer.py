"""A writer whose draft is scripted, and whose review gets the controls right."""

import json
import re

from tests.fakes.generator import FakeGenerator


def rows(prompt):
    """The numbered lines of a request for a draft."""
    return {int(place): words for place, words in re.findall(r"^(\d+)!? [\d:]+ (.*)$", prompt, re.MULTILINE)}


def place_of(words, prompt):
    return next(place for place, row in rows(prompt).items() if words in row)


def step(title, *sentences, prompt, picture=0):
    """Each sentence is its text, some words of each line that it cites, and perhaps its kind."""
    return {
        "title": title,
        "picture": picture,
        "sentences": [
            {
                "text": text,
                "lines": [place_of(words, prompt) for words in cited.split("|")],
                "kind": (*kind, "action")[0],
            }
            for text, cited, *kind in sentences
        ],
    }


def copying(prompt):
    """A draft with a step for each spoken line, word for word."""
    said = {place: words for place, words in rows(prompt).items() if not words.startswith("picture")}
    return {
        "steps": [
            {"title": "", "sentences": [{"text": words, "lines": [place]}]} for place, words in said.items()
        ]
    }


def review(prompt, amendments=(), missing=()):
    """`amendments` map words of a claim to its new text."""
    claims = re.findall(r"^(\d+)\. (.*)$", prompt, re.MULTILINE)
    wrong = [{"claim": int(number), "text": ""} for number, _ in claims[-3::2]]
    for words, text in dict(amendments).items():
        wrong += [{"claim": int(number), "text": text} for number, claim in claims if words in claim]
    return {"wrong": wrong, "missing": list(missing)}


def answering(draft=copying, reviewing=review, other=lambda prompt: ""):
    """From a prompt to its reply."""

    def answer(prompt):
        asked = {"Write": draft, "Check": reviewing}.get(prompt.split()[0], other)
        return json.dumps(asked(prompt))

    return answer


def fake_writer(*script, context_size=8192, **named):
    answer = answering(*script, **named)
    return FakeGenerator(lambda request: answer(request.prompt), context_size)
