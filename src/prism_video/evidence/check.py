"""Hold a plan to its evidence, whoever made it. What fails is replaced by the evidence's own words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from prism_video.evidence.lines import Evidence, Line
from prism_video.evidence.plan import Plan, PlannedSentence, PlannedStep
from prism_video.guide import Kind
from prism_video.text.facts import amounts, has_measure, negation_count
from prism_video.text.sentences import as_sentence, join_words
from prism_video.text.titles import short_title

REFUSED_CONFIDENCE = 0.45  # of words that stand in for a refused sentence, so that their step is reviewed


class Fault(Enum):
    NO_CITATION = auto()
    CHANGED_AMOUNT = auto()
    CHANGED_NEGATION = auto()
    LOST_WARNING = auto()
    LOST_AMOUNT = auto()


@dataclass(frozen=True)
class Checked:
    plan: Plan  # mended
    faults: tuple[tuple[Fault, str], ...]  # each with the words that it was found in


def check_plan(plan: Plan, evidence: Evidence) -> Checked:
    faults: list[tuple[Fault, str]] = []
    steps = [step for planned in plan.steps if (step := _checked_step(planned, evidence, faults))]
    needs = tuple(need for need in plan.needs if _is_backed(need.text, evidence.cited(need.cites)))
    faults += [(Fault.CHANGED_AMOUNT, need.text) for need in plan.needs if need not in needs]

    in_steps = {number for step in steps for sentence in step.sentences for number in sentence.cites}
    in_needs = defaultdict(list)
    for need in needs:
        for number in need.cites:
            in_needs[number].append(need.text)
    for number, line in enumerate(evidence.lines):
        listed = set(amounts(line.meant)) <= set(amounts(" ; ".join(in_needs[number])))
        if (
            number not in in_steps
            and not line.left_out
            and (line.warns or (has_measure(line.meant) and not listed))
        ):
            faults.append((Fault.LOST_WARNING if line.warns else Fault.LOST_AMOUNT, line.meant))
            _put_back(steps, number, evidence)
    steps.sort(key=lambda step: _start(step.sentences[step.main], evidence))
    return Checked(replace(plan, steps=tuple(steps), needs=needs), tuple(faults))


def _checked_step(
    step: PlannedStep, evidence: Evidence, faults: list[tuple[Fault, str]]
) -> PlannedStep | None:
    sentences: list[PlannedSentence] = []
    title, main = step.title, 0
    for place, sentence in enumerate(step.sentences):
        lines = evidence.cited(sentence.cites)
        sharing = [other.text for other in step.sentences if set(other.cites) & set(sentence.cites)]
        if fault := _fault(sentence.text, lines, " ; ".join(sharing)):
            faults.append((fault, sentence.text))
            title = "" if place == step.main else title
            text = join_words([as_sentence(line.meant) for line in lines])
            sentence = replace(sentence, text=text, confidence=REFUSED_CONFIDENCE)
        if any(line.warns for line in lines) and len(sharing) == 1:
            sentence = replace(sentence, kind=Kind.WARNING)
        if lines and sentence not in sentences:
            main = len(sentences) if place == step.main else main
            sentences.append(sentence)
    if not sentences:
        return None
    lines = [line for sentence in sentences for line in evidence.cited(sentence.cites)]
    worded = any(line.meant for line in lines)
    if not title or (worded and not _is_backed(title, lines)):
        title = short_title(sentences[main].text)
    return PlannedStep(title, tuple(sentences), main)


def _fault(text: str, lines: Sequence[Line], together: str) -> Fault | None:
    """`together` is all that the step says of these lines, as one line may have become two sentences."""
    if not lines:
        return Fault.NO_CITATION
    if not any(line.meant for line in lines):  # a picture alone
        return Fault.CHANGED_AMOUNT if amounts(text) else None
    given = set(amounts(together))
    if not _is_backed(text, lines) or any(not given.issuperset(amounts(line.meant)) for line in lines):
        return Fault.CHANGED_AMOUNT
    counts = [negation_count(line.meant) for line in lines]
    return None if max(counts) <= negation_count(together) <= sum(counts) else Fault.CHANGED_NEGATION


def _is_backed(text: str, lines: Sequence[Line]) -> bool:
    """Whether the lines give each of its amounts."""
    return bool(lines) and {one for line in lines for one in amounts(line.meant)}.issuperset(amounts(text))


def _put_back(steps: list[PlannedStep], number: int, evidence: Evidence) -> None:
    """In the step that is nearest in time, at its own place there."""
    line = evidence.lines[number]
    kind = Kind.WARNING if line.warns else Kind.TIP
    sentence = PlannedSentence(as_sentence(line.meant), kind, (number,), line.quote.score)
    if not steps:
        steps.append(PlannedStep(short_title(sentence.text), (sentence,)))
        return
    distances = [min(abs(_start(one, evidence) - line.start) for one in step.sentences) for step in steps]
    step = steps[nearest := distances.index(min(distances))]
    at = sum(_start(other, evidence) <= line.start for other in step.sentences)
    sentences = (*step.sentences[:at], sentence, *step.sentences[at:])
    steps[nearest] = PlannedStep(step.title, sentences, step.main + (at <= step.main))


def _start(sentence: PlannedSentence, evidence: Evidence) -> float:
    return min(line.start for line in evidence.cited(sentence.cites))
