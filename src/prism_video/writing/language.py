"""Put a whole guide into another language."""

from collections import defaultdict
from collections.abc import Mapping

from prism_video.evidence.markup import as_markup, from_markup
from prism_video.guide import Guide, Phrase, Sentence, Step
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.text.languages import language_code, language_name
from prism_video.writing.translate import translate


def in_language(guide: Guide, writer: Generator, prompts: Prompts, language: str) -> Guide:
    """A step is translated whole or not at all. If most are not, the guide stays as it is."""
    texts: dict[str, list[str]] = defaultdict(list)  # by the language that they are in
    texts[language_name(guide.language)] += [guide.title, guide.summary, *guide.needs]
    for step in guide.steps:
        texts[language_name(guide.language)] += [step.title, *map(as_markup, step.sentences)]
    texts[language_name(None)] += [*guide.warnings, *(phrase.value for phrase in Phrase)]
    found = {
        text: translation
        for source, group in texts.items()
        for text, translation in translate(group, writer, prompts, language, source).items()
    }
    steps = [_translated(step, found) for step in guide.steps]
    if 2 * (failed := steps.count(None)) > len(steps):
        note = (
            f"The guide is not in {language_name(language)}, as the writer's translation failed the checks."
        )
        return guide.changed(warnings=(*guide.warnings, note))
    note = f"{failed} of {len(steps)} steps keep the video's language, as no translation passed the checks."
    return guide.changed(
        language=language_code(language),
        title=found.get(guide.title, guide.title),
        summary=found.get(guide.summary, ""),
        summary_checksum="",
        needs=tuple(found.get(need, need) for need in guide.needs),
        steps=tuple(new or old for new, old in zip(steps, guide.steps, strict=True)),
        warnings=(*(found.get(warning, warning) for warning in guide.warnings), *[note] * bool(failed)),
        phrases={
            one.name.lower(): text for one in Phrase if (text := found.get(one.value, one.value)) != one.value
        },
    )


def _translated(step: Step, found: Mapping[str, str]) -> Step | None:
    """Each sentence keeps its kind and its evidence."""
    sentences: list[Sentence] = []
    for sentence in step.sentences:
        if (markup := found.get(as_markup(sentence))) is None:
            return None
        text, styles = from_markup(markup)
        sentences.append(sentence.changed(text=text, styles=styles))
    return step.changed(
        title=found.get(step.title, sentences[0].text).rstrip("."), sentences=tuple(sentences)
    )
