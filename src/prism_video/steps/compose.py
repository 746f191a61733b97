"""The reader's plan: steps, a title and a list of needs, in the video's own words."""

from collections.abc import Sequence
from dataclasses import replace

from prism_video.evidence.lines import Evidence
from prism_video.evidence.plan import Plan, PlannedSentence, PlannedStep
from prism_video.evidence.remarks import Deed, Remark
from prism_video.guide import Kind
from prism_video.steps.group import group_remarks
from prism_video.steps.needs import gather_needs, is_only_a_list
from prism_video.steps.reconcile import add_overlays
from prism_video.steps.shown import join_deeds
from prism_video.steps.titles import main_remark, task_title
from prism_video.tags import Role

_KINDS = {Role.ACTION: Kind.ACTION, Role.WARNING: Kind.WARNING, Role.CHECK: Kind.CHECK}


def plan_remarks(
    spoken: Sequence[Remark], written: Sequence[Remark], duration: float, done: Sequence[Deed] = ()
) -> tuple[Evidence, Plan]:
    joined = join_deeds(spoken, done)
    told = [remark for remark in joined if not remark.left_out and not is_only_a_list(remark)]
    narrated = any(remark.quote.source == "speech" for remark in told)
    groups, written = add_overlays(group_remarks(told, duration), written, spoken if narrated else [])
    lines = sorted([*joined, *written], key=lambda remark: remark.start)
    numbers = {remark: number for number, remark in enumerate(lines)}
    steps = tuple(_step(group, numbers) for group in groups)
    return Evidence(tuple(lines)), Plan(steps, task_title(spoken), gather_needs(lines))


def _step(remarks: Sequence[Remark], numbers: dict[Remark, int]) -> PlannedStep:
    main = main_remark(remarks)
    sentences: list[PlannedSentence] = []
    for remark in remarks:
        repeats = (
            sentences
            and sentences[-1].text == remark.wording
            and not (isinstance(remark, Deed) and remark.names)
        )
        if remark.wording and not repeats:
            sentences.append(
                PlannedSentence(
                    remark.wording,
                    _kind(remark),
                    (numbers[remark],),
                    _confidence(remark),
                    remark.doubted,
                    styles=remark.styles,
                )
            )
        else:
            sentences[-1] = replace(sentences[-1], cites=(*sentences[-1].cites, numbers[remark]))
    place = next(at for at, sentence in enumerate(sentences) if numbers[main] in sentence.cites)
    in_doubt = any(remark.correcting for remark in remarks[remarks.index(main) :][:2])
    return PlannedStep(f"{main.title.split()[0]}…" if in_doubt else main.title, tuple(sentences), place)


def _confidence(remark: Remark) -> float:
    """Steps that could not be used had their actions' scores under about 0.7, which is here made 0.5."""
    score = remark.quote.score
    return min(score, score**2 * (0.85 + 0.25 * remark.clarity)) if remark.quote.source == "speech" else score


def _kind(remark: Remark) -> Kind:
    if remark.quote.source == "screen":  # what is worth writing there is no aside
        return Kind.WARNING if remark.warns else Kind.ACTION
    return _KINDS.get(remark.role, Kind.TIP)
