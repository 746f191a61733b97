"""Weigh words, pictures and order into one finding for each checklist item."""

from collections.abc import Mapping, Sequence

import numpy as np

from prism_video.checklist.order import in_order
from prism_video.checklist.outline import place_outline
from prism_video.checklist.parts import unseen_parts
from prism_video.checklist.phases import estimate_phases
from prism_video.checklist.pictures import (
    PICTURE_CONFIDENCE,
    caption_sightings,
    item_margins,
    picture_sightings,
)
from prism_video.checklist.words import MIN_SCORE, PLACE_BONUS, Match, match_words, told_clauses
from prism_video.domains import Item
from prism_video.evidence.prohibitions import (
    asks_for,
    forbidden,
    is_prohibition,
    may_reverse,
)
from prism_video.guide import Finding, Kind, Label, Quote, Span, Step
from prism_video.protocols import ImageTextEncoder, TextEncoder
from prism_video.text.facts import Stems, affirmed, negations, quantities, terms
from prism_video.text.measures import amounts_differ
from prism_video.text.stems import tokens
from prism_video.text.verbs import known_base
from prism_video.types import Floats

SURE_SCORE = 0.9  # a match of words that leaves no doubt
NEIGHBOURS = 2  # clauses on either side of a match, in which the other parts of its item may stand
MIN_SENTENCE_WORDS = 5
MIN_TOLD_SHARE = 0.5  # of the steps that must have words, before silence about an item means anything


def check(
    items: Sequence[Item],
    steps: Sequence[Step],
    frame_times: Sequence[float] | Floats,
    frame_vectors: Floats | None,
    text_encoder: TextEncoder,
    image_text_encoder: ImageTextEncoder,
    about: str,
    duration: float,
    labels: Sequence[Label] = (),
) -> tuple[Finding, ...]:
    """One finding for each item. `frame_vectors` are image-text embeddings of frames, in time order.

    With `labels`, what was said between the steps counts too, although the guide left it out.
    """
    texts, clauses = [item.text for item in items], told_clauses(steps, labels)
    outline = None if any(item.minutes for item in items) else place_outline(texts, steps, text_encoder)
    clauses, matches = outline or (clauses, match_words(texts, clauses, text_encoder))
    bans = _bans(clauses, steps)
    findings = {
        index: _from_words(items[index].text, match, clauses, bans, text_encoder)
        for index, match in matches.items()
    }
    said = {
        index: [(clauses[matches[index].main].start, finding.confidence)]
        for index, finding in findings.items()
        if finding.status == "seen" and not items[index].anytime
    }
    ordered = in_order(said)
    for index in said.keys() - ordered.keys():
        findings[index] = findings[index].model_copy(update={"status": "out_of_order"})

    captions = [one for step in steps for one in step.evidence if one.source == "vision"]
    sightings = caption_sightings(items, captions, text_encoder)
    estimates: Sequence[Span] = ()
    if len(findings) < len(items) and frame_vectors is not None and len(frame_vectors):
        times = np.asarray(frame_times, np.float32)
        margins, over_average = item_margins(items, frame_vectors, image_text_encoder, about)
        estimates = estimate_phases(items, times, over_average, duration)
        sightings = [a + b for a, b in zip(sightings, picture_sightings(items, times, margins), strict=True)]
    rest = [index for index in range(len(items)) if index not in findings]
    if estimates:
        findings |= {
            index: _from_estimate(items[index], estimates[index], sightings[index]) for index in rest
        }
    elif _is_told(steps):
        findings |= {index: _untold(items[index], sightings[index], clauses) for index in rest}
    else:
        shown = {index: [(one.start, one.score) for one in sightings[index]] for index in rest}
        chain = in_order(shown | {index: said[index] for index in ordered})
        findings |= {
            index: _from_pictures(items[index], sightings[index], chain.get(index)) for index in rest
        }
    return tuple(findings[index] for index in range(len(items)))


