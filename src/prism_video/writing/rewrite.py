"""A capable writer's wording for a guide. Whatever cannot be checked against the evidence is not used."""

from collections.abc import Sequence

from prism_video.guide import Step
from prism_video.guide.sentences import reworded, with_evidence
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.text.english import DETERMINERS
from prism_video.text.facts import adds_no_facts, clauses, content, negations, terms
from prism_video.text.faithful import faithful, supported
from prism_video.text.languages import language_name
from prism_video.text.quantities import Term
from prism_video.text.sentences import as_sentence, capitalized, split_sentences
from prism_video.text.stems import content_stems, is_content, tokens
from prism_video.text.verbs import known_base
from prism_video.types import Request
from prism_video.writing.requests import (
    ask,
    clean_text,
    json_fields,
    object_schema,
    pack,
    spare_tokens,
    text_request,
)
from prism_video.writing.translate import differs, translate

TITLE_WORDS = 10
STEP_TOKENS = 320
LIST_TOKENS = 192
OVERVIEW_TOKENS = 192

_TITLED_TEXT = object_schema(title={"type": "string"}, text={"type": "string"})
_NEEDS = object_schema(needs={"type": "array", "items": {"type": "string"}})
# What an overview may say about a guide without the steps having said it.
_FRAMING = (
    "guide video show explain describe cover prepare finish end follow instruction process procedure after"
)


def rewrite_steps(
    steps: Sequence[Step],
    writer: Generator,
    prompts: Prompts,
    language: str | None = None,
    source_language: str | None = None,
) -> list[Step]:
    """Each step as a clean instruction in `language`. One whose new wording fails a check keeps the old."""
    open_steps = [step for step in steps if not step.edited]
    requests = [
        text_request(
            prompts, "rewrite", min(STEP_TOKENS, 48 + len(step.text) // 2), _TITLED_TEXT, step=step.text
        )
        for step in open_steps
    ]
    worded = [
        _reworded(step, clean_text(fields.get("title")), clean_text(fields.get("text")))
        for step, fields in zip(open_steps, map(json_fields, ask(writer, requests)), strict=True)
    ]
    if differs(language, source_language):
        texts = [text for step in worded for text in (step.title, *(one.text for one in step.sentences))]
        translations = translate(texts, writer, prompts, language, source_language)
        worded = [_translated(step, translations) for step in worded]
    results = iter(worded)
    return [step if step.edited else next(results) for step in steps]


def list_needs(steps: Sequence[Step], writer: Generator, prompts: Prompts) -> tuple[str, ...]:
    """The ingredients and tools that the steps name, and do not forbid, in order of use."""
    if not steps:
        return ()
    room = spare_tokens(writer, text_request(prompts, "needs", LIST_TOKENS, steps=""))
    groups = pack([step.text for step in steps], max(room, LIST_TOKENS), writer.count_tokens)
    requests = [
        text_request(prompts, "needs", LIST_TOKENS, _NEEDS, steps="\n".join(group)) for group in groups
    ]
    needs: dict[frozenset[str], str] = {}
    for group, reply in zip(groups, ask(writer, requests), strict=True):
        items = json_fields(reply).get("needs")
        for item in map(clean_text, items if isinstance(items, list) else ()):
            if any(_names(sentence, item) for text in group for sentence in split_sentences(text)):
                key = content(terms(item))
                # Amounts given for one thing in two places are not its total, so neither replaces the other.
                needs.setdefault(key | {str(term) for term in terms(item) if not isinstance(term, str)}, item)
    return tuple(item.rstrip(".") for item in needs.values())


def write_overview(
    title: str, steps: Sequence[Step], writer: Generator, prompts: Prompts, language: str | None = None
) -> tuple[str, str] | None:
    """A title and a narrative for steps already in `language`; None if the narrative fails a check."""
    if not steps:
        return None
    name = language_name(language) if language else "their language"

    def request(lines: Sequence[str]) -> Request:
        values = {"title": title, "steps": "\n".join(lines), "language": name}
        return text_request(prompts, "overview", OVERVIEW_TOKENS, _TITLED_TEXT, **values)

    whole = request([step.text for step in steps])
    chosen = whole if spare_tokens(writer, whole) >= 0 else request([step.title for step in steps])
    fields = json_fields(ask(writer, [chosen])[0])
    heading, text = clean_text(fields.get("title")).rstrip("."), clean_text(fields.get("text"))
    evidence = " . ".join([*(step.text for step in steps), title, prompts.about, _FRAMING])
    touched = sum(bool(content_stems(step.text) & content_stems(text)) for step in steps)
    if not supported(text, evidence) or touched < len(steps) / 2:
        return None
    return heading if _is_title(heading, evidence) else title, text


def _reworded(step: Step, title: str, text: str) -> Step:
    evidence = ". ".join(item.text for item in step.evidence)
    if not faithful(step.text, text, evidence):
        return step
    text = as_sentence(text) if text[-1].isalnum() else capitalized(text)
    title = title.rstrip(".") if _is_title(title, text) else step.title
    sentences = reworded(step.sentences, text)
    new = step.changed(title=capitalized(title), sentences=sentences)
    if step.cautions and not new.cautions:  # no sentence of the rewrite can be told for the warning
        return step
    return (
        new
        if new.evidence == step.evidence
        else new.changed(sentences=with_evidence(sentences, step.evidence))
    )


def _is_title(title: str, evidence: str) -> bool:
    words = [word for word in tokens(title) if is_content(word)]
    repeats = len(set(words)) < len(words)  # "Brush the brush" turns a thing into an action
    return len(title.split()) <= TITLE_WORDS and not repeats and supported(title, evidence)


def _translated(step: Step, translations: dict[str, str]) -> Step:
    """All of the step's sentences, or none. Each keeps its kind and its evidence."""
    if not step.sentences or not all(sentence.text in translations for sentence in step.sentences):
        return step
    sentences = tuple(sentence.changed(text=translations[sentence.text]) for sentence in step.sentences)
    return step.changed(
        title=translations.get(step.title, sentences[0].text).rstrip("."), sentences=sentences
    )


def _names(sentence: str, item: str) -> bool:
    """Whether one clause has all of the item's words, and its amount if it gives one."""
    wanted = terms(item)
    words = content(wanted)
    return (
        bool(words)
        and not _is_action(wanted, sentence)
        and len(item.split()) <= TITLE_WORDS
        and any(words <= content(clause) for clause in clauses(terms(sentence)))
        and not negations(item)
        and adds_no_facts(sentence, item)
        and _amount_belongs(sentence, item)
    )


def _is_action(item: Sequence[Term], sentence: str) -> bool:
    """Small models list the steps themselves. Many things are verbs too ("oil"), so its use decides."""
    first = item[0]
    if not isinstance(first, str) or not known_base(first):
        return False
    return terms(sentence)[0] == first or not DETERMINERS.isdisjoint(item[1:])


def _amount_belongs(sentence: str, item: str) -> bool:
    """An item's amount must stand right before its words in the sentence too."""
    said, wanted = terms(sentence), terms(item)
    return all(
        any(
            term == amount and content(said[at + 1 : at + 3]) & content(wanted)
            for at, term in enumerate(said)
        )
        for amount in wanted
        if not isinstance(amount, str)
    )
