"""One guide's writing, from the briefs to the checked plan. Whoever holds it does the asking."""

from dataclasses import dataclass, field, replace

from prism_video.evidence.check import check_plan, is_backed
from prism_video.evidence.lines import Evidence, Line, Reason, Still
from prism_video.evidence.plan import Note, Plan
from prism_video.intervals import Interval
from prism_video.models.tokens import picture_tokens
from prism_video.prompts import Prompts
from prism_video.protocols import Window
from prism_video.settings import Detail
from prism_video.types import Request
from prism_video.writing.briefs import Brief, make_briefs, row_of
from prism_video.writing.drafts import plan_of, with_corrections
from prism_video.writing.requests import room_in, spare_tokens, text_request
from prism_video.writing.review import amended, claims_of, is_believable, listings
from prism_video.writing.shapes import Draft, Review, schema_of

# The second request holds the lines, the draft made from them, and room to amend it.
LINE_COST = 3
FRAME_REPLY = 110  # tokens that what is written of one frame may take
AUDITION_REPLY = 200
LEAST_REPLY = 500
LONGEST_REPLY = 8000
LARGEST_CHAPTER = 24_000  # tokens; from more, models begin to skip steps

_DETAILS = {
    "brief": "Give no tips or checks.",
    "normal": "Keep useful tips.",
    "full": "Keep explanations as tips.",
}


@dataclass(frozen=True)
class Written:
    evidence: Evidence
    plan: Plan  # checked
    replaced: tuple[float, ...] = ()  # when the steps start that failed the check
    unwritten: tuple[Interval, ...] = ()  # the chapters for which no draft stands
    watched: tuple[Interval, ...] = ()  # the times whose pictures the writer saw


@dataclass
class Commission:
    evidence: Evidence
    standby: Plan  # the reader's, which stands wherever nothing better does
    prompts: Prompts
    window: Window
    detail: Detail = "normal"
    briefs: list[Brief] = field(init=False)
    drafts: dict[int, Plan] = field(default_factory=dict)  # by the place of their brief
    plans: dict[int, Plan] = field(default_factory=dict)  # the same, once reviewed

    def __post_init__(self) -> None:
        def cost(line: Line) -> int:
            seen = picture_tokens(line.picture()) + FRAME_REPLY if isinstance(line, Still) else 0
            return seen + LINE_COST * self.window.count_tokens(row_of(999, line))

        room = room_in(self.window, self._request(Brief((), "earlier " * 25), LEAST_REPLY))
        self.briefs = make_briefs(self.evidence, self.standby, min(room, LARGEST_CHAPTER), cost)

    def draft_request(self, part: int) -> Request:
        return self._with_room(self._request(self.briefs[part], 0))

    def take_draft(self, part: int, draft: Draft) -> None:
        self.evidence = with_corrections(draft, self.briefs[part], self.evidence)
        self.drafts[part] = plan_of(draft, self.briefs[part], self.evidence)

    def review_request(self, part: int) -> Request:
        brief = self.briefs[part]
        texts = listings(claims_of(self.drafts[part], brief, self.evidence), brief, self.evidence)
        return self._with_room(text_request(self.prompts, "review", 0, schema_of(Review), **texts))

    def audition_request(self) -> Request:
        """A review of the controls alone."""
        texts = listings([], Brief(()), self.evidence)
        return text_request(self.prompts, "review", AUDITION_REPLY, schema_of(Review), **texts)

    def take_review(self, part: int, review: Review) -> bool:
        """False, with nothing changed, if the review cannot be believed."""
        plan, brief = self.drafts[part], self.briefs[part]
        if believed := is_believable(review, claims_of(plan, brief, self.evidence)):
            self.plans[part] = amended(plan, review, brief, self.evidence)
        return believed

    def result(self) -> Written:
        """The reviewed drafts, with the reader's steps for the other chapters, through the check."""
        evidence, briefs = self.evidence, self.briefs
        written = {number for part in self.plans for number in briefs[part].numbers}
        plans = [
            self.plans.get(part) or self._standby_for(brief, written) for part, brief in enumerate(briefs)
        ]
        whole = self.plans[0] if len(briefs) == 1 and self.plans else Plan(())
        lines = [line for line in evidence.lines if line.meant] or list(evidence.lines)
        plan = Plan(
            steps=tuple(step for plan in plans for step in plan.steps),
            title=whole.title if is_backed(whole.title or "", lines) and whole.title else self.standby.title,
            needs=_distinct([need for plan in plans for need in plan.needs]),
            summary=whole.summary if is_backed(whole.summary, lines) else "",
            unclear=tuple(note for plan in plans for note in plan.unclear),
        )
        checked = check_plan(plan, evidence, self.standby)
        return Written(
            evidence=self._as_used(checked.plan, written),
            plan=checked.plan,
            replaced=checked.replaced,
            unwritten=tuple(self._span(brief) for part, brief in enumerate(briefs) if part not in self.plans),
            watched=tuple(one.quote.interval for part in self.plans for one in briefs[part].stills(evidence)),
        )

    def _request(self, brief: Brief, max_tokens: int) -> Request:
        part = "a video" if brief.part[1] == 1 else "part {} of {} of a video".format(*brief.part)
        lines = brief.listing(self.evidence)
        request = text_request(
            self.prompts,
            "write",
            max_tokens,
            schema_of(Draft),
            lines=lines,
            part=part,
            detail=_DETAILS[self.detail],
        )
        return replace(request, frames=tuple(still.picture() for still in brief.stills(self.evidence)))

    def _with_room(self, request: Request) -> Request:
        return replace(request, max_tokens=max(1, min(spare_tokens(self.window, request), LONGEST_REPLY)))

    def _standby_for(self, brief: Brief, written: set[int]) -> Plan:
        """The reader's steps that start in this chapter, and any part of one that a written chapter left."""
        steps = []
        for step in self.standby.steps:
            rest = tuple(one for one in step.sentences if written.isdisjoint(one.cites))
            first = next((number for one in rest for number in one.cites if self._is_briefed(number)), None)
            if first in brief.numbers:
                steps.append(
                    step if rest == step.sentences else replace(step, title="", sentences=rest, main=0)
                )
        return Plan(
            tuple(steps), needs=tuple(one for one in self.standby.needs if one.cites[0] in brief.numbers)
        )

    def _is_briefed(self, number: int) -> bool:
        return any(number in brief.numbers for brief in self.briefs)

    def _span(self, brief: Brief) -> Interval:
        lines = self.evidence.cited(brief.numbers)
        return min((line.start for line in lines), default=0), max((line.end for line in lines), default=0)

    def _as_used(self, plan: Plan, written: set[int]) -> Evidence:
        """Each line says whether the writer, and no longer whether the reader, left it out."""
        used = {number for one in plan.statements for number in one.cites}
        return Evidence(
            tuple(
                line.dropped(None if number in used else line.left_out or Reason.UNUSED)
                if number in written
                else line
                for number, line in enumerate(self.evidence.lines)
            )
        )


def _distinct(needs: list[Note]) -> tuple[Note, ...]:
    """Chapters name the same things. Each amount stands, as two are not a total."""
    cites: dict[str, Note] = {}
    for need in needs:
        known = cites.get(need.text.casefold(), replace(need, cites=()))
        cites[need.text.casefold()] = replace(known, cites=(*known.cites, *need.cites))
    return tuple(cites.values())
