"""Turn a sound track into timed words: find the voice, cut it at pauses, transcribe only that."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise

import numpy as np

from prism_video.protocols import Transcriber, VoiceDetector
from prism_video.text.english import bare
from prism_video.types import SAMPLE_RATE, Cue, Floats, Transcript

CLIP_SECONDS = 30  # what Whisper hears at once
OVERLAP_SECONDS = 1.5  # heard twice where a voice runs on with no pause to cut at
BUFFER_SECONDS = 300
CLIPS_AT_ONCE = 6

Piece = tuple[float, Floats]  # a run of voice, and the time it starts


def listen(blocks: Iterable[Floats], detector: VoiceDetector, transcriber: Transcriber) -> Transcript:
    cues: list[Cue] = []
    unclear: list[tuple[float, float]] = []
    languages: Counter[str] = Counter()
    heard_until = 0.0
    clips = _pack(_voice(blocks, detector))
    while batch := list(islice(clips, CLIPS_AT_ONCE)):
        heard = transcriber.transcribe(
            [np.concatenate([audio for _, audio in clip]) for clip in batch], _language(languages)
        )
        for clip, part in zip(batch, heard, strict=True):
            _stitch(cues, [_on_timeline(word, clip) for word in part.cues], clip[0][0], heard_until)
            heard_until = _end(clip[-1])
            if part.unclear:
                unclear.append((clip[0][0], heard_until))
            if part.language and part.cues:
                languages[part.language] += len(part.cues)
    return Transcript(tuple(cues), _language(languages), tuple(unclear))


def _language(words: Counter[str]) -> str | None:
    return words.most_common(1)[0][0] if words else None


def _voice(blocks: Iterable[Floats], detector: VoiceDetector) -> Iterator[Piece]:
    """Runs of voice, holding only a few minutes of sound at a time."""
    held: list[Floats] = []
    offset = size = 0

    def drain(final: bool) -> Iterator[Piece]:
        nonlocal held, offset, size
        audio = np.concatenate(held)
        runs = detector.find_voice(audio)
        keep_from = len(audio)
        if not final and runs and runs[-1].stop > len(audio) - SAMPLE_RATE:
            runs += _parts(runs.pop())
            keep_from = runs.pop().start  # it may go on in the next buffer
        for part in chain.from_iterable(map(_parts, runs)):
            yield (offset + part.start) / SAMPLE_RATE, audio[part.start : part.stop].copy()
        held, offset, size = [audio[keep_from:]], offset + keep_from, len(audio) - keep_from

    for block in blocks:
        held.append(block)
        size += len(block)
        if size >= BUFFER_SECONDS * SAMPLE_RATE:
            yield from drain(final=False)
    if size:
        yield from drain(final=True)


def _parts(run: range) -> list[range]:
    """A run in equal, overlapping parts that each fit a clip."""
    overlap = int(OVERLAP_SECONDS * SAMPLE_RATE)
    count = max(1, math.ceil((len(run) - overlap) / (CLIP_SECONDS * SAMPLE_RATE - overlap)))
    edges = np.linspace(run.start, run.stop - overlap, count + 1).astype(int)
    return [range(start, end + overlap) for start, end in pairwise(edges)] if count > 1 else [run]


def _stitch(cues: list[Cue], words: Sequence[Cue], start: float, heard_until: float) -> None:
    """Append a clip's words. Where it overlaps the last, change over at a word that both heard whole."""
    if heard_until <= start or not cues or not words:
        cues += words
        return
    middle = (start + heard_until) / 2
    shared = [
        (abs(word.end - middle), old, new)
        for old in range(max(0, len(cues) - 12), len(cues))
        for new, word in enumerate(words[:12])
        if bare(cues[old].text) == bare(word.text) and abs(cues[old].end - word.end) < 0.4
    ]
    if shared:
        _, old, new = min(shared)
        # A clip's last word has a made-up full stop, and its first a made-up capital.
        cues[old:] = [words[new] if new and old == len(cues) - 1 else cues[old], *words[new + 1 :]]
    else:
        while cues and cues[-1].end > middle:
            cues.pop()
        cues += [word for word in words if word.end > middle]


def _end(piece: Piece) -> float:
    return piece[0] + len(piece[1]) / SAMPLE_RATE


def _pack(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Runs of voice joined into full clips, since a clip costs the same however short it is."""
    clip: list[Piece] = []
    for piece in pieces:
        full = sum(len(audio) for _, audio in [*clip, piece]) > CLIP_SECONDS * SAMPLE_RATE
        if clip and (full or piece[0] < _end(clip[-1]) - 0.1):
            yield clip
            clip = []
        clip.append(piece)
    if clip:
        yield clip


def _on_timeline(word: Cue, clip: Sequence[Piece]) -> Cue:
    """A word's time in the video. Its end decides the piece, as Whisper starts a word early after a pause."""
    lengths = np.array([len(audio) / SAMPLE_RATE for _, audio in clip])
    ends = np.cumsum(lengths)
    index = min(int(np.searchsorted(ends, max(word.end - 0.15, word.start))), len(clip) - 1)
    start, end = np.clip(np.array([word.start, word.end]) - ends[index] + lengths[index], 0, lengths[index])
    return replace(
        word, start=round(clip[index][0] + float(start), 2), end=round(clip[index][0] + float(end), 2)
    )
