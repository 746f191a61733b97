"""Names for steps and for the whole task, from the video's own words."""

from collections.abc import Sequence

from prism_video.evidence.remarks import Remark
from prism_video.guide import Kind, Sentence
from prism_video.tags import Role
from prism_video.text.stems import content_words
from prism_video.text.titles import TITLE_CHARACTERS, short_title


def main_remark(remarks: Sequence[Remark]) -> Remark:
    """The action that the reader takes for the main one, if it names both what is done and to what."""

    def rank(remark: Remark) -> tuple[bool, bool, float]:
        clear = len(content_words(remark.title)) > 1 or not remark.title.isascii()
        merits = (clear, remark.commands, not remark.title.endswith("…"), not remark.depends)
        return (
            bool(remark.wording),
            remark.role is Role.ACTION,
            remark.main * remark.quote.score
            + remark.clarity / 2
            - remark.correcting
            + 0.3 * sum(merits)
            + 0.3 * clear,
        )

    return max(remarks, key=rank)


def task_title(spoken: Sequence[Remark]) -> str | None:
    """The name that the presenter gives the task. The surer and the earlier, the better."""
    named = [one for one in spoken if 0 < len(one.task) <= 1.5 * TITLE_CHARACTERS]
    return max(named, key=lambda one: one.goal - one.start / (spoken[-1].end or 1)).task if named else None


def title_for(sentences: Sequence[Sentence]) -> str:
    """For a step that a user has changed: its first action, or else its first sentence, cut short."""
    worded = [sentence for sentence in sentences if sentence.text]
    return (
        short_title(min(worded, key=lambda sentence: sentence.kind is not Kind.ACTION).text) if worded else ""
    )
