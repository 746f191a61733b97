"""Keep what is said about the steps true when the steps change."""

from typing import Any

from prism_video.editing.removal import without_removed
from prism_video.guide import Chapter, Guide, Step
from prism_video.guide.sentences import reworded
from prism_video.steps.chapters import chapter_title
from prism_video.steps.notices import recounted
from prism_video.steps.summary import has_our_summary, recites_steps, with_summary
from prism_video.steps.titles import title_for
from prism_video.text.stems import tokens
from prism_video.text.titles import is_limited


def as_edited(step: Step, text: str | None = None, **changes: Any) -> Step:
    """The step with `changes`, marked as the user's. Its sentences keep their kinds."""
    sentences = step.sentences if text is None else reworded(step.sentences, text)
    return step.changed(**{"sentences": sentences, "edited": True} | changes)


def has_own_summary(guide: Guide, baseline: Guide) -> bool:
    """Whether a user wrote the summary."""
    return guide.summary not in ("", baseline.summary) and not (
        has_our_summary(guide) or recites_steps(guide)
    )


def follow_edit(before: Guide, after: Guide, baseline: Guide) -> Guide:
    """`after`, without the things that only `before` said. `baseline` is the guide as it was generated."""
    needs = after.needs
    if needs == before.needs:
        was, now = (" ".join(step.text for step in guide.steps).casefold() for guide in (before, after))
        needs = tuple(
            need
            for need in needs
            if need.casefold() in now or need.casefold() not in was or need not in baseline.needs
        )
    steps = tuple(_with_true_title(step, before, baseline) for step in after.steps)
    guide = without_removed(after.changed(needs=needs, steps=steps), before, baseline)
    if before.steps != after.steps:
        chapters = tuple(
            _retitled(chapter, guide) if given in before.chapters else chapter
            for chapter, given in zip(guide.chapters, after.chapters, strict=True)
        )
        guide = guide.changed(chapters=chapters, warnings=recounted(guide.warnings, guide.steps))
    ours = after.summary == before.summary and not has_own_summary(before, baseline)
    reworded_steps = [step.text for step in before.steps] != [step.text for step in after.steps]
    return (
        with_summary(guide)
        if not after.summary or has_our_summary(after) or (ours and reworded_steps)
        else guide
    )


def _with_true_title(step: Step, before: Guide, baseline: Guide) -> Step:
    """A title of ours follows a rewording that takes its words away, or adds a "not" or an "if" to them."""
    earlier = [other for other in before.steps if other.title == step.title]
    if not step.text or not earlier or any(other.text == step.text for other in earlier):
        return step
    ours = step.title in {
        *(other.title for other in baseline.steps),
        *(title_for(one.sentences) for one in earlier),
    }
    unchanged = {sentence.text for other in earlier for sentence in other.sentences}
    holds = any(
        set(tokens(step.title)) <= set(tokens(text))
        and (text in unchanged or is_limited(text) == is_limited(step.title))
        for text in (sentence.text for sentence in step.sentences)
    )
    return step.changed(title=title_for(step.sentences)) if ours and not holds else step


def _retitled(chapter: Chapter, guide: Guide) -> Chapter:
    """A chapter with no steps left is not shown, and keeps no name."""
    inside = [step for step in guide.steps if chapter.start <= step.start < chapter.end]
    return chapter.changed(title=chapter_title(inside) if inside else "")
