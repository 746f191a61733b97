"""A work instruction as a Word document, with named styles so that it can be restyled there."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm, RGBColor

from prism_video.export.instruction import COLOURS, Instruction, Passage, PrintedStep
from prism_video.export.pictures import printed_width
from prism_video.export.word_styles import TEXT_MM, add_table, element, new_document, write

NUMBER_MM = 12
NEEDS_COLUMNS = 3


def render(instruction: Instruction, pictures: Mapping[str, bytes]) -> bytes:
    document = new_document(instruction.language, instruction.rtl)
    document.core_properties.title = instruction.short_title.text
    say = instruction.phrases
    _footer(document.sections[0].footer, instruction)

    document.add_paragraph(say["INSTRUCTION"].upper(), "Kicker")
    write(document.add_paragraph(style="Title"), instruction.title)
    document.add_paragraph(f"{instruction.source}\u200e  ·  {instruction.facts}", "Subtitle")
    for passage in instruction.summary:
        write(document.add_paragraph(), passage)

    if instruction.warnings:
        document.add_paragraph(say["WARNINGS"], "Warning Heading")
        for row in instruction.warnings:
            paragraph = document.add_paragraph(style="Warning")
            write(paragraph, row.passage)
            paragraph.add_run("  ")
            _label(paragraph, row.label.replace(" ", "\xa0", 1), row.colour)
    if instruction.notes:
        document.add_paragraph(say["ABOUT"], "Note Heading")
        for note in instruction.notes:
            write(document.add_paragraph(style="Note"), note)
    if instruction.needs:
        document.add_heading(say["NEEDS"], 1)
        _needs(document, instruction.needs, instruction.rtl)
    if instruction.checklist:
        _checklist(document, instruction)
    if instruction.steps:
        _steps(document, instruction, pictures)

    target = BytesIO()
    document.save(target)
    return target.getvalue()


def _label(paragraph: Any, text: str, colour: str) -> None:
    run = paragraph.add_run(text, "Label")
    run.font.color.rgb = RGBColor.from_string(COLOURS[colour])


def _footer(footer: Any, instruction: Instruction) -> None:
    paragraph = footer.paragraphs[0]
    paragraph.add_run(instruction.short_title.text)
    for words, field in (("\t\u200e" + instruction.phrases["PAGE"] + " ", "PAGE"), (" / ", "NUMPAGES")):
        paragraph.add_run(words)
        number = element("fldSimple", instr=field)
        number.append(paragraph.add_run("1").element)
        paragraph._p.append(number)
    footer.add_paragraph(instruction.phrases["NOTICE"], "Notice")


def _needs(document: Any, needs: Sequence[Passage], rtl: bool) -> None:
    table = add_table(document, [TEXT_MM / NEEDS_COLUMNS] * NEEDS_COLUMNS, rtl, ruled=False)
    for first in range(0, len(needs), NEEDS_COLUMNS):
        for cell, need in zip(_add_row(table), needs[first : first + NEEDS_COLUMNS], strict=False):
            cell.paragraphs[0].add_run("☐  ")
            write(cell.paragraphs[0], need)


def _checklist(document: Any, instruction: Instruction) -> None:
    document.add_heading(instruction.phrases["CHECKLIST"], 1)
    table = add_table(document, [TEXT_MM - 66, 48, 18], instruction.rtl)
    for cell, name in zip(_add_row(table, header=True), ("ITEM", "IN_THE_VIDEO", "TIME"), strict=True):
        cell.paragraphs[0].style = "Step Time"
        cell.paragraphs[0].add_run(instruction.phrases[name])
    for row in instruction.checklist:
        item, status, time = (cell.paragraphs[0] for cell in _add_row(table))
        write(item, row.passage)
        _label(status, row.label, row.colour)
        time.add_run(row.time)


def _steps(document: Any, instruction: Instruction, pictures: Mapping[str, bytes]) -> None:
    document.add_heading(instruction.phrases["STEPS"], 1)
    picture_mm = [max(map(printed_width, pictures.values())) + 3] if pictures else []
    widths = [NUMBER_MM, TEXT_MM - NUMBER_MM - sum(picture_mm), *picture_mm]
    table = None
    for step in instruction.steps:
        if step.chapter is not None:
            write(document.add_paragraph(style="Heading 2"), step.chapter)
        if table is None or step.chapter is not None:
            table = add_table(document, widths, instruction.rtl)
        _step(_add_row(table, whole=_fits_a_page(step)), step, pictures)


def _fits_a_page(step: PrintedStep) -> bool:
    """By a cautious count of lines, since only Word lays the text out."""
    lines = sum(len(passage.text) // 25 + 2 for passage in (step.title, *step.body))
    return lines < 45 and len(step.pictures) <= 4


def _step(cells: Sequence[Any], step: PrintedStep, pictures: Mapping[str, bytes]) -> None:
    number, title = cells[0].paragraphs[0], cells[1].paragraphs[0]
    number.style, title.style = "Step Number", "Step Title"
    number.add_run(str(step.number))
    write(title, step.title)
    time = cells[1].add_paragraph(f"{step.time}   ", "Step Time")
    _label(time, step.mark, step.mark_colour)
    for passage in step.body:
        write(cells[1].add_paragraph(), passage)
    for place, key in enumerate(step.pictures):
        data, paragraph = pictures[key], cells[2].add_paragraph() if place else cells[2].paragraphs[0]
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        shape = paragraph.add_run().add_picture(BytesIO(data), width=Mm(printed_width(data)))
        shape._inline.docPr.set("descr", step.title.text)


def _add_row(table: Any, *, whole: bool = True, header: bool = False) -> Sequence[Any]:
    """A whole row stays on one page. Word cuts off one that is taller than a page, so those may break."""
    row = table.add_row()
    for name, wanted in (("cantSplit", whole), ("tblHeader", header)):
        if wanted:
            row._tr.get_or_add_trPr().append(element(name))
    return list(row.cells)
