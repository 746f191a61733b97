"""Let a capable writer reword a whole guide."""

from prism_video.guide import Guide
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.text.facts import content, terms
from prism_video.text.languages import language_code
from prism_video.writing.rewrite import list_needs, rewrite_steps, write_overview
from prism_video.writing.translate import differs


def polish(guide: Guide, writer: Generator, prompts: Prompts, language: str | None) -> Guide:
    """Weak steps keep their cautious wording, and a refused summary is left empty."""
    originals = [step for step in guide.steps if not step.weak]
    written = rewrite_steps(originals, writer, prompts, language, guide.language)
    new = dict(zip(originals, written, strict=True))
    title, summary = write_overview(guide.title, written, writer, prompts, language) or (guide.title, "")
    listed = [content(terms(need)) for need in guide.needs]
    more = (
        need
        for need in list_needs(written, writer, prompts)
        if not any(content(terms(need)) <= one for one in listed)
    )
    notices = []
    unchanged = len(guide.steps) - sum(step.text != new[step].text for step in originals)
    if differs(language, guide.language) and unchanged:
        notices.append(
            f"{unchanged} of {len(guide.steps)} steps keep the video's own words, "
            "as no translation passed the checks."
        )
    return guide.changed(
        title=title,
        summary=summary,
        language=language_code(language) if language else guide.language,
        needs=(*guide.needs, *more),
        steps=tuple(new.get(step, step) for step in guide.steps),
        warnings=(*guide.warnings, *notices),
    )
