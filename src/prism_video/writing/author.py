"""Have a generative model carry out a commission."""

from collections.abc import Iterable
from dataclasses import replace

from prism_video.evidence.check import is_backed
from prism_video.evidence.lines import Still
from prism_video.protocols import Generator
from prism_video.text.stems import share_found
from prism_video.types import Progress, Reply, Request
from prism_video.writing.commission import Commission, Written
from prism_video.writing.drafts import heading
from prism_video.writing.requests import ask, clip, room_in, text_request
from prism_video.writing.review import is_believable
from prism_video.writing.shapes import Draft, Overview, Review, read_reply, schema_of

BATCH = 8  # chapters whose frames are in memory at once
SMALL_CONTEXT = 4096  # tokens
OVERVIEW_TOKENS = 256
LEAST_FOUND = 0.7  # the share of an overview's words that its steps must have

_AGAIN = "\nYour last reply was cut off, or was not JSON of that form. Write it again, as briefly as you can."


def write(commission: Commission, writer: Generator, progress: Progress) -> Written:
    """A model that cannot review its draft is too weak to be trusted, so the reader's steps stand."""
    count = len(commission.briefs)
    small = writer.context_size <= SMALL_CONTEXT
    if count and (count > 1 or small) and _is_plainly_weak(commission, writer):
        return commission.result()
    for first in range(0, count, BATCH):
        progress("write", first, count)
        parts = _drafted(commission, writer, range(first, min(first + BATCH, count)))
        for part, reply in zip(parts, ask(writer, list(map(commission.review_request, parts))), strict=True):
            if review := read_reply(reply, Review):
                commission.take_review(part, review)
    progress("write", count, count)
    written = commission.result()
    return _with_overview(written, commission, writer) if count > 1 and commission.plans else written


def _is_plainly_weak(commission: Commission, writer: Generator) -> bool:
    """A weak model can ramble for minutes over a draft. One that gives no text may only be thinking."""
    (reply,) = ask(writer, [commission.audition_request()])
    review = read_reply(reply, Review)
    return not is_believable(review, []) if review else bool(reply.text) and not reply.declined


def _drafted(commission: Commission, writer: Generator, parts: Iterable[int]) -> list[int]:
    """The parts that have a draft."""
    requests = {part: commission.draft_request(part) for part in parts}
    for part, reply in zip(requests, ask(writer, list(requests.values())), strict=True):
        if reply.declined:
            reply = _without_declined_frames(commission, writer, part)
        elif not read_reply(reply, Draft):
            request = requests[part]
            room = request.max_tokens - writer.count_tokens(_AGAIN)
            (reply,) = ask(
                writer, [replace(request, prompt=request.prompt + _AGAIN, max_tokens=max(1, room))]
            )
        if (draft := read_reply(reply, Draft)) and _is_substantial(draft, commission, part):
            commission.take_draft(part, draft)
    return [part for part in requests if part in commission.drafts]


def _is_substantial(draft: Draft, commission: Commission, part: int) -> bool:
    """A chapter may be all chatter, but a draft of a whole video must have a step."""
    return bool(draft.steps) or commission.briefs[part].part[1] > 1


def _without_declined_frames(commission: Commission, writer: Generator, part: int) -> Reply:
    """Filters often stop a frame of surgery or first aid. Each is tried alone; last, all are left out."""
    evidence, reply = commission.evidence, Reply("", complete=False, declined=True)
    stills = commission.briefs[part].stills(evidence)
    trials = [Request(commission.prompts.render("caption"), 16, frames=(one.picture(),)) for one in stills]
    declined: list[Still] = [
        one for one, trial in zip(stills, ask(writer, trials), strict=True) if trial.declined
    ]
    for dropped in (declined, stills):
        brief = commission.briefs[part].without(dropped, evidence)
        if reply.declined and brief.numbers and brief != commission.briefs[part]:
            commission.briefs[part] = brief
            (reply,) = ask(writer, [commission.draft_request(part)])
    return reply


def _with_overview(written: Written, commission: Commission, writer: Generator) -> Written:
    """A title and a summary for a guide of several chapters."""
    plans = [commission.plans[part] for part in sorted(commission.plans)]

    def request(steps: str) -> Request:
        values = {"title": plans[0].title or "", "steps": steps, "language": "their language"}
        return text_request(commission.prompts, "overview", OVERVIEW_TOKENS, schema_of(Overview), **values)

    room = room_in(writer, request(""))
    course = "\n".join(
        clip(plan.summary, max(2, room // len(plans) - 1), writer.count_tokens) for plan in plans
    )
    overview = read_reply(ask(writer, [request(course)])[0], Overview)
    told = " ".join(
        [course, *(plan.title or "" for plan in plans), *(step.title for step in written.plan.steps)]
    )
    words = f"{overview.title}. {overview.text}" if overview else ""
    if not overview or share_found(words, told) < LEAST_FOUND or not is_backed(words, written.evidence.lines):
        return written
    return replace(written, plan=replace(written.plan, title=heading(overview.title), summary=overview.text))
