"""Read a table of annotations, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from prism_video.errors import InputError
from prism_video.textfile import read_text


class Row(BaseModel):
    """Each field is named after its column, whatever its case, spaces and underscores."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, str_strip_whitespace=True, str_min_length=1)


def _whole(cell: str) -> int:
    # "1.000" may be one or a thousand.
    if not re.fullmatch(r"[-+]?[0-9]+([.,]00?)?", cell.strip()):
        raise ValueError("write a whole number in plain digits")
    return int(re.split("[.,]", cell)[0])


Whole = Annotated[int, BeforeValidator(_whole)]
R = TypeVar("R", bound=Row)


def read_table(path: Path, shape: type[R], quoted: bool = True) -> list[R]:
    """The rows below the first line that names all of the shape's columns."""
    text = read_text(path)
    fields = dict(zip(_names(shape.model_fields), shape.model_fields, strict=True))
    for delimiter in "\t,;| ":
        reader = csv.reader(
            io.StringIO(text),
            delimiter=delimiter,
            skipinitialspace=delimiter != "\t",
            quoting=csv.QUOTE_MINIMAL if quoted or delimiter != "\t" else csv.QUOTE_NONE,
        )
        try:
            header = next((names for names in map(_names, reader) if fields.keys() <= set(names)), None)
            if header is None:
                continue
            lines = [
                (reader.line_num, row) for row in reader if any(map(str.strip, row)) and _names(row) != header
            ]
        except csv.Error:
            continue
        if not lines:
            raise InputError(f"{path} has no rows below its header.")
        columns = [fields.get(name, "") for name in header]
        return [
            parse_row(path, number, shape, dict(zip(columns, row, strict=False))) for number, row in lines
        ]
    raise InputError(f"{path} is not a table with the columns {', '.join(shape.model_fields)}.")


def parse_row(path: Path, line: int, shape: type[R], cells: dict[str, str]) -> R:
    try:
        return shape.model_validate(cells)
    except ValidationError as error:
        first = error.errors()[0]
        column = str(first["loc"][0])
        reason = first["msg"].removeprefix("Value error, ")
        raise InputError(
            f"{path}, line {line}: {column} cannot be {cells.get(column, '')[:40]!r} ({reason})."
        ) from None


def _names(row: Iterable[str]) -> list[str]:
    return ["".join(filter(str.isalnum, cell)).lower() for cell in row]
