"""The few sentences that open a guide. They give its course, and leave the details to the steps."""

import re
from collections.abc import Sequence

from prism_video.files import checksum
from prism_video.guide import Guide, Kind, Step
from prism_video.steps.unspoken import UNNAMED_CONFIDENCE
from prism_video.text.english import bare
from prism_video.text.languages import is_english
from prism_video.text.stems import content_words
from prism_video.text.titles import is_limited
from prism_video.text.verbs import known_base

MAX_WORDS = 80
STAGES = 5  # steps that are named
NOTHING_FOUND = "No procedure was found in this input."
PICTURES_ONLY = (
    "No words explain this video, and no action could be named with confidence. Its parts follow as pictures."
)
# Format 1 told every step, with these words between them.
_LINKS = re.compile(r"\b(?:first|next|then|after that|finally)\b|\(this outline quotes .*|\W")


def summary_of(guide: Guide) -> str:
    told = _told(guide)
    if not told:
        return PICTURES_ONLY if guide.steps else NOTHING_FOUND
    drafts = (_narrative(guide, _stages(told, count, guide.language)) for count in range(STAGES, -1, -1))
    return next((draft for draft in drafts if len(draft.split()) <= MAX_WORDS), "")


def with_summary(guide: Guide) -> Guide:
    summary = summary_of(guide)
    return guide.changed(summary=summary, summary_checksum=_checksum_of(summary))


def has_our_summary(guide: Guide) -> bool:
    return _checksum_of(guide.summary) == guide.summary_checksum


def recites_steps(guide: Guide) -> bool:
    """Whether the summary is the steps' own words in order, as format 1 made it."""
    rest = _LINKS.sub("", guide.summary.casefold())
    for step in _told(guide):
        rest = rest.removeprefix(_LINKS.sub("", step.text.casefold()))
    return bool(guide.summary) and not rest


def _checksum_of(summary: str) -> str:
    return checksum(summary.encode())[:8]


def _told(guide: Guide) -> list[Step]:
    return [
        step
        for step in guide.steps
        if step.edited or step.confidence > UNNAMED_CONFIDENCE or any(quote.text for quote in step.evidence)
    ]


def _stages(steps: Sequence[Step], count: int, language: str | None) -> list[str]:
    """The title of the fullest step in each of `count` stretches. Only titles that hold alone are used."""
    plain = [step for step in steps if _holds_alone(step, language)]
    count = min(count, len(plain))
    stretches = (
        plain[len(plain) * part // count : len(plain) * (part + 1) // count] for part in range(count)
    )
    fullest = (max(stretch, key=lambda step: (not step.weak, len(step.text))) for stretch in stretches)
    return list(dict.fromkeys(step.title for step in fullest))


def _holds_alone(step: Step, language: str | None) -> bool:
    words = [bare(word) for word in step.title.split()]
    acts = any(sentence.kind is Kind.ACTION for sentence in step.sentences)
    if not words or not acts or step.title.endswith("…") or is_limited(step.title):
        return False
    is_order = (
        known_base(words[0]) == words[0] and words[1:2] != ["and"] and not step.title.split()[0].endswith(",")
    )
    return not is_english(language) or (is_order and len(content_words(step.title)) > 1)


def _narrative(guide: Guide, stages: Sequence[str]) -> str:
    if not is_english(guide.language):  # any words of ours would be in the wrong language
        return " → ".join(stages) or guide.title
    steps, warnings = len(guide.steps), len(guide.cautions)
    task = guide.title.removeprefix("How to ")
    length = f"{steps} steps" if steps > 1 else "one step"
    parts = [
        f"This guide shows how to {task} in {length}." if task != guide.title else f"This guide has {length}."
    ]
    if stages:
        *first, last = (stage[0].lower() + stage[1:] for stage in stages)
        course = f"{', '.join(first)} and then {last}" if first else last
        parts.append(f"You {course}." if len(stages) == steps else f"Along the way you {course}.")
    if warnings:
        parts.append(
            f"Read its {warnings} warnings before you start."
            if warnings > 1
            else "Read its warning before you start."
        )
    return " ".join(parts)
