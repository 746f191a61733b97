"""One step: its sentences and pictures, and the plainer fields that are worked out from them."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import computed_field, model_validator

from prism_video.files import checksum
from prism_video.guide.base import Quote, Record, Span
from prism_video.guide.pictures import Picture
from prism_video.guide.sentences import Kind, Sentence, cut, reworded, text_of, with_evidence

WEAK_CONFIDENCE = 0.5  # a step below this is shown as needing review


class _Plain(Record):
    """A step's plain fields, as a file or a caller gives them."""

    text: str = ""
    cautions: tuple[str, ...] = ()
    evidence: tuple[Quote, ...] = ()
    keyframe: Picture | None = None

    @property
    def checksum(self) -> str:
        return checksum(self.model_dump_json().encode())[:8]


class _Parts(Record):
    sentences: tuple[Sentence, ...] = ()
    pictures: tuple[Picture, ...] = ()


class Step(Span):
    title: str
    confidence: float
    sentences: tuple[Sentence, ...] = ()
    pictures: tuple[Picture, ...] = ()  # the main one first
    edited: bool = False  # a user wrote or changed this step

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return text_of(self.sentences)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def cautions(self) -> tuple[str, ...]:
        return _cautions(self.sentences)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def evidence(self) -> tuple[Quote, ...]:
        return _evidence(self.sentences)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def keyframe(self) -> Picture | None:
        return next(iter(self.pictures), None)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def checksum(self) -> str:
        """Of the four fields above. In a stored step it tells whether someone has changed them since."""
        return _Plain(**{name: getattr(self, name) for name in _Plain.model_fields}).checksum

    @property
    def weak(self) -> bool:
        return self.confidence < WEAK_CONFIDENCE and not self.edited

    @property
    def seen_only(self) -> bool:
        """Whether it tells an action that no word of the video does."""
        return any(
            one.kind is Kind.ACTION
            and one.evidence
            and all(quote.source == "vision" for quote in one.evidence)
            for one in self.sentences
        )

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A change to a plain field is carried into the sentences or the pictures."""
        if update and not _Plain.model_fields.keys().isdisjoint(update):
            return self.model_validate({**dict(self), **update})
        return super().model_copy(update=update, deep=deep)

    @model_validator(mode="before")
    @classmethod
    def _follow_plain_fields(cls, fields: Any) -> Any:
        """They count where they were changed by hand, and where they are all there is, as in format 1."""
        if not isinstance(fields, dict):
            return fields
        given = {name: fields[name] for name in _Plain.model_fields if name in fields}
        rest = {name: value for name, value in fields.items() if name not in (*given, "checksum")}
        if not given or (plain := _Plain(**given)).checksum == fields.get("checksum"):
            return rest
        parts = _Parts(**{name: rest[name] for name in _Parts.model_fields if name in rest})
        return rest | {
            "sentences": _sentences(plain, parts.sentences),
            "pictures": _pictures(plain, parts.pictures),
        }


def _cautions(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    return tuple(sentence.text for sentence in sentences if sentence.kind is Kind.WARNING)


def _evidence(sentences: Sequence[Sentence]) -> tuple[Quote, ...]:
    return tuple(dict.fromkeys(quote for sentence in sentences for quote in sentence.evidence))


def _sentences(plain: _Plain, old: Sequence[Sentence]) -> tuple[Sentence, ...]:
    given = plain.model_fields_set
    text = plain.text if "text" in given else text_of(old)
    sentences = reworded(old, text) if old else tuple(cut(text, warnings=plain.cautions))
    if old and "cautions" in given and plain.cautions != _cautions(old):
        sentences = tuple(_marked(sentence, plain.cautions, _cautions(old)) for sentence in sentences)
    if "evidence" in given and plain.evidence != _evidence(old):
        sentences = with_evidence(sentences, plain.evidence)
    return sentences


def _marked(sentence: Sentence, cautions: Sequence[str], earlier: Sequence[str]) -> Sentence:
    if any(caution and caution in sentence.text for caution in cautions):
        return sentence.changed(kind=Kind.WARNING)
    return sentence.changed(kind=Kind.ACTION) if sentence.text in earlier else sentence


def _pictures(plain: _Plain, old: Sequence[Picture]) -> tuple[Picture, ...]:
    if "keyframe" not in plain.model_fields_set:
        return tuple(old)
    if not plain.keyframe or (old and not plain.keyframe.marks and plain.keyframe.path == old[0].path):
        main = [old[0].changed(time=plain.keyframe.time)] if plain.keyframe else []  # a blur is never lost
        return (*main, *old[1:])
    return (plain.keyframe, *old[1:])
