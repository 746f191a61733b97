"""Rank the steps of a library against a query."""

import logging
import threading
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from prism_video.errors import InputError
from prism_video.guide import Step
from prism_video.models.registry import Models
from prism_video.search.index import Entry, Library, Stamp, index_guide, stamp
from prism_video.search.words import query_terms
from prism_video.store import find_guides, load_for_readers
from prism_video.store.layout import SUMMARY
from prism_video.types import Floats
from prism_video.vision.match import background_texts, match_scores

log = logging.getLogger(__name__)

MAX_QUERY = 500

# With the default encoders, nonsense stays below these.
MIN_MEANING = 0.42  # cosine
MIN_MEANING_MULTILINGUAL = 0.55
MIN_PICTURE = 0.85  # calibrated match

# What each kind of match is worth, on the scale of a cosine.
WORDS_IN_STEP = 0.6
WORDS_WITH_TITLE = 0.3  # some of them are only in the guide's title
PICTURE = 0.55


@dataclass(frozen=True)
class Hit:
    directory: Path
    guide_title: str
    step_index: int  # from 0
    step: Step
    score: float  # 0 to 1


class Searcher:
    """Searches the guides as they are on disk now. Threads may share one."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._lock = threading.Lock()
        self._known: dict[Path, tuple[Stamp | None, Entry | None]] = {}
        self._library = Library([])

    def refresh(self, root: Path) -> None:
        """Index what is new or changed, so that the next search need not."""
        self._current(root)

    def search(self, query: str, root: Path, limit: int = 20) -> list[Hit]:
        """The steps that match, best first."""
        if len(query) > MAX_QUERY:
            raise InputError(f"A search can be up to {MAX_QUERY} characters long.")
        library = self._current(root)
        query = " ".join(query.encode(errors="ignore").decode().split())
        if not any(map(str.isalnum, query)):
            return []
        # Each kind of match closes part of the distance to 1.
        misses = [1 - kind(query, library) for kind in (self._meaning, self._picture, _words)]
        scores = 1 - np.prod(misses, axis=0)
        hits = []
        for row in np.argsort(-scores, kind="stable")[: max(limit, 0)]:
            if scores[row] > 0:
                entry, index = library.rows[row]
                hits.append(Hit(entry.directory, entry.title, index, entry.steps[index], float(scores[row])))
        return hits

    def _meaning(self, query: str, library: Library) -> Floats:
        scores = np.zeros(len(library.rows), np.float32)
        for encoder, vectors, least in (
            (self._models.text_encoder, library.english, MIN_MEANING),
            (self._models.multilingual_encoder, library.other_languages, MIN_MEANING_MULTILINGUAL),
        ):
            if vectors is not None:
                cosines = vectors.values @ encoder.embed_texts([query])[0]
                scores[vectors.rows] = np.where(cosines >= least, np.minimum(cosines, 1), 0)
        return scores

    def _picture(self, query: str, library: Library) -> Floats:
        scores = np.zeros(len(library.rows), np.float32)
        if (pictures := library.pictures) is not None:
            embed = self._models.image_text_encoder.embed_texts
            matches = match_scores(pictures.values, embed([query]), embed(background_texts("")))[:, 0]
            scores[pictures.rows] = np.where(matches >= MIN_PICTURE, PICTURE * matches, 0)
        return scores

    def _current(self, root: Path) -> Library:
        if not root.is_dir():
            raise InputError(f"{root} is not a folder.")
        with self._lock:
            # Stamped before it is read, so a guide that changes meanwhile is read again next time.
            stamps = {directory: stamp(directory / SUMMARY) for directory in find_guides(root)}
            if stamps != {directory: known[0] for directory, known in self._known.items()}:
                self._known = {
                    directory: known
                    if (known := self._known.get(directory)) and known[0] == now
                    else (now, self._read(directory))
                    for directory, now in stamps.items()
                }
                self._library = Library([entry for _, entry in self._known.values() if entry])
            return self._library

    def _read(self, directory: Path) -> Entry | None:
        try:
            guide = load_for_readers(directory)
        except InputError as error:
            log.warning("Not searched: %s", error)
            return None
        return index_guide(directory, guide, self._models)


def _words(query: str, library: Library) -> Floats:
    scores = np.zeros(len(library.rows), np.float32)
    if terms := query_terms(query):
        for row, (entry, index) in enumerate(library.rows):
            words = entry.words[index]
            if all(term in words or term in entry.title_words for term in terms):
                scores[row] = WORDS_IN_STEP if all(term in words for term in terms) else WORDS_WITH_TITLE
    return scores
