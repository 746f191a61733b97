"""The look of the Word document, and the few things that python-docx has no call for."""

import itertools
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from prism_video.export.instruction import COLOURS, Passage

PAGE_MM, MARGIN_MM = (210, 297), 19
TEXT_MM = PAGE_MM[0] - 2 * MARGIN_MM
FONT, CODE_FONT = "Arial", "Courier New"


class Look(NamedTuple):
    size: float
    colour: str = "ink"
    bold: bool = False
    before: float = 0
    after: float = 5
    keep_with_next: bool = False
    panel: tuple[str, str] | None = None  # fill and border


WARNING, NOTE = ("danger_panel", "danger"), ("panel", "rule")
PARAGRAPH_STYLES = {
    "Normal": Look(10.5),
    "Kicker": Look(8.5, "accent", bold=True, after=3),
    "Title": Look(22, bold=True, after=4),
    "Subtitle": Look(9.5, "muted", after=12),
    "Heading 1": Look(13, bold=True, before=16, after=6, keep_with_next=True),
    "Heading 2": Look(12, "accent", bold=True, before=14, keep_with_next=True),
    "Warning Heading": Look(11.5, "danger", bold=True, before=12, keep_with_next=True, panel=WARNING),
    "Warning": Look(10.5, panel=WARNING),
    "Note Heading": Look(10.5, bold=True, before=12, keep_with_next=True, panel=NOTE),
    "Note": Look(9.5, panel=NOTE),
    "Step Number": Look(14, "accent", bold=True),
    "Step Title": Look(12, bold=True, before=1.5, after=2),
    "Step Time": Look(9, "muted"),
    "Notice": Look(7.5, "muted", after=0),
    "Footer": Look(8.5, "muted", after=0),
}
# These hold our own words, which line up with a guide that reads right to left.
ENGLISH_STYLES = (
    "Kicker",
    "Subtitle",
    "Heading 1",
    "Warning Heading",
    "Note Heading",
    "Step Number",
    "Step Time",
)


def element(name: str, *children: Any, **attributes: object) -> Any:
    node = OxmlElement(f"w:{name}", {qn(f"w:{key}"): str(value) for key, value in attributes.items()})
    node.extend(children)
    return node


def new_document(language: str | None, rtl: bool) -> Any:
    document = docx.Document()
    about = document.core_properties
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    # The template is marked as Word 2010's, which opens in compatibility mode.
    for mode in document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    section = document.sections[0]
    section.page_width, section.page_height = map(Mm, PAGE_MM)
    section.left_margin = section.right_margin = Mm(MARGIN_MM)
    section.top_margin = section.bottom_margin = Mm(MARGIN_MM + 2)

    styles: Any = document.styles
    for name, look in PARAGRAPH_STYLES.items():
        _define(styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH), look)
    for name in ENGLISH_STYLES if rtl else ():
        styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    styles["Footer"].paragraph_format.tab_stops.add_tab_stop(Mm(TEXT_MM), WD_TAB_ALIGNMENT.RIGHT)
    label = styles.add_style("Label", WD_STYLE_TYPE.CHARACTER).font
    label.size, label.bold = Pt(9), True
    caution = styles.add_style("Caution", WD_STYLE_TYPE.CHARACTER).font
    caution.bold = caution.cs_bold = True
    caution.color.rgb = RGBColor.from_string(COLOURS["danger"])
    if language:
        kind = {"zh": "eastAsia", "ja": "eastAsia", "ko": "eastAsia"}.get(language, "val")
        for default in styles.element.xpath("w:docDefaults//w:lang"):
            default.set(qn(f"w:{kind}"), language)
    return document


def _define(style: Any, look: Look) -> None:
    style.element._remove_pPr()
    style.element._remove_rPr()
    font = style.font
    font.name, font.size, font.color.rgb = FONT, Pt(look.size), RGBColor.from_string(COLOURS[look.colour])
    font.bold = font.cs_bold = look.bold
    style.element.rPr.append(element("szCs", val=round(look.size * 2)))

    # Word wants a paragraph's properties in the schema's order, which is the order they are added in here.
    layout = style.paragraph_format
    layout.keep_with_next = look.keep_with_next
    if look.panel:
        fill, border = (COLOURS[name] for name in look.panel)
        sides = [
            element(side, val="single", sz=6, space=7, color=border)
            for side in ("top", "left", "bottom", "right")
        ]
        style.element.pPr.extend([element("pBdr", *sides), element("shd", val="clear", fill=fill)])
        layout.left_indent = layout.right_indent = Pt(8)
    layout.space_before, layout.space_after, layout.line_spacing = Pt(look.before), Pt(look.after), 1.1
    if style.name.startswith("Heading"):
        style.element.pPr.append(element("outlineLvl", val=int(style.name[-1]) - 1))


def write(paragraph: Any, passage: Passage) -> None:
    if passage.rtl:
        paragraph._p.get_or_add_pPr().append(element("bidi"))
    for run in passage.runs:
        # Word takes direction from each run's flag, not from its letters.
        for rtl, letters in itertools.groupby(_directions(run.text, passage.rtl), key=lambda pair: pair[0]):
            added = paragraph.add_run(
                "".join(letter for _, letter in letters), "Caution" if run.caution else None
            )
            added.font.rtl, added.font.bold = rtl or None, run.bold or None
            added.font.name = CODE_FONT if run.code else None


def _directions(text: str, base: bool) -> list[tuple[bool, str]]:
    """Each character, and whether it reads right to left. Neutrals follow neighbours that agree."""
    strong = [{"L": False, "R": True, "AL": True}.get(unicodedata.bidirectional(letter)) for letter in text]

    def carried(kinds: Sequence[bool | None]) -> list[bool | None]:
        last = None
        return [last := last if kind is None else kind for kind in kinds]

    # Digits go with the word before them, or "T25" would fall apart.
    strong = [
        last if letter.isdigit() else kind
        for letter, kind, last in zip(text, strong, carried(strong), strict=True)
    ]
    around = zip(carried(strong), reversed(carried(strong[::-1])), text, strict=True)
    return [(not base if before == after == (not base) else base, letter) for before, after, letter in around]


def add_table(document: Any, widths_mm: Sequence[float], rtl: bool, *, ruled: bool = True) -> Any:
    table = document.add_table(0, len(widths_mm))
    table.autofit = False
    for column, width in zip(table.columns, widths_mm, strict=True):
        column.width = Mm(width)
    properties = table._tbl.tblPr
    if rtl:
        table.table_direction = True
    margins = {"top": 120 if ruled else 0, "left": 0, "bottom": 40 if ruled else 0, "right": 60}
    layout = properties.find(qn("w:tblLayout"))
    layout.addnext(element("tblCellMar", *(element(side, w=w, type="dxa") for side, w in margins.items())))
    if ruled:
        rules = (element(side, val="single", sz=4, color=COLOURS["rule"]) for side in ("top", "insideH"))
        layout.addprevious(element("tblBorders", *rules))
    return table
