"""Labels from narration: every clause, kept if it instructs, warns or gives an amount."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from prism_video.evidence.remarks import Remark
from prism_video.guide import Label
from prism_video.narration.dependencies import tie
from prism_video.narration.relevance import (
    DOUBTFUL,
    FIRM,
    PLAIN,
    Verdict,
    judge,
    judge_foreign,
    tells_of_hazard,
)
from prism_video.protocols import TextEncoder
from prism_video.text import english
from prism_video.text.boundaries import RUN_ON_WORDS
from prism_video.text.chatter import HAZARD, INSTRUCTION, SONG, TALK
from prism_video.text.clauses import Clause, split_clauses, whole_clause
from prism_video.text.facts import negations
from prism_video.text.false_orders import undo_false_orders
from prism_video.text.sentences import sentences, timed_words
from prism_video.text.stems import content_words
from prism_video.types import Cue, Floats

CLEARLY_HEARD = 0.9  # the mean word probability below which a clause loses confidence
GUESSED = 0.2  # the probability of a word that Whisper was unsure of
TALK_LEAN = -0.05  # words that lean this far to talk as a whole,
SONG_LEAN = 0.02  # and whose commands lean no further than this, are no procedure
NEAR = 6.0  # seconds within which a clause continues the one before it


def speaks_english(cues: Sequence[Cue], language: str | None) -> bool:
    return language == "en" if language else english.is_english(" ".join(cue.text for cue in cues))


def speech_labels(cues: Sequence[Cue], encoder: TextEncoder, language: str | None = None) -> list[Label]:
    return [remark.label for remark in read_narration(cues, encoder, language)]


def read_narration(cues: Sequence[Cue], encoder: TextEncoder, language: str | None = None) -> list[Remark]:
    """Every clause in order, those that are no part of the procedure marked as dropped."""
    parsed = speaks_english(cues, language)
    clauses = [
        clause
        for sentence in sentences(timed_words(cues))
        for clause in (split_clauses(sentence) if parsed else [whole_clause(sentence)])
    ]
    clauses = undo_false_orders(clauses)
    if not clauses:
        return []
    leans, hazards, songs = _leans([clause.wording for clause in clauses], encoder)
    remarks: list[Remark] = []
    follows = False
    for clause, lean, hazard in zip(clauses, leans.tolist(), hazards.tolist(), strict=True):
        before = remarks[-1] if remarks and clause.words[0].start - remarks[-1].end < NEAR else None
        verdict = judge(clause, lean, follows and bool(before)) if parsed else judge_foreign(clause, lean)
        spared = parsed and tells_of_hazard(clause, verdict, hazard)
        remark = _remark(clause, Verdict("caution", PLAIN) if spared else verdict)
        remarks.append(tie(remark, remarks) if before else remark)
        follows = remarks[-1].label.kept and not spared
    if _is_no_procedure(remarks, leans, songs):
        return [
            remark.dropped("a song or talk, not a procedure") if remark.label.kept else remark
            for remark in remarks
        ]
    return remarks


def _is_no_procedure(remarks: Sequence[Remark], leans: Floats, songs: Floats) -> bool:
    """Whether what seemed to instruct is the words of a song, or stray remarks amid talk."""
    kept = np.array([remark.label.kept for remark in remarks], bool)
    if not kept.any() or leans.mean() >= TALK_LEAN or leans[kept].mean() >= SONG_LEAN:
        return False
    return bool(kept.mean() < 0.5 or songs[kept].mean() > leans[kept].mean())


def _in_doubt(clause: Clause) -> bool:
    """Whether a word that matters was a guess, or an unpunctuated "if" could govern either side."""
    words = [word.bare for word in clause.words]
    guessed = any(word.confidence < GUESSED and content_words(word.text) for word in clause.words)
    return guessed or (len(words) > RUN_ON_WORDS and "if" in words[2:] and "," not in clause.text)


def _remark(clause: Clause, verdict: Verdict) -> Remark:
    heard = min(1.0, fmean(word.confidence for word in clause.words) / CLEARLY_HEARD)
    label = Label(
        text=clause.text,
        source="speech",
        start=round(clause.words[0].start, 2),
        end=round(max(word.end for word in clause.words), 2),
        kept=not verdict.reason,
        reason=verdict.reason,
        score=round(min(verdict.strength * heard**2, DOUBTFUL if _in_doubt(clause) else 1.0), 2),
    )
    firm = verdict.role == "action" and verdict.strength >= FIRM
    return Remark(
        label,
        clause.wording,
        verdict.role,
        clause.command,
        clause.joiner,
        clause.dependent,
        firm,
        clause.withdrawn,
    )


def split_preamble(remarks: Sequence[Remark]) -> tuple[list[Remark], list[Remark]]:
    """The kept remarks that list things before any work starts, and all the others that are kept."""
    kept = [remark for remark in remarks if remark.label.kept]
    first = next((index for index, remark in enumerate(kept) if remark.role == "action"), 0)
    tied = {index - back for index, remark in enumerate(kept) if remark.dependent for back in (0, 1)}
    listed = {
        index for index in range(first) if kept[index].role == "detail" and not negations(kept[index].wording)
    } - tied
    others = [remark for index, remark in enumerate(kept) if index not in listed]
    return [kept[index] for index in sorted(listed)], others


def _leans(texts: Sequence[str], encoder: TextEncoder) -> list[Floats]:
    """Each text's likeness to the nearest instructions, hazards and lyrics, less that to the nearest talk."""
    vectors = encoder.embed_texts(texts)
    talk, *others = (
        np.sort(vectors @ encoder.embed_texts(examples).T)[:, -2:].mean(axis=1)
        for examples in (TALK, INSTRUCTION, HAZARD, SONG)
    )
    return [likeness - talk for likeness in others]
