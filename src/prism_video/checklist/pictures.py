"""Look for checklist items in the frames. Pictures show things better than actions, so this is never sure."""

from collections.abc import Sequence

import numpy as np

from prism_video.checklist.words import match_words
from prism_video.domains import Item
from prism_video.guide import WEAK_CONFIDENCE, Quote
from prism_video.protocols import ImageTextEncoder, TextEncoder
from prism_video.types import Floats
from prism_video.vision.match import background_texts, match_margins

PICTURE_CONFIDENCE = 0.9 * WEAK_CONFIDENCE  # the most that pictures alone can give
MIN_MARGIN = 1.1  # above every generic description
MIN_LEAD = 0.5  # above every other item, and above the item's own typical frame
MIN_FRAMES = 2
MIN_CAPTION_SCORE = 0.6


def item_margins(
    items: Sequence[Item], frames: Floats, encoder: ImageTextEncoder, about: str
) -> tuple[Floats, Floats]:
    """frames × items, over the best generic description and over the average one.

    An item is the mean of its looks, or else its own words.
    """
    looks = [item.looks or (item.text,) for item in items]
    rows = encoder.embed_texts([text for texts in looks for text in texts])
    means = np.add.reduceat(rows, np.cumsum([0, *map(len, looks[:-1])]))
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    background = encoder.embed_texts(background_texts(about))
    margins = match_margins(frames, means, background)
    return margins, margins - match_margins(frames, background, background).mean(axis=1, keepdims=True)


def picture_sightings(items: Sequence[Item], times: Floats, margins: Floats) -> list[list[Quote]]:
    """For each item, the runs of frames in which it stands out."""
    runner_up = np.sort(margins, axis=1)[:, -2:-1] if len(items) > 1 else -np.inf
    rival = np.maximum(runner_up, np.median(margins, axis=0))
    clear = (margins >= MIN_MARGIN) & (margins >= rival + MIN_LEAD)
    found = []
    for item, column, shown in zip(items, margins.T, clear.T, strict=True):
        edges = np.flatnonzero(np.diff(shown, prepend=False, append=False)).reshape(-1, 2)
        runs = [slice(start, stop) for start, stop in edges if stop - start >= MIN_FRAMES]
        found.append([_sighting(item, times[run], column[run]) for run in runs])
    return found


def caption_sightings(
    items: Sequence[Item], captions: Sequence[Quote], encoder: TextEncoder
) -> list[list[Quote]]:
    """For each item, the caption that describes it, if there is one."""
    found: list[list[Quote]] = [[] for _ in items]
    for index, match in match_words([item.text for item in items], captions, encoder).items():
        # A captioner repeats the names of a procedure's phases whatever the frame shows.
        if match.score >= MIN_CAPTION_SCORE and not items[index].minutes:
            caption = captions[match.main]
            found[index].append(caption.model_copy(update={"score": min(caption.score, PICTURE_CONFIDENCE)}))
    return found


def _sighting(item: Item, times: Floats, margins: Floats) -> Quote:
    start, end = round(float(times[0]), 2), round(float(times[-1]), 2)
    confidence = round(PICTURE_CONFIDENCE * float(np.tanh(margins.mean() / 2)), 2)
    text = "; ".join(item.looks) or item.text
    return Quote(source="vision", start=start, end=end, text=text, score=confidence)
