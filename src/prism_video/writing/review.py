"""The second request: the writer is shown its draft as claims, with the check's objections, and amends it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from prism_video.evidence.check import is_backed, put_back, sentence_faults
from prism_video.evidence.faults import Fault
from prism_video.evidence.lines import Evidence
from prism_video.evidence.markup import as_markup, from_markup
from prism_video.evidence.plan import Note, Plan, PlannedSentence
from prism_video.guide import Sentence
from prism_video.writing.briefs import Brief
from prism_video.writing.drafts import heading, main_of, sentence_of
from prism_video.writing.shapes import DraftSentence, Review

# A review is believed only if it gets these right: a line, a claim, and whether that is wrong.
_CONTROLS = (
    (
        "then wipe the blade dry before it goes in the drawer",
        "Oil the blade, then put it in the drawer.",
        True,
    ),
    (
        "so I give the tin a good old shake and pop the lid off",
        "Shake the tin well, then remove the lid.",
        False,
    ),
    ("if the hose is cracked you'll have to swap it", "Replace the hose.", True),
)
_UNBACKED = "MUST: it has a number, a direction or a negation that its lines do not"


@dataclass(frozen=True)
class Claim:
    role: str
    text: str
    cites: tuple[int, ...] = ()
    objection: str = ""


def claims_of(plan: Plan, brief: Brief, evidence: Evidence) -> list[Claim]:
    """In the order in which `amended` takes them."""

    def loose(role: str, text: str, cites: tuple[int, ...], shown: bool = False) -> Claim:
        backed = is_backed(text, evidence.cited(cites))
        return Claim(role, text, cites * shown, "" if backed else _UNBACKED)

    claims = [loose("title", plan.title or "", brief.numbers), loose("summary", plan.summary, brief.numbers)]
    claims += [loose("need", need.text, need.cites, shown=True) for need in plan.needs]
    for step, faults in zip(plan.steps, sentence_faults(plan, evidence), strict=True):
        claims.append(loose("STEP", step.title, step.cites))
        for one, found in zip(step.sentences, faults, strict=True):
            markup = as_markup(Sentence(text=one.text, styles=one.styles))
            claims.append(Claim(one.kind, markup, one.cites, _objection(found)))
    return claims


def listings(claims: Sequence[Claim], brief: Brief, evidence: Evidence) -> dict[str, str]:
    """The lines and the claims as the prompt gives them, each with the controls at its end."""
    lines = [brief.listing(evidence)]
    rows = [
        f"{claim.role} {brief.places(claim.cites) or ''}".strip()
        + f": {claim.text}"
        + f" <= {claim.objection}" * bool(claim.objection)
        for claim in claims
    ]
    for place, (line, claim, _) in enumerate(_CONTROLS, len(brief.numbers) + 1):
        lines.append(f"{place} {line}")
        rows.append(f"action [{place}]: {claim}")
    numbered = (f"{number}. {row}" for number, row in enumerate(rows, 1))
    return {"lines": "\n".join(lines), "claims": "\n".join(numbered)}


def is_believable(review: Review, claims: Sequence[Claim]) -> bool:
    faulted = {amendment.claim for amendment in review.wrong}
    return all((number in faulted) == wrong for number, (*_, wrong) in enumerate(_CONTROLS, len(claims) + 1))


def amended(plan: Plan, review: Review, brief: Brief, evidence: Evidence) -> Plan:
    """The plan as the review leaves it. It has still to pass the check."""
    verdicts = map({amendment.claim: amendment for amendment in review.wrong}.get, count(1))

    def words(text: str) -> str:
        return text if (change := next(verdicts)) is None else from_markup(change.text)[0]

    def need(old: Note) -> Note:
        change = next(verdicts)
        return (
            old if change is None else Note(heading(change.text), brief.numbered(change.lines) or old.cites)
        )

    def sentence(old: PlannedSentence) -> PlannedSentence:
        if (change := next(verdicts)) is None:
            return old
        lines = change.lines or brief.places(old.cites)
        return sentence_of(DraftSentence(text=change.text, kind=old.kind, lines=lines), brief)

    title, summary = heading(words(plan.title or "")), words(plan.summary)
    needs = tuple(one for one in map(need, plan.needs) if one.text)
    steps = []
    for step in plan.steps:
        name, sentences = (
            heading(words(step.title)),
            [one for one in map(sentence, step.sentences) if one.text],
        )
        if cited := tuple(one for one in sentences if one.cites):
            steps.append(replace(step, title=name, sentences=cited, main=main_of(cited)))
    for missing in review.missing:
        if (added := sentence_of(missing, brief)).cites and added.text:
            put_back(steps, added, evidence)
    return replace(plan, title=title or None, summary=summary, needs=needs, steps=tuple(steps))


def _objection(faults: Sequence[Fault]) -> str:
    return "; ".join(
        f"{'DOUBT' if fault.is_excused(reviewed=True) else 'MUST'}: {fault.value}" for fault in faults
    )
