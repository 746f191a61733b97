"""Hold a plan to its evidence, whoever made it. What fails gives way to the video's own words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prism_video.evidence.changes import changes_direction, changes_frequency, moves_amount
from prism_video.evidence.faults import Fault, faults_of, gives_amounts, reverses
from prism_video.evidence.lines import Evidence, Line
from prism_video.evidence.order import actions_of, out_of_order
from prism_video.evidence.plan import Plan, PlannedSentence, PlannedStep, step_starts
from prism_video.guide import Kind
from prism_video.text.facts import content, has_measure, negations, quantities, terms
from prism_video.text.negation import prohibits
from prism_video.text.sentences import as_sentence, join_words
from prism_video.text.titles import short_title

IN_DOUBT = 0.45  # the confidence of words that stand in for a refused sentence
NEAR = 20.0  # seconds within which a sentence can say what another line says too


@dataclass(frozen=True)
class Checked:
    plan: Plan  # mended
    faults: tuple[tuple[Fault, str], ...]  # each with the words that it was found in
    replaced: tuple[float, ...]  # when the steps start that gave way


def check_plan(plan: Plan, evidence: Evidence, standby: Plan | None = None) -> Checked:
    """A step that fails is replaced by what `standby` makes of its lines, or else by their own words."""
    needs = tuple(need for need in plan.needs if is_backed(need.text, evidence.cited(need.cites)))
    faults = [(Fault.CHANGED_AMOUNT, need.text) for need in plan.needs if need not in needs]
    plan = replace(plan, needs=needs)
    unclear = {number for note in plan.unclear for number in note.cites}
    own = {
        number: one for step in (standby or Plan(())).steps for one in step.sentences for number in one.cites
    }
    steps, replaced = [], []
    for step, found in zip(plan.steps, sentence_faults(plan, evidence), strict=True):
        failed = {
            place: grave[0]
            for place, one in enumerate(step.sentences)
            if (grave := [fault for fault in found[place] if not fault.is_excused(one.written)])
        }
        faults += [(fault, step.sentences[place].text) for place, fault in failed.items()]
        worded = any(line.meant for place in failed for line in evidence.cited(step.sentences[place].cites))
        if worded:
            replaced.append(min(line.start for line in step.timing_lines(evidence)))
        if worded and standby:
            step = _stand_in(step, set(failed), own, standby, evidence)
        else:
            step = _mended(step, set(failed), found, unclear, evidence)
        if step.sentences:
            steps.append(_with_true_title(step, evidence))
    for number in lost_lines(replace(plan, steps=tuple(steps)), evidence):
        line = evidence.lines[number]
        faults.append((Fault.LOST_WARNING if line.warns else Fault.LOST_AMOUNT, line.meant))
        kind = Kind.WARNING if line.warns else Kind.TIP
        put_back(steps, own.get(number) or _quoted(kind, (number,), evidence), evidence)
    order = sorted(range(len(steps)), key=step_starts(steps, evidence).__getitem__)
    return Checked(replace(plan, steps=tuple(steps[at] for at in order)), tuple(faults), tuple(replaced))


def sentence_faults(plan: Plan, evidence: Evidence) -> Iterator[list[list[Fault]]]:
    """For each step, all that each of its sentences is suspected of."""
    citing = defaultdict(list)
    for one in plan.statements:
        for number in one.cites:
            citing[number].append(one.text)
    for step in plan.steps:
        disordered = out_of_order(step, evidence)
        yield [
            [
                *[Fault.CHANGED_ORDER] * (place in disordered),
                *faults_of(
                    one.text,
                    evidence.cited(one.cites),
                    " ; ".join(dict.fromkeys(text for number in one.cites for text in citing[number])),
                ),
            ]
            for place, one in enumerate(step.sentences)
        ]


def is_backed(text: str, lines: Sequence[Line]) -> bool:
    """Whether a title, a summary or a need, which may leave out anything, changes nothing."""
    sources = [line.meant for line in lines if line.meant]
    said = " ; ".join(sources)
    if (
        not lines
        or not gives_amounts(said, text)
        or moves_amount(said, text)
        or changes_frequency(said, text)
    ):
        return False
    return not said or all(_agrees(part, sources) for part in actions_of(text))


def _agrees(text: str, sources: Sequence[str]) -> bool:
    """With the lines that are likest to it. Somewhere in a long video, nearly every word is forbidden."""
    words, negated = content(terms(text)), bool(negations(text))

    def likeness(said: str) -> float:
        shared = len(words & content(terms(said)))
        return shared + (1.5 if shared and negated and negations(said) else 0)

    best = max(map(likeness, sources))
    likest = [said for said in sources if likeness(said) == best]
    return not all(reverses(said, text) or changes_direction(said, text, text) for said in likest)


def is_essential(line: Line) -> bool:
    """Whether no guide may do without it."""
    return not line.left_out and (line.surely_warns or line.disputes or has_measure(line.meant))


def lost_lines(plan: Plan, evidence: Evidence) -> Iterator[int]:
    """The essential lines that no sentence cites, unless the plan gives the same from another line."""
    cited = {number for step in plan.steps for number in step.cites}
    for number, line in enumerate(evidence.lines):
        if number in cited or not is_essential(line):
            continue
        near = " ; ".join(
            one.text
            for step in plan.steps
            for one in step.sentences
            if any(abs(other.start - line.start) < NEAR for other in evidence.cited(one.cites))
        )
        listed = " ; ".join(need.text for need in plan.needs if number in need.cites)
        scopes, given = negations(line.meant), negations(near)
        warned = scopes and all(scope and any(scope <= other for other in given) for scope in scopes)
        echoed = line.quote.source == "screen" and gives_amounts(near, line.meant)
        if (
            line.disputes
            or (line.surely_warns and not warned)
            or not (echoed or gives_amounts(listed, line.meant))
        ):
            yield number


def put_back(steps: list[PlannedStep], sentence: PlannedSentence, evidence: Evidence) -> None:
    """In the step that is nearest in time, at its own place there."""

    def start(one: PlannedSentence) -> float:
        return min(line.start for line in evidence.cited(one.cites))

    if not steps:
        steps.append(PlannedStep(short_title(sentence.text), (sentence,)))
    elif not any(sentence in step.sentences for step in steps):
        distances = [min(abs(start(one) - start(sentence)) for one in step.sentences) for step in steps]
        step = steps[nearest := distances.index(min(distances))]
        at = sum(start(other) <= start(sentence) for other in step.sentences)
        sentences = (*step.sentences[:at], sentence, *step.sentences[at:])
        steps[nearest] = replace(step, sentences=sentences, main=step.main + (at <= step.main))


def _mended(
    step: PlannedStep,
    failed: set[int],
    found: Sequence[Sequence[Fault]],
    unclear: set[int],
    evidence: Evidence,
) -> PlannedStep:
    sentences: list[PlannedSentence] = []
    main = 0
    for place, sentence in enumerate(step.sentences):
        lines = evidence.cited(sentence.cites)
        if place in failed:
            sentence = _quoted(sentence.kind, sentence.cites, evidence)
        elif Fault.DROPPED_AMOUNT in found[place] and _measures(lines) - set(quantities(_text_of(step))):
            sentence = replace(sentence, doubted=True)  # excused, but it may have mattered
        elif unclear.intersection(sentence.cites):
            sentence = replace(sentence, doubted=True)
        alone = sum(not set(other.cites).isdisjoint(sentence.cites) for other in step.sentences) == 1
        if (
            alone
            and any(line.surely_warns for line in lines)
            and (len(lines) == 1 or prohibits(sentence.text))
        ):
            sentence = replace(sentence, kind=Kind.WARNING)
        if sentence.text and sentence not in sentences:
            main = len(sentences) if place == step.main else main
            sentences.append(sentence)
    return replace(
        step, title="" if step.main in failed else step.title, sentences=tuple(sentences), main=main
    )


def _stand_in(
    step: PlannedStep, failed: set[int], own: dict[int, PlannedSentence], standby: Plan, evidence: Evidence
) -> PlannedStep:
    """The standby's sentences for the step's lines, and the plain words of any that it left out."""
    kinds = {number: one.kind for one in reversed(step.sentences) for number in one.cites}
    doubted = {number for place in failed for number in step.sentences[place].cites}
    numbers = sorted(
        (number for number in kinds if number in own or number in doubted or kinds[number] is not Kind.TIP),
        key=lambda number: [line.start for line in evidence.cited((number,))],
    )
    versions = (own.get(number) or _quoted(kinds[number], (number,), evidence) for number in numbers)
    sentences = tuple(dict.fromkeys(one for one in versions if one.text))
    for other in standby.steps:
        if other.sentences[other.main] in sentences:
            return PlannedStep(other.title, sentences, sentences.index(other.sentences[other.main]))
    return PlannedStep("", sentences)


def _with_true_title(step: PlannedStep, evidence: Evidence) -> PlannedStep:
    lines = evidence.cited(step.cites)
    if step.title and is_backed(step.title, lines):
        return step
    return replace(step, title=short_title(step.sentences[step.main].text))


def _quoted(kind: Kind, cites: tuple[int, ...], evidence: Evidence) -> PlannedSentence:
    text = join_words([as_sentence(line.meant) for line in evidence.cited(cites) if line.meant])
    return PlannedSentence(text, kind, cites, IN_DOUBT, doubted=True)


def _measures(lines: Sequence[Line]) -> set[object]:
    return {one for line in lines for one in quantities(line.meant) if has_measure(str(one))}


def _text_of(step: PlannedStep) -> str:
    return " ; ".join(sentence.text for sentence in step.sentences)
