"""The replies that a writer is asked for. Lines and claims go by the numbers that its request gave them."""

from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError

from prism_video.guide import Kind
from prism_video.types import Reply
from prism_video.writing.requests import json_fields, object_schema

Words = Annotated[str, AfterValidator(lambda text: " ".join(text.encode(errors="ignore").decode().split()))]


class Cited(BaseModel):
    text: Words
    lines: list[int] = []


class DraftSentence(Cited):
    kind: Annotated[Kind, BeforeValidator(lambda kind: str(kind).lower())] = Kind.ACTION


class DraftStep(BaseModel):
    title: Words = ""
    picture: Annotated[int, BeforeValidator(lambda line: line or 0)] = 0
    sentences: list[DraftSentence]


class Correction(BaseModel):
    line: int
    heard: Words
    meant: Words


class Draft(BaseModel):
    title: Words = ""
    summary: Words = ""
    needs: list[Cited] = []
    steps: list[DraftStep]
    corrections: list[Correction] = []
    unclear: list[Cited] = []


class Amendment(BaseModel):
    claim: int
    text: Words = ""
    lines: list[int] = []


class Review(BaseModel):
    wrong: list[Amendment]
    missing: list[DraftSentence] = []


class Overview(BaseModel):
    title: Words
    text: Words


class Translation(BaseModel):
    number: int
    text: Words


class Translations(BaseModel):
    texts: list[Translation]


Shape = TypeVar("Shape", bound=BaseModel)


def read_reply(reply: Reply, shape: type[Shape]) -> Shape | None:
    try:
        return shape.model_validate(json_fields(reply))
    except ValidationError:
        return None


def schema_of(kind: Any) -> dict[str, Any]:
    """Pydantic's own has references and defaults, which not every server takes."""
    if get_origin(kind) is list:
        return {"type": "array", "items": schema_of(get_args(kind)[0])}
    if issubclass(kind, BaseModel):
        return object_schema(
            **{name: schema_of(field.annotation) for name, field in kind.model_fields.items()}
        )
    if kind is Kind:
        return {"type": "string", "enum": [one.value for one in Kind]}
    return {"type": "integer" if kind is int else "string"}
