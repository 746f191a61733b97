"""Read a writer's draft as a plan."""

import re
from collections.abc import Iterable
from dataclasses import replace

from prism_video.evidence.lines import Evidence, Still
from prism_video.evidence.markup import from_markup
from prism_video.evidence.plan import Note, Plan, PlannedSentence, PlannedStep
from prism_video.guide import Kind
from prism_video.text.facts import amounts, negation_count, units
from prism_video.text.sentences import as_sentence, capitalized
from prism_video.text.sounds import sound_likeness
from prism_video.writing.briefs import Brief
from prism_video.writing.shapes import Cited, Draft, DraftSentence, DraftStep

WRITTEN_CONFIDENCE = 0.9
MISHEARD = 50  # of 100: how alike two phrases must sound for one to be taken for the other


def plan_of(draft: Draft, brief: Brief, evidence: Evidence) -> Plan:
    steps = (_step(step, brief, evidence) for step in draft.steps)
    return Plan(
        steps=tuple(step for step in steps if step.sentences),
        title=heading(draft.title) or None,
        needs=tuple(replace(need, text=heading(need.text)) for need in _notes(draft.needs, brief)),
        summary=from_markup(draft.summary)[0],
        unclear=_notes(draft.unclear, brief),
    )


def with_corrections(draft: Draft, brief: Brief, evidence: Evidence) -> Evidence:
    """Those that sound alike and leave every fact as it was. Each line's quote keeps what was heard."""
    lines = list(evidence.lines)
    for correction in draft.corrections:
        for number in brief.numbered([correction.line]):
            line, heard = (
                lines[number],
                re.compile(rf"(?<!\w){re.escape(correction.heard)}(?!\w)", re.IGNORECASE),
            )
            meant = correction.meant.join(heard.split(line.meant))
            same_facts = all(facts(meant) == facts(line.meant) for facts in (amounts, units, negation_count))
            if (
                correction.heard
                and same_facts
                and sound_likeness(correction.heard, correction.meant) >= MISHEARD
            ):
                lines[number] = replace(line, corrected=meant)
    return Evidence(tuple(lines))


def sentence_of(sentence: DraftSentence, brief: Brief) -> PlannedSentence:
    text, styles = from_markup(sentence.text)
    typed_first = bool(styles) and styles[0].start == 0
    text = text if typed_first or not text[-1:].isalnum() else as_sentence(text)
    return PlannedSentence(
        text, sentence.kind, brief.numbered(sentence.lines), WRITTEN_CONFIDENCE, written=True, styles=styles
    )


def heading(markup: str) -> str:
    return capitalized(from_markup(markup)[0].rstrip("."))


def _step(step: DraftStep, brief: Brief, evidence: Evidence) -> PlannedStep:
    sentences = tuple(sentence_of(one, brief) for one in step.sentences if one.text)
    chosen = (
        number for number in brief.numbered([step.picture]) if isinstance(evidence.lines[number], Still)
    )
    return PlannedStep(heading(step.title), sentences, main_of(sentences), next(chosen, None))


def main_of(sentences: Iterable[PlannedSentence]) -> int:
    return next((place for place, one in enumerate(sentences) if one.kind is Kind.ACTION), 0)


def _notes(notes: Iterable[Cited], brief: Brief) -> tuple[Note, ...]:
    return tuple(
        Note(note.text, cites) for note in notes if note.text and (cites := brief.numbered(note.lines))
    )
