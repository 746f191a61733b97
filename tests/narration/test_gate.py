"""The shipped reader must keep its scores on labelled scripts that it was never trained on."""

from collections import Counter

import pytest

from prism_video.models.reader.tagger import WEIGHTS
from prism_video.models.registry import Models
from prism_video.narration.reading import read_narration
from prism_video.settings import Settings
from prism_video.tags import Role, Tag
from prism_video.text.languages import detect_language
from prism_video.types import Cue, Transcript
from training.augment import bare
from training.corpus import HERE, read_scripts

GATE = read_scripts([HERE / "gate.txt"])


def test_the_weights_are_small_and_the_gate_is_not_trained_on():
    assert WEIGHTS.stat().st_size <= 15e6
    trained = {text.words for text in read_scripts(sorted((HERE / "scripts").rglob("*.txt")))}
    assert len(trained) > 1000 and trained.isdisjoint(text.words for text in GATE)


@pytest.mark.models
@pytest.mark.parametrize("restyle", [lambda text: text, bare], ids=["punctuated", "bare"])
def test_the_reader_keeps_its_scores(restyle):
    reader, counts = Models(Settings()).reader, Counter()
    for text in map(restyle, GATE):
        cues = tuple(Cue(at / 4, (at + 1) / 4, word) for at, word in enumerate(text.words))
        for remark in read_narration(Transcript(cues, detect_language(" ".join(text.words))), reader):
            tags = text.tags[int(4 * remark.start) : int(4 * remark.end + 0.9)]
            counts.update(cuts=1, true_cuts=int(tags[-1, Tag.ENDS]), ends=int(tags[:, Tag.ENDS].sum()))
            for role in (Role.ACTION, Role.WARNING, Role.CHATTER):
                words = int(tags[:, role].sum())
                counts[role, "all"] += words
                counts[role, "kept"] += words * (not remark.left_out)
                counts[role, "same"] += words * (remark.role is role)

    def share(role, fate):
        return counts[role, fate] / counts[role, "all"]

    assert share(Role.ACTION, "kept") >= 0.97 and share(Role.ACTION, "same") >= 0.9
    assert share(Role.WARNING, "kept") >= 0.97 and share(Role.WARNING, "same") >= 0.8
    assert share(Role.CHATTER, "kept") <= 0.25
    assert 2 * counts["true_cuts"] / (counts["cuts"] + counts["ends"]) >= 0.85
