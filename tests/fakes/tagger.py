"""Stand-ins for the reader."""

import numpy as np

from prism_video.narration.reading import read_narration
from prism_video.tags import COLUMNS, PAUSE, Role, Tag
from prism_video.text.english import bare
from prism_video.types import Cue, Transcript
from training.corpus import tags_of
from training.markup import parse_line

LEAD_INS = {"first", "we're", "going", "to", "next", "now", "finally", "then"}
ROLES = dict.fromkeys(("hello", "thanks", "follow"), Role.CHATTER) | dict.fromkeys(
    ("do", "never"), Role.WARNING
)


class ToyTagger:
    """Ends a sentence at each full stop, and judges it by its first word."""

    def tag(self, texts):
        return [self._tag(words) for words in texts]

    def _tag(self, words):
        tags, start = np.zeros((len(words), COLUMNS), np.float32), 0
        for end in range(1, len(words) + 1):
            if end == len(words) or words[end - 1].endswith((".", "!")):
                verb = next(
                    (at for at in range(start, end) if bare(words[at]) not in {*LEAD_INS, PAUSE}), start
                )
                first = bare(words[verb])
                role = Role.NEED if first.isdigit() else ROLES.get(first, Role.ACTION)
                tags[start:end, role] = tags[end - 1, Tag.ENDS] = tags[start:verb, Tag.FILLER] = 1
                tags[verb, Tag.VERB] = tags[start:end, Tag.NEW_STEP] = role is Role.ACTION
                start = end
        return tags


class LabelledTagger:
    """Gives the tags of lines that are labelled as in training/LABELS.md, right or wrong."""

    def __init__(self, script):
        lines = [parse_line(line.strip()) for line in script.strip().splitlines()]
        self.words = [word.text for line in lines for word in line.words]
        self.tags = np.concatenate([tags_of(line) for line in lines]).clip(0)

    def tag(self, texts):
        assert list(map(len, texts)) == [len(self.words)]
        return [self.tags]


def remarks_of(script, detail="normal", language="en", restyle=str):
    """A word every 0.4 seconds."""
    tagger = LabelledTagger(script)
    cues = tuple(Cue(0.4 * at, 0.4 * (at + 1), restyle(word)) for at, word in enumerate(tagger.words))
    return read_narration(Transcript(cues, language), tagger, detail)
