"""A work instruction as a PDF, typeset by Typst."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from prism_video.errors import OutputError
from prism_video.export.instruction import COLOURS, Instruction
from prism_video.export.pictures import printed_width


def render(instruction: Instruction, pictures: Mapping[str, bytes]) -> bytes:
    with TemporaryDirectory() as name:
        folder = Path(name)
        layout = folder / "instruction.typ"
        layout.write_bytes(files(__package__).joinpath(layout.name).read_bytes())
        index = {}
        for number, (key, picture) in enumerate(pictures.items()):
            (folder / f"{number}.jpg").write_bytes(picture)
            index[key] = {"file": f"{number}.jpg", "width": printed_width(picture)}
        for stem, data in {"instruction": asdict(instruction), "colours": COLOURS, "pictures": index}.items():
            (folder / f"{stem}.json").write_text(json.dumps(data), encoding="ascii")
        try:
            # PDF/A embeds every font, and refuses a character that none has instead of printing a box.
            return typst.compile(layout, root=folder, pdf_standards="a-2b")
        except typst.TypstError as error:
            raise OutputError(_explain(error.message)) from None


def _explain(message: str) -> str:
    missing = re.search(r'the text `"(?:\\u\{(\w+)\}|(.)).*could not be displayed', message)
    if missing is None:
        return f"Cannot make the PDF: {' '.join(message.split())}."
    character = missing[2] or chr(int(missing[1], 16))
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return (
        f"No installed font has “{character}” ({name}); install one that does, such as Noto, "
        "or export to DOCX or HTML."
    )
