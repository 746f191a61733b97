"""A fast recogniser hears everything, and a second hears again what the first is unsure of.

They tend to err on different words, and the second knows more languages.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

import numpy as np

from prism_video.intervals import merged
from prism_video.protocols import Transcriber
from prism_video.speech.disputes import differences, rival_in, with_rivals
from prism_video.speech.listen import CLIP_SECONDS
from prism_video.text.facts import negation_count
from prism_video.text.languages import is_english
from prism_video.text.sentences import timed_words
from prism_video.text.stems import content_words
from prism_video.types import SAMPLE_RATE, Cue, Floats, Transcript

# The mean probability of a clip's words is about 0.97 in a language that Parakeet has, and 0.5 in another.
SURE, PLAUSIBLE = 0.9, 0.75
UNSURE_WORD = 0.6
# A clip holds only voice, so words may have been missed in a gap of this many seconds, and were in this many.
GAP, LONG_GAP = 1.6, 4.0
CONTEXT = 4  # words on each side of a doubt that are heard again with it
SILENCE = np.zeros(SAMPLE_RATE // 2, np.float32)

Place = tuple[int, int]  # a clip, and a word in it


@dataclass(frozen=True)
class SecondOpinion:
    first: Transcriber
    second: Transcriber
    multilingual: Transcriber  # larger and slower, for a language that the first lacks

    def transcribe(self, clips: Sequence[Floats], language: str | None) -> list[Transcript]:
        heard = self.first.transcribe(clips, language)
        doubtful = [at for at, clip in enumerate(clips) if not _is_sound(heard[at], len(clip) / SAMPLE_RATE)]
        for at, second in zip(doubtful, self._hear_again(clips, heard, doubtful, language), strict=True):
            heard[at] = _better(heard[at], second)
        return self._mend_words(clips, heard, [at for at in range(len(clips)) if at not in doubtful])

    def _hear_again(
        self,
        clips: Sequence[Floats],
        heard: Sequence[Transcript],
        doubtful: Sequence[int],
        language: str | None,
    ) -> list[Transcript]:
        strange = [clips[at] for at in doubtful if _sureness(heard[at].cues) < PLAUSIBLE]
        if strange and is_english(language):  # told that it is English, Whisper would translate
            language = self.second.transcribe([max(strange, key=len)], None)[0].language
        model = self.multilingual if strange and not is_english(language) else self.second
        return model.transcribe([clips[at] for at in doubtful], language) if doubtful else []

    def _mend_words(
        self, clips: Sequence[Floats], heard: Sequence[Transcript], sound: Sequence[int]
    ) -> list[Transcript]:
        """The words around each doubt are strung together, as a short clip costs as much as a full one."""
        reels = list(_reels(clips, heard, sound))
        stand_ins: dict[Place, Sequence[Cue]] = {}
        if reels:
            again = self.second.transcribe([audio for audio, _ in reels], heard[sound[0]].language)
            for (_, places), second in zip(reels, again, strict=True):
                stand_ins |= _stand_ins(
                    places, [heard[clip].cues[word] for clip, word in places], second.cues
                )
        return [
            replace(
                part,
                cues=tuple(
                    cue for at, word in enumerate(part.cues) for cue in stand_ins.get((clip, at), [word])
                ),
            )
            for clip, part in enumerate(heard)
        ]


def _sureness(words: Sequence[Cue]) -> float:
    return fmean(word.confidence for word in words) if words else 0.0


def _is_sound(heard: Transcript, seconds: float) -> bool:
    edges = [0.0, *(word.start for word in heard.cues), seconds]
    return _sureness(heard.cues) >= SURE and all(end - start <= LONG_GAP for start, end in pairwise(edges))


def _better(first: Transcript, second: Transcript) -> Transcript:
    if _sureness(first.cues) < PLAUSIBLE:
        return second
    if not second.cues or (_sureness(first.cues) >= SURE and len(first.cues) >= len(second.cues)):
        first, second = second, first
    return replace(second, cues=with_rivals(second.cues, first.cues))


def _is_unsure(words: Sequence[Cue], at: int) -> bool:
    """A small word matters after a "not", where it may be the misheard name of what is forbidden."""
    word = words[at]
    if at and negation_count(words[at - 1].text):
        return word.confidence < SURE
    return word.confidence < UNSURE_WORD and bool(content_words(word.text))


def _reels(
    clips: Sequence[Floats], heard: Sequence[Transcript], sound: Sequence[int]
) -> Iterator[tuple[Floats, list[Place]]]:
    """Clips of excerpts, each with the places of the words that it holds."""
    parts: list[Floats] = []
    places: list[Place] = []
    for clip in sound:
        words = heard[clip].cues
        doubts = (
            at
            for at, word in enumerate(words)
            if _is_unsure(words, at) or (at and word.start - words[at - 1].end > GAP)
        )
        for start, stop in merged((max(0, at - CONTEXT), min(len(words), at + CONTEXT + 1)) for at in doubts):
            first, last = words[int(start)], words[int(stop) - 1]
            audio = clips[clip][
                max(0, int((first.start - 0.1) * SAMPLE_RATE)) : int((last.end + 0.2) * SAMPLE_RATE)
            ]
            if parts and sum(map(len, parts)) + len(audio) > CLIP_SECONDS * SAMPLE_RATE:
                yield np.concatenate(parts[:-1]), places
                parts, places = [], []
            parts += [audio, SILENCE]
            places += [(clip, at) for at in range(int(start), int(stop))]
    if parts:
        yield np.concatenate(parts[:-1]), places


def _stand_ins(
    places: Sequence[Place], ours: Sequence[Cue], theirs: Sequence[Cue]
) -> dict[Place, Sequence[Cue]]:
    """Their words, where they are surer than an unsure one of ours or fill a gap."""
    found: dict[Place, Sequence[Cue]] = {}
    for old, new in differences(ours, theirs):
        before, after, clip = ours[old.start - 1], ours[old.stop], places[old.stop][0]
        if places[old.start - 1] != (clip, places[old.stop][1] - len(old) - 1):
            continue  # it spans the joint between two excerpts
        was, now = ours[old.start : old.stop], theirs[new.start : new.stop]
        framed = ours[old.start - 1 : old.stop + 1], theirs[new.start - 1 : new.stop + 1]
        fills = len(now) > len(was) and any(
            late.start - early.end > GAP for early, late in pairwise(framed[0])
        )
        surer = any(_is_unsure(ours, at) for at in old) and _sureness(now) > min(
            word.confidence for word in was
        )
        if now and (surer or (fills and _sureness(now) >= UNSURE_WORD)):
            text, rival = " ".join(word.text for word in now), rival_in(framed[1], framed[0]) if was else ""
            words = timed_words([Cue(before.end, max(before.end, after.start), text, _sureness(now))])
            found |= {places[at]: [] for at in old}
            found[places[old.stop]] = [replace(words[0], rival=rival), *words[1:], after]
        elif rival := rival_in(*framed):
            found[places[old.start]] = [replace(ours[old.start], rival=rival)]
    return found
