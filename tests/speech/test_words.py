"""Words from one source mend those from another."""

import pytest

from prism_video.speech.mending import mend
from prism_video.speech.punctuation import borrow_punctuation
from prism_video.text.sentences import timed_words
from prism_video.types import Cue, Transcript


def mended(said, shown="", confidence=0.6, about="", shown_at=1):
    words = tuple(timed_words([Cue(0, 3, said, confidence)]))
    return mend(Transcript(words, "en"), [Cue(shown_at, shown_at, shown, 0.99)], about).cues


@pytest.mark.parametrize(
    ("said", "sources", "meant"),
    [
        ("Do not apply eyes.", {"shown": "NO ICE"}, "Do not apply ice."),
        ("Heat the walk well.", {"about": "seasoning a wok"}, "Heat the wok well."),
        ("Now need the dough.", {"shown": "now knead the dough", "confidence": 0.99}, "Now knead the dough."),
    ],
)
def test_a_word_that_sounds_alike_is_mended_and_what_was_heard_is_kept(said, sources, meant):
    words = mended(said, **sources)
    assert " ".join(word.text for word in words) == meant
    assert " ".join(word.heard or word.text for word in words) == said


@pytest.mark.parametrize(
    ("said", "sources"),
    [
        ("Rinse the eyes.", {"shown": "ICE", "confidence": 0.99}),
        ("Do not apply eyes.", {"shown": "ICE", "shown_at": 30}),
        ("Keep ice from the eyes.", {"shown": "ICE"}),
        ("Wait fifteen minutes.", {"shown": "wait fifty minutes"}),
        ("Now screw the cap.", {"shown": "now unscrew the cap"}),
        ("Do not pull.", {"shown": "do knot pull"}),
    ],
)
def test_other_words_stay(said, sources):
    assert " ".join(word.text for word in mended(said, **sources)) == said


def test_captions_borrow_punctuation_but_keep_their_own_words():
    captions = [Cue(0, 9, "do not shake it if it foams add 15 drops stir")]
    heard = timed_words([Cue(0, 9, "Do not shake it. If it foams, add 50 drips. Stir.")])
    said = " ".join(cue.text for cue in borrow_punctuation(captions, heard))
    assert said == "Do not shake it. If it foams, add 15 drops. Stir."
    assert borrow_punctuation(captions, timed_words([Cue(0, 9, "La la la.")])) == tuple(captions)
