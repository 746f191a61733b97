"""Write a step from its remarks, in their own words."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from prism_video.evidence.remarks import Remark
from prism_video.guide import WEAK_CONFIDENCE, Label, Quote, Step
from prism_video.narration.dependencies import is_ambiguous
from prism_video.text.cautions import find_cautions
from prism_video.text.english import LIGHT_VERBS, OBJECTS, bare
from prism_video.text.sentences import as_sentence, capitalized, join_words
from prism_video.text.stance import asks_condition, is_limited, opens_condition, takes_back
from prism_video.text.stems import content_words
from prism_video.text.titles import LIMITED_CHARACTERS, limited_title, short_title, unfinished_title

VISION_CONFIDENCE = 0.45  # the most for a step that rests on pictures alone, so that it is marked for review
UNNAMED_CONFIDENCE = 0.2
SENTENCE_WORDS = 22  # a longer run of commands reads better as two sentences

_LINKS = {"then": ", then", "but": ", but", "so": ", so", "and": " and"}


def compose_step(remarks: Sequence[Remark], start: float, end: float) -> Step:
    text = _wording(remarks)
    scores = [remark.label.score for remark in remarks if remark.wording]
    return Step(
        start=round(start, 2),
        end=round(end, 2),
        title=_title(remarks),
        text=text,
        confidence=round(min(scores) if min(scores) < WEAK_CONFIDENCE else fmean(scores), 2),
        evidence=tuple(remark.label.as_quote() for remark in remarks),
        cautions=find_cautions(text),
    )


def _title(remarks: Sequence[Remark]) -> str:
    """Titles are also read alone, as chapter names, so an order keeps the "if" that it depends on."""
    main = main_remark(remarks)
    if main.label.source == "screen":
        return short_title(main.command or main.label.text)
    if main.withdrawn or takes_back(main.label.text):
        return unfinished_title(main.command or main.wording)
    title = limited_title(main.command or main.wording)
    if condition := _condition(remarks[: remarks.index(main) + 1]):
        return f"{capitalized(condition)} {title}" if asks_condition(condition) else limited_title(condition)
    setting = main.wording.removesuffix(main.command)
    if not (main.command and (is_limited(setting) or opens_condition(setting) or setting.startswith("for "))):
        return title
    if setting == main.wording or len(setting) > LIMITED_CHARACTERS:
        return limited_title(main.wording)
    return capitalized(setting) + title[0].lower() + title[1:]


def _condition(remarks: Sequence[Remark]) -> str:
    """The wording of an earlier condition that the last remark hangs on, if any."""
    for before, remark in reversed(list(pairwise(remarks))):
        if not remark.dependent:
            break
        if opens_condition(before.wording) or asks_condition(before.wording):
            return before.wording
    return ""


def compose_scene(label: Label | None, start: float, end: float, number: int, repeats: bool) -> Step:
    """A step that rests on pictures. It tells what is seen and gives no order."""
    start, end = round(start, 2), round(end, 2)
    if label is None:
        seen = Quote(source="vision", start=start, end=end, text="", score=0.0)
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
        start=start, end=end, title=title, text=text, confidence=confidence, evidence=(label.as_quote(),)
    )


def main_remark(remarks: Sequence[Remark]) -> Remark:
    """The first action that names both what is done and to what."""

    def rank(remark: Remark) -> tuple[bool, ...]:
        words = content_words(remark.command or remark.wording)
        verb = bare(remark.command.split()[0]) if remark.command else "you"
        return (
            bool(remark.wording),
            remark.role == "action",
            bool(remark.command),
            not remark.withdrawn,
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
        if before and follows and (remark.dependent or fits):
            sentences[-1] += f"{_link(remark, before)} {remark.wording}"
        else:
            sentences.append(remark.wording)
        before = remark
    return join_words([as_sentence(sentence) for sentence in sentences])


def _link(remark: Remark, before: Remark) -> str:
    if is_ambiguous(remark, before):
        return ""  # a comma would take sides
    if remark.joiner == "and" and remark.wording != remark.command and before.label.text.endswith(","):
        return ", and"
    return next((link for word, link in _LINKS.items() if word in (remark.joiner or "").split()), ",")
