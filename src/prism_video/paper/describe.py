"""The paper's Stage 2, before anchoring: describe frames, name each one's action, and judge those labels."""

import re
from collections.abc import Sequence

from prism_video.guide import Label
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.text.facts import invents_number
from prism_video.text.sentences import capitalized
from prism_video.text.stems import share_found
from prism_video.types import Image, Reply, Request
from prism_video.writing.requests import (
    ask,
    clean_text,
    clip,
    json_fields,
    object_schema,
    spare_tokens,
    text_request,
    without_echo,
)

DESCRIPTION_TOKENS = 64
LABEL_TOKENS = 20
VERDICT_TOKENS = 48
LABEL_WORDS = range(2, 11)
CLAUSE_WORDS = 16
NEIGHBOURS = 6  # labels shown to the validator from each side

_VERDICT = object_schema(reason={"type": "string"}, keep={"type": "boolean"})
_LEAD_IN = re.compile(
    r"^(?:(?:in|from) (?:this|the) (?:image|picture|frame|video|scene)\b,? ?"
    r"|the action is |(?:label|action): |(?:we|i|you) can see |there (?:is|are) "
    r"|(?:this|the) (?:image|picture|frame|video|scene) (?:shows|depicts|captures|features) )+",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(
    r"[.;!?](?:\s|$)|, (?=\w+ing\b|and |which |with |likely |possibly )| (?:while|which) "
)

# A validator is believed only if it gets these right.
_CONTROL_ABOUT = "mending a bicycle puncture"
_CONTROL_OTHERS = "Removing the rear wheel; Gluing a patch on the tube; Pumping up the tyre"
_CONTROLS = {"Levering the tyre off the rim": True, "A blank black screen": False}


def describe_frames(images: Sequence[Image], captioner: Generator, prompts: Prompts) -> list[str]:
    """One description a picture; empty where the model said nothing of its own."""
    prompt = prompts.render("describe")
    requests = [Request(prompt, DESCRIPTION_TOKENS, image) for image in images]
    return [without_echo(*pair) for pair in zip(captioner.generate(requests), requests, strict=True)]


def generate_labels(descriptions: Sequence[str], writer: Generator, prompts: Prompts) -> list[str]:
    """A few words for each description: the writer's if they are drawn from it, else its first clause."""
    distinct = [text for text in dict.fromkeys(descriptions) if text.strip()]
    requests = [text_request(prompts, "label", LABEL_TOKENS, description=text) for text in distinct]
    labels = {text: _label(text, reply) for text, reply in zip(distinct, ask(writer, requests), strict=True)}
    return [labels.get(text, "") for text in descriptions]


def validate_labels(labels: Sequence[Label], writer: Generator, prompts: Prompts) -> list[Label]:
    """The same labels, with those that are vague, blank or out of place marked as dropped."""
    texts = list(dict.fromkeys(label.text for label in labels if label.kept))
    if not texts or not _passes_controls(writer, prompts):
        return list(labels)
    requests = []
    for index, text in enumerate(texts):
        room = spare_tokens(writer, _question(prompts, text, ""))
        others = texts[max(0, index - NEIGHBOURS) : index] + texts[index + 1 : index + 1 + NEIGHBOURS]
        requests.append(_question(prompts, text, clip("; ".join(others), max(room, 2), writer.count_tokens)))
    verdicts = dict(zip(texts, map(_verdict, ask(writer, requests)), strict=True))
    reasons = {text: reason for text, (keep, reason) in verdicts.items() if keep is False}
    if len(reasons) == len(texts) > 1:  # labels cannot all be at odds with each other
        return list(labels)
    return [
        label.dropped(reasons[label.text]) if label.kept and label.text in reasons else label
        for label in labels
    ]


def _label(description: str, reply: Reply) -> str:
    label = _first_clause(reply.text)
    drawn_from_it = share_found(label, description) >= 0.5 and not invents_number(description, label)
    if not (reply.complete and len(label.split()) in LABEL_WORDS and drawn_from_it):
        label = " ".join(_first_clause(description).split()[:CLAUSE_WORDS])
    return capitalized(label)


def _first_clause(text: str) -> str:
    return _CLAUSE_END.split(clean_text(_LEAD_IN.sub("", clean_text(text)).removesuffix(".")))[0]


def _question(prompts: Prompts, candidate: str, others: str, **about: str) -> Request:
    return text_request(
        prompts, "validate", VERDICT_TOKENS, _VERDICT, candidate=candidate, others=others, **about
    )


def _passes_controls(writer: Generator, prompts: Prompts) -> bool:
    requests = [_question(prompts, text, _CONTROL_OTHERS, about=_CONTROL_ABOUT) for text in _CONTROLS]
    return [_verdict(reply)[0] for reply in ask(writer, requests)] == list(_CONTROLS.values())


def _verdict(reply: Reply) -> tuple[bool | None, str]:
    """Whether to keep a label, or None for an answer that says neither; and why."""
    fields = json_fields(reply)
    keep, reason = fields.get("keep"), clean_text(fields.get("reason")).rstrip(".")
    if not isinstance(keep, bool):
        word = re.match(r"\W*(?:(yes|keep|true|1)|(no|drop|false|0))\b", reply.text, re.IGNORECASE)
        keep = bool(word[1]) if word else None
    return keep, f"rejected by the validator: {reason}" if reason else "rejected by the validator"
