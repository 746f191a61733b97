"""Write a step from its remarks, in their own words."""

import re
from collections.abc import Sequence
from statistics import fmean

from prism_video.guide import WEAK_CONFIDENCE, Evidence, Label, Step
from prism_video.stages.remarks import Remark
from prism_video.text.amounts import corrects_itself
from prism_video.text.cautions import find_cautions
from prism_video.text.english import LIGHT_VERBS, OBJECTS, bare
from prism_video.text.sentences import as_sentence, capitalized, join_words
from prism_video.text.stems import content_words
from prism_video.text.titles import short_title, without_amounts

VISION_CONFIDENCE = 0.45  # the most for a step that rests on pictures alone, so that it is marked for review
UNNAMED_CONFIDENCE = 0.2
SENTENCE_WORDS = 22  # a longer run of commands reads better as two sentences

_LINKS = {"then": ", then", "but": ", but", "and": " and"}


def compose_step(remarks: Sequence[Remark], start: float, end: float) -> Step:
    text, main = _wording(remarks), main_remark(remarks)
    retracted = any(corrects_itself(remark.label.text) for remark in remarks[remarks.index(main) :][:2])
    scores = [remark.label.score for remark in remarks if remark.wording]
    return Step(
        start=round(start, 2),
        end=round(end, 2),
        title=without_amounts(_title(main)) if retracted else _title(main),
        text=text,
        confidence=round(min(scores) if min(scores) < WEAK_CONFIDENCE else fmean(scores), 2),
        evidence=tuple(remark.label.as_evidence() for remark in remarks),
        cautions=find_cautions(text),
    )


def _title(main: Remark) -> str:
    """Titles are also read alone, as chapter names, so an order keeps the "if" that it depends on."""
    if main.label.source == "screen":
        return short_title(main.command or main.label.text)
    title = short_title(main.command or main.wording)
    if main.role == "caution" and re.search(r" (?:if|unless|until|when|while) ", main.command):
        return title.rstrip("…") + "…"  # its condition is in the text
    if main.command and main.wording.startswith(("if ", "unless ")):
        if not main.wording.endswith(f", {main.command}"):
            return short_title(main.wording)
        return capitalized(main.wording.removesuffix(main.command)) + title[0].lower() + title[1:]
    return title


def compose_scene(label: Label | None, start: float, end: float, number: int, repeats: bool) -> Step:
    """A step that rests on pictures. It tells what is seen and gives no order."""
    start, end = round(start, 2), round(end, 2)
    if label is None:
        seen = Evidence(source="vision", start=start, end=end, text="", score=0.0)
        text = "No words explain this part. Follow the picture, or play it."
        return Step(
            start=start,
            end=end,
            title=f"Part {number}, as pictured",
            text=text,
            confidence=UNNAMED_CONFIDENCE,
            evidence=(seen,),
        )
    if label.source == "screen":
        title, text = f"“{short_title(label.text)}”", f"The screen now shows “{label.text}”."
    else:
        title = short_title(label.text) + " (continued)" * repeats
        text = f"The video shows someone{' still' * repeats} {label.text}."
    confidence = round(VISION_CONFIDENCE * label.score, 2)
    return Step(
        start=start, end=end, title=title, text=text, confidence=confidence, evidence=(label.as_evidence(),)
    )


def main_remark(remarks: Sequence[Remark]) -> Remark:
    """The first action that names both what is done and to what."""

    def rank(remark: Remark) -> tuple[bool, ...]:
        words = content_words(remark.command or remark.wording)
        verb = bare(remark.command.split()[0]) if remark.command else "you"
        return (
            bool(remark.wording),
            remark.role == "action",
            not remark.dependent,
            verb != "you",
            remark.firm,
            len(words) > 1 and not set(map(bare, remark.command.split()[1:2])) & OBJECTS,
            len(words) > 1,
            verb not in LIGHT_VERBS - {"call", "keep", "check"},
        )

    return max(remarks, key=rank)


def _wording(remarks: Sequence[Remark]) -> str:
    sentences: list[str] = []
    before: Remark | None = None
    for remark in remarks:
        if not remark.wording:
            continue
        follows = before is not None and remark.joiner is not None and remark.start - before.end < 1.5
        plain = before and remark.role == before.role == "action" and remark.wording == remark.command
        fits = plain and len(f"{sentences[-1]} {remark.wording}".split()) <= SENTENCE_WORDS
        if follows and (remark.dependent or fits):
            sentences[-1] += f"{_link(remark.joiner or '')} {remark.wording}"
        else:
            sentences.append(remark.wording)
        before = remark
    return join_words([as_sentence(sentence) for sentence in sentences])


def _link(joiner: str) -> str:
    return next((link for word, link in _LINKS.items() if word in joiner.split()), ",")
