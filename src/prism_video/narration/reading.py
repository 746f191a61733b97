"""Read the narration: each sentence becomes a remark, with its role and its wording."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from prism_video.evidence.lines import Reason
from prism_video.evidence.remarks import Remark
from prism_video.guide import Quote
from prism_video.narration.doubt import clarity_of, confidence_in, is_doubted
from prism_video.narration.naming import step_title_of, task_title_of, things_in
from prism_video.narration.neighbours import (
    NEAR,
    as_context,
    as_correction,
    comments_on,
    corrects,
    introduces,
    rivals_of,
)
from prism_video.narration.passages import Passage, sentences_of, tagged
from prism_video.narration.secrets import concealed
from prism_video.narration.wording import reword
from prism_video.protocols import Tagger
from prism_video.settings import Detail
from prism_video.tags import Role, Tag
from prism_video.text.english import bare
from prism_video.text.facts import amounts, has_measure, negation_count
from prism_video.text.figures import in_figures
from prism_video.text.languages import is_english
from prism_video.text.negation import prohibits
from prism_video.text.sentences import as_sentence, join_words, timed_words
from prism_video.text.stems import content_words
from prism_video.text.verbs import known_base
from prism_video.types import Cue, Floats, Transcript

USEFUL = [Role.ACTION, Role.WARNING, Role.CHECK, Role.TIP, Role.NEED]
# How likely a sentence must be…
MIN_USEFUL, MAYBE_USEFUL = 0.35, 0.05  # to have any of those roles, to be given it, and to be kept at all
MIN_WARNING, MAYBE_WARNING = 0.2, 0.015  # the same for a warning, which is kept whatever the detail
MIN_ORDER = 0.5  # to be an action, to be worded as a command
MIN_GOAL = 0.1  # to name the task, to give the title for want of a better
MIN_BEST = 0.5  # to be useful, once at least, for the speech to be a procedure
SURE_CHATTER = 0.85  # to be chatter, for no doubt or neighbour to bring it back
SURE_WRITTEN = 0.5  # to be a warning, if written on screen, where much is misread
GARBLED = 0.5  # to have a garbled word, to be left out if it is only perhaps useful
SURE_MISTAKE = 0.6  # to be a mistake, to be left out as one

EXPLANATION_WORTH = 0.05  # what the chance of being an explanation adds to that of being useful
FOREIGN_ACTION = 3  # by which the odds of an action grow outside English
SIGN_WORDS = 5  # a written text this short keeps the benefit of the doubt as a warning
MAYBE_CHARACTERS = 25  # a shorter remark is not worth keeping on a chance

_REASONS = {
    Role.GOAL: Reason.GOAL,
    Role.RECAP: Reason.RECAP,
    Role.MISTAKE: Reason.MISTAKE,
    Role.CHATTER: Reason.CHATTER,
}
_TOO_DETAILED: dict[Detail, tuple[Role, ...]] = {
    "brief": (Role.CHECK, Role.TIP, Role.EXPLANATION),
    "normal": (Role.EXPLANATION,),
    "full": (),
}


def read_narration(
    transcript: Transcript, tagger: Tagger, detail: Detail = "normal", keep_secrets: bool = False
) -> list[Remark]:
    """Every sentence in order. Those that are no part of the guide say why."""
    if not (words := timed_words(transcript.cues)):
        return []
    (speech,) = tagged([words], tagger)
    speech, secrets = (speech, []) if keep_secrets else concealed(speech, tagger)
    sentences = list(sentences_of(speech))
    remarks: list[Remark] = []
    for sentence, before in zip(sentences, [None, *sentences], strict=False):
        remark = _remark(sentence, before, is_english(transcript.language), detail)
        if hidden := tuple(one for one in secrets if any(word.start == one.start for word in sentence.words)):
            remark = replace(remark, secrets=hidden)
        if remarks and corrects(remarks, remark):
            remark = as_correction(remark)
        elif remarks and remark.left_out and comments_on(remarks[-1], remark):
            remark = replace(as_context(remark, remarks[-1]), depends=True)
        elif before and remarks[-1].left_out and not remark.left_out and _needs(sentence, before, remark):
            remarks[-1] = as_context(remarks[-1], remark)
        elif remarks and detail == "normal" and introduces(remarks[-1], remark):
            remarks[-1], remark = as_context(remarks[-1], remark), replace(remark, depends=True)
        remarks += [remark, *rivals_of(sentence, remark)]
    if max(sentence.roles[USEFUL].sum() for sentence in sentences) < MIN_BEST:
        return [remark.dropped(remark.left_out or Reason.NO_PROCEDURE) for remark in remarks]
    return remarks


def read_written(texts: Sequence[str], tagger: Tagger) -> list[tuple[Role, tuple[str, ...]]]:
    """The role of each short text that stands by itself, such as an overlay, and the things that it names."""
    passages = tagged([timed_words([Cue(0, 0, text)]) for text in texts], tagger) if texts else []
    return [
        (_written_role(passage), things_in(reword(passage, english=False, as_order=False)))
        for passage in passages
    ]


def _written_role(passage: Passage) -> Role:
    """With no context to go by, an order needs a verb: a logo or a label has none."""
    chances, role = passage.roles, _role(passage.roles, passage.text)
    if role not in (Role.ACTION, Role.WARNING) or negation_count(passage.text):
        return role
    if chances[Role.WARNING] >= SURE_WRITTEN:
        return Role.WARNING
    if role is Role.WARNING and len(passage) > SIGN_WORDS:
        role = Role.ACTION if chances[Role.ACTION] > chances[Role.WARNING] else Role.NEED
    verbs = (word.text for word, row in zip(passage.words, passage.tags, strict=True) if row[Tag.VERB] > 0.5)
    has_verb = any(known_base(bare(verb)) for verb in verbs)
    return role if has_verb or len(passage) > 2 or not passage.text.isascii() else Role.NEED


def _remark(sentence: Passage, before: Passage | None, english: bool, detail: Detail) -> Remark:
    chances = sentence.roles if english else _leaning_to_action(sentence.roles)
    role = _role(chances, reword(sentence, english, as_order=False).text)
    as_order = role is Role.ACTION and chances[Role.ACTION] >= MIN_ORDER
    wording = reword(sentence, english, as_order)
    if (
        english
        and not content_words(wording.text)
        and not (amounts(wording.text) or negation_count(wording.text))
    ):
        role = Role.CHATTER  # "There.", "Like that."
    essential = has_measure(wording.text) or chances[Role.WARNING] >= MAYBE_WARNING
    too_detailed = role in _TOO_DETAILED[detail] and not essential
    garbled = role is Role.TIP and wording.tags[:, Tag.GARBLED].max() > GARBLED
    garbled = garbled and not essential and chances[USEFUL].sum() < MIN_USEFUL
    near = before is not None and sentence.words[0].start - before.words[-1].end < NEAR
    heard = join_words([word.heard or word.text for word in sentence.words])
    written = in_figures if english else str
    return Remark(
        quote=Quote(
            source="speech",
            start=round(sentence.words[0].start, 2),
            end=round(max(word.end for word in sentence.words), 2),
            text=heard,
            score=round(confidence_in(sentence, wording, role), 2),
        ),
        corrected=wording.corrected or (sentence.text if heard != sentence.text else None),
        warns=role is Role.WARNING,
        left_out=Reason.DETAIL if too_detailed else Reason.GARBLED if garbled else _REASONS.get(role),
        role=role,
        wording=as_sentence(written(wording.text)),
        title=written(step_title_of(wording)),
        task=task_title_of(wording, english) if chances[Role.GOAL] >= MIN_GOAL else "",
        goal=float(chances[Role.GOAL]),
        things=tuple(map(written, things_in(wording))) if role in (Role.ACTION, Role.NEED) else (),
        commands=wording.commands,
        depends=near
        and (sentence.opening(Tag.DEPENDS) > 0.5 or bare(wording.words[0]) in ("or", "otherwise", "instead")),
        doubted=is_doubted(sentence, wording),
        clarity=clarity_of(sentence, before, wording),
        new_step=sentence.opening(Tag.NEW_STEP),
        main=float(sentence.tags[:, Tag.MAIN].mean()),
    )


def _leaning_to_action(chances: Floats) -> Floats:
    """In other languages the reader takes many actions for explanations. Their words are not changed."""
    leaning = chances.copy()
    leaning[Role.ACTION] *= FOREIGN_ACTION
    leaning[Role.WARNING] *= FOREIGN_ACTION  # so that no warning gives way
    return np.asarray(leaning / leaning.sum())


def _needs(sentence: Passage, before: Passage, remark: Remark) -> bool:
    sure = sentence.opening(Tag.DEPENDS) > SURE_CHATTER
    return remark.depends and (sure or bool(before.roles[Role.CHATTER] < SURE_CHATTER))


def _role(chances: Floats, text: str) -> Role:
    """A warning gets the benefit of the doubt. What is only perhaps useful is set apart, as it was said."""
    useful = max(USEFUL, key=lambda role: chances[role] * (1.5 if role is Role.WARNING else 1))
    other = max((role for role in Role if role not in USEFUL), key=lambda role: chances[role])
    if prohibits(text) and chances[Role.WARNING] >= MAYBE_WARNING:
        return Role.WARNING
    if chances[USEFUL].sum() >= MIN_USEFUL or chances[Role.WARNING] >= MIN_WARNING:
        return useful
    if other is Role.MISTAKE and chances[other] < SURE_MISTAKE:
        return Role.TIP
    maybe = (
        chances[USEFUL].sum() + EXPLANATION_WORTH * chances[Role.EXPLANATION] >= MAYBE_USEFUL
        and chances[Role.CHATTER] < SURE_CHATTER
    )
    maybe = (maybe or chances[Role.WARNING] >= MAYBE_WARNING) and len(text) >= MAYBE_CHARACTERS
    return Role.TIP if maybe and other in (Role.EXPLANATION, Role.CHATTER) else other
