import numpy as np
import pytest

from prism_video.models.speech.whisper import quietest_moment, repeats_itself
from prism_video.narration.reading import read_narration
from prism_video.speech.disputes import with_rivals
from prism_video.speech.second_opinion import SecondOpinion
from prism_video.steps.compose import plan_remarks
from prism_video.text.sentences import timed_words
from prism_video.types import SAMPLE_RATE, Cue, Transcript
from tests.fakes.tagger import ToyTagger


def words(text, confidence=1.0, until=8):
    return tuple(timed_words([Cue(0, until, text, confidence)]))


class Scripted:
    """Each clip is filled with the number of its answer."""

    def __init__(self, *answers):
        self.answers, self.asked = answers, []

    def transcribe(self, clips, language):
        self.asked.append(([int(clip[0]) for clip in clips], language))
        return [self.answers[int(clip[0])] for clip in clips]


def clips(count):
    return [np.full(8 * SAMPLE_RATE, number, np.float32) for number in range(count)]


def test_only_a_stretch_in_another_language_or_with_words_missed_is_heard_again():
    first = Scripted(
        Transcript(words("Open the lid now and pour the water in."), "en"),
        Transcript(words("Duck un coal lee yeah.", 0.5), "en"),
        Transcript(words("Close it.", until=2), "en"),
    )
    second = Scripted(
        None, Transcript(words("ढक्कन खोलिए"), "hi"), Transcript(words("Close it. Then lock it."), "en")
    )
    third = Scripted(*second.answers)
    heard = SecondOpinion(first, second, third).transcribe(clips(3), "en")
    assert heard == [first.answers[0], *second.answers[1:]]
    assert (second.asked, third.asked) == ([([1], None)], [([1, 2], "hi")])


def test_a_doubtful_word_and_a_gap_are_heard_again_with_the_words_around_them():
    said = [
        *words("So now we slice the", until=2),
        Cue(2, 2.4, "capscun", 0.4),
        Cue(2.4, 2.6, "thinly."),
        Cue(5, 5.4, "Serve."),
    ]
    second = Scripted(
        Transcript(words("now we dice the capsicum thinly. Fry it for 2 minutes. Serve.", 0.9), "en")
    )
    (heard,) = SecondOpinion(Scripted(Transcript(tuple(said), "en")), second, None).transcribe(clips(1), None)
    assert (
        " ".join(word.text for word in heard.cues)
        == "So now we slice the capsicum thinly. Fry it for 2 minutes. Serve."
    )
    assert [word.start for word in heard.cues] == sorted(word.start for word in heard.cues)


def test_clear_speech_never_loads_the_second_model():
    first = Scripted(Transcript(words("Open the lid now and pour the water in."), "en"))
    assert SecondOpinion(first, None, None).transcribe(clips(1), None) == list(first.answers)


@pytest.mark.parametrize(
    ("ours", "theirs", "rivals"),
    [
        ("Add fifteen drops now.", "Add 50 drops now.", ["Add 50 drops"]),
        ("Now shake the jar.", "Now don't shake the jar.", ["Now don't shake"]),
        ("Add fifteen drops now.", "add 15 drips now", []),
        ("Do not shake it.", "Don't shake it.", []),
        ("Go to the top.", "Go two the top.", []),
    ],
)
def test_only_another_amount_or_negation_is_a_dispute(ours, theirs, rivals):
    assert [word.rival for word in with_rivals(words(ours), words(theirs)) if word.rival] == rivals


def test_a_dispute_shows_both_and_asks_for_review():
    heard = Transcript(with_rivals(words("Add 15 drops."), words("Add 50 drops.")), "en")
    (step,) = plan_remarks(read_narration(heard, ToyTagger()), [], 60)[1].steps
    assert [one.text for one in step.sentences] == ["Add 15 drops.", "This was also heard as “Add 50 drops”."]
    assert step.sentences[0].confidence < 0.5


def test_a_loop_is_told_from_speech_in_any_script():
    speech = (
        "पहले ढक्कन खोलिए और बर्तन में दो कप पानी डालिए फिर उसे धीमी आँच पर दस मिनट तक उबलने दीजिए "
        "और बीच बीच में चलाते रहिए "
        "जब पानी आधा रह जाए तब उसमें नमक और हल्दी मिलाइए और गैस बंद करके उसे ठंडा होने के लिए रख दीजिए"
    )
    assert not repeats_itself(speech)
    assert repeats_itself("पहले ढक्कन खोलिए " * 12) and repeats_itself("open the lid " * 12)


def test_a_full_clip_is_cut_where_it_is_quiet():
    audio = np.ones(30 * SAMPLE_RATE, np.float32)
    audio[12 * SAMPLE_RATE : int(12.3 * SAMPLE_RATE)] = 0
    assert 12 < quietest_moment(audio) / SAMPLE_RATE < 12.3


@pytest.mark.parametrize(("lead", "kept"), [("not", "add"), ("look", "at")])
def test_a_doubtful_small_word_is_heard_again_after_a_negation(lead, kept):
    text = f"So for now do {lead} at salt to the water in the pan."
    said = [Cue(one.start, one.end, one.text, 0.7 if one.text == "at" else 1) for one in words(text)]
    second = Scripted(Transcript(words(f"for now do {lead} add salt to the water", 0.8), "en"))
    (heard,) = SecondOpinion(Scripted(Transcript(tuple(said), "en")), second, second).transcribe(
        clips(1), "en"
    )
    assert heard.cues[5].text == kept