def _from_words(
    item: str, match: Match, clauses: Sequence[Quote], bans: Mapping[Quote, Stems], encoder: TextEncoder
) -> Finding:
    evidence = tuple(clauses[index] for index in match.clauses)
    said = "; ".join(one.text for one in evidence)
    against = tuple(one for one, words in bans.items() if asks_for(item, words))
    if (
        against
        or asks_for(item, forbidden(said))
        or asks_for(said, forbidden(item))
        or amounts_differ(item, said)
    ):
        words = against or evidence
        return Finding(item=item, status="missing", start=words[0].start, end=words[0].end, evidence=words)
    around = clauses[max(0, match.clauses.start - NEIGHBOURS) : match.clauses.stop + NEIGHBOURS]
    if unseen := unseen_parts(item, [one.text for one in around], encoder):
        return Finding(item=item, status="missing", evidence=evidence, unseen_parts=unseen)
    ceiling = 1 if any(map(_tells_action, evidence)) else PICTURE_CONFIDENCE
    doubtful = may_reverse(said, item) or may_reverse(item, said) or match.score < MIN_SCORE - PLACE_BONUS
    return Finding(
        item=item,
        status="cannot_tell" if doubtful else "seen",
        start=evidence[0].start,
        end=max(one.end for one in evidence),
        confidence=0 if doubtful else round(min(match.score / SURE_SCORE, ceiling), 2),
        evidence=evidence,
    )


def _bans(clauses: Sequence[Quote], steps: Sequence[Step]) -> dict[Quote, Stems]:
    """Each prohibition, with what it forbids that the video allows at no other time."""
    allowed = frozenset().union(*(affirmed(terms(one.text)) for one in clauses))
    warnings = {
        quote
        for step in steps
        for sentence in step.sentences
        if sentence.kind is Kind.WARNING
        for quote in sentence.evidence
    }
    return {
        one: forbidden(one.text) - allowed for one in clauses if is_prohibition(one.text, one in warnings)
    }


def _tells_action(evidence: Quote) -> bool:
    """Speech does, and so does a sentence on screen. A label such as "wood glue" only names a thing."""
    words = tokens(evidence.text)
    sentence = len(words) >= MIN_SENTENCE_WORDS or (len(words) > 2 and bool(known_base(words[0])))
    return evidence.source == "speech" or (evidence.source == "screen" and sentence)


def _is_told(steps: Sequence[Step]) -> bool:
    told = sum(any(map(_tells_action, step.evidence)) for step in steps)
    return told > 0 and told >= MIN_TOLD_SHARE * len(steps)


def _untold(item: Item, sightings: Sequence[Quote], clauses: Sequence[Quote]) -> Finding:
    """Where a video tells its steps, an untold item is missing, unless it seems to show in a silence."""
    silent = [one for one in sightings if not any(_overlap(one, clause) for clause in clauses)]
    return _from_pictures(item, silent, None) if silent else Finding(item=item.text, status="missing")


def _from_pictures(item: Item, sightings: Sequence[Quote], in_place: int | None) -> Finding:
    """Things stay in view long after their step, so pictures never put an item out of order."""
    if not sightings:
        return Finding(item=item.text, status="cannot_tell")
    best = max(sightings, key=lambda one: one.score) if in_place is None else sightings[in_place]
    seen = in_place is not None and not negations(item.text) and not quantities(item.text)
    return Finding(
        item=item.text,
        status="seen" if seen else "cannot_tell",
        start=best.start,
        end=best.end,
        confidence=best.score if seen else 0,
        evidence=(best,),
    )


def _from_estimate(item: Item, span: Span, sightings: Sequence[Quote]) -> Finding:
    """An estimate says when a phase would be, not that it happened: that takes a sighting inside it."""
    inside = sorted((one for one in sightings if _overlap(one, span)), key=lambda one: -one.score)
    return _from_pictures(item, inside, 0).model_copy(update={"start": span.start, "end": span.end})


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
