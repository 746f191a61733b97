"""Follow each block of text through the frames that show it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz

from prism_video.screen.blocks import height, text_blocks
from prism_video.text.facts import negation_count
from prism_video.text.sentences import letters
from prism_video.types import TextBox

SURE_SCORE = 0.93
SAME_TEXT = 80  # of 100
FORGIVEN_MISSES = 1  # readings in a row that lack a block without ending its run
STEADY = 0.02  # of the picture: how far an overlay may seem to move between frames
PROMINENT_HEIGHT = 0.06  # of the picture
WATERMARK_SHARE = 0.6  # of the frames read
WATERMARK_SECONDS = 15.0

Readings = Mapping[int, Sequence[TextBox]]  # by frame, in order of time
Track = list[tuple[int, TextBox]]  # one block, as each frame shows it


@dataclass(frozen=True)
class Overlay:
    text: str
    start: float
    end: float
    frames: tuple[int, ...]
    score: float
    steady: bool  # it held its place in two frames, as an overlay does and a packet in a hand does not
    permanent: bool  # it is there for most of the video
    prominent: bool  # large and across the middle
    cornered: bool  # as a logo or a handle is, which makes no frame a title card
    disputed: bool  # its readings disagree on a number


def find_overlays(readings: Readings, fps: float, software: bool = False) -> list[Overlay]:
    """Each run of frames that show the same block of text."""
    tracks = _tracks(readings, software)
    sightings = defaultdict(set)
    for track in tracks:
        for frame, block in track:
            sightings[letters(block.text)].add(frame)

    def as_overlay(track: Track) -> Overlay:
        frames, blocks = zip(*track, strict=True)
        best = _best_reading(blocks)
        seen = sightings[letters(best.text)].union(frames)
        often = len(seen) >= WATERMARK_SHARE * len(readings)
        return Overlay(
            text=best.text,
            start=frames[0] / fps,
            end=(frames[-1] + 1) / fps,
            frames=frames,
            score=best.score,
            steady=any(abs(a.left - b.left) + abs(a.top - b.top) < STEADY for a, b in pairwise(blocks)),
            permanent=often and (max(seen) - min(seen)) / fps >= WATERMARK_SECONDS,
            prominent=best.left < 0.5 < best.right and height(best) >= PROMINENT_HEIGHT,
            cornered=not best.left < 0.5 < best.right and not 0.2 < (best.top + best.bottom) / 2 < 0.8,
            disputed=any(_disputes(block, best) for block in blocks),
        )

    return [as_overlay(track) for track in tracks]


def _tracks(readings: Readings, software: bool) -> list[Track]:
    tracks: list[Track] = []
    active: list[Track] = []
    order = {frame: place for place, frame in enumerate(readings)}
    for frame, boxes in readings.items():
        active = [track for track in active if order[frame] - order[track[-1][0]] <= 1 + FORGIVEN_MISSES]
        for block in text_blocks(boxes, software):
            waiting = (track for track in active if track[-1][0] != frame)
            track = next((track for track in waiting if _same(track[-1][1], block)), None)
            if track is None:
                tracks.append(track := [])
                active.append(track)
            track.append((frame, block))
    return tracks


def _same(a: TextBox, b: TextBox) -> bool:
    """One block, perhaps misread or partly hidden. Sure readings of different numbers are two texts."""
    numbers = _digits(a.text), _digits(b.text)
    other_number = all(numbers) and numbers[0] != numbers[1] and min(a.score, b.score) >= SURE_SCORE
    if other_number or negation_count(a.text) != negation_count(b.text):
        return False
    short, long = sorted((letters(a.text), letters(b.text)), key=len)
    return (short in long and 2 * len(short) >= len(long)) or fuzz.ratio(short, long) >= SAME_TEXT


def _best_reading(blocks: Sequence[TextBox]) -> TextBox:
    """The one that is read most often, most surely and most fully."""
    votes: dict[str, float] = defaultdict(float)
    for block in blocks:
        votes[block.text] += block.score
    return max(blocks, key=lambda block: votes[block.text] * len(block.text))


def _disputes(other: TextBox, best: TextBox) -> bool:
    as_good = len(other.text) >= len(best.text) and other.score > best.score
    return as_good and _digits(other.text) != _digits(best.text)


def _digits(text: str) -> list[str]:
    return re.findall(r"\d+", text)
