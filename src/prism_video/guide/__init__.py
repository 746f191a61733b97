"""The result of a run, as stored in `summary.json`. Times are seconds as a player shows them."""

from prism_video.guide.base import Quote, QuoteSource, Record, Span
from prism_video.guide.phrases import Phrase
from prism_video.guide.pictures import Mark, Picture
from prism_video.guide.records import FORMAT_VERSION, Chapter, Finding, Guide, Label, Removal, Source, Stats
from prism_video.guide.sentences import Kind, Sentence, Style
from prism_video.guide.step import WEAK_CONFIDENCE, Step

__all__ = [
    "FORMAT_VERSION",
    "WEAK_CONFIDENCE",
    "Chapter",
    "Finding",
    "Guide",
    "Kind",
    "Label",
    "Mark",
    "Phrase",
    "Picture",
    "Quote",
    "QuoteSource",
    "Record",
    "Removal",
    "Sentence",
    "Source",
    "Span",
    "Stats",
    "Step",
    "Style",
]
