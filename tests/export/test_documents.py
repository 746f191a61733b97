import functools
import re
import zipfile

import docx
import pypdf
import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st

from prism_video.errors import OutputError
from prism_video.export import export, word
from prism_video.export.instruction import compose
from prism_video.guide import Guide, Source, Step


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(pdf_pages(path))
    paragraphs = docx.Document(path).element.xpath("//w:p")
    return " ".join(" ".join(paragraph.text for paragraph in paragraphs).split())


def step(text, number=0, title="Do it"):
    return Step(start=number, end=number + 1, title=title, text=text, confidence=1)


@pytest.fixture(params=["pdf", "docx"])
def target(request, tmp_path):
    return tmp_path / "out" / f"guide.{request.param}"


def test_a_document_holds_every_part_in_order(stored, target):
    export(stored(), target)
    parts = [
        *("Change a tyre", "tyre.mp4", "4 steps", "Raise the car and swap the wheel."),
        *("Warnings", "Never lie under the car.", "Step 2", "The video is cut short."),
        *("What you need", "wheel brace", "Checklist", "Apply the handbrake", "Not seen"),
        *(
            "Wheel off",
            "Loosen the nuts",
            "0:00–0:15",
            "Lift the tyre 3 cm. Warning: Never lie under the car.",
        ),
        *("0:40–0:55", "Weak evidence", "Wheel on", "1:00–1:15", "Edited", "Torque to 110 Nm."),
    ]
    assert re.search(".*".join(map(re.escape, parts)), text_of(target))


def test_pictures_are_embedded(stored, tmp_path):
    directory = stored()
    export(directory, tmp_path / "a.pdf")
    export(directory, tmp_path / "a.docx")
    assert sum(len(page.images) for page in pypdf.PdfReader(tmp_path / "a.pdf").pages) == 3
    assert len(docx.Document(tmp_path / "a.docx").inline_shapes) == 3


def test_markup_stays_text(stored, target):
    words = '#panic("x") *bold* $a^2$ </w:t><b> &amp; @ref // -- \\u{41} [end]'
    export(stored(title=words, steps=(step(words),)), target)
    assert text_of(target).count(words) >= 2


def test_control_characters_are_dropped(stored, target):
    export(stored(title="A\x00B\x1b", steps=(step("Add \u202e15\x07 g\ufffe now\x0bthen stir"),)), target)
    assert "Add 15 g now then stir" in text_of(target)


def test_a_guide_without_steps_says_so(stored, target):
    export(stored(steps=(), summary=""), target)
    assert "No steps were found" in text_of(target)


def test_no_step_is_split_across_pages(stored, tmp_path):
    steps = tuple(step("word " * (17 * n % 90) + f"end{n}.", n, f"begin{n}.") for n in range(40))
    export(stored(steps=steps), tmp_path / "a.pdf")
    pages = pdf_pages(tmp_path / "a.pdf")
    assert len(pages) > 3
    for number, page in enumerate(pages, start=1):
        assert re.findall(r"begin(\d+)", page) == re.findall(r"end(\d+)", page)
        assert f"Page {number} / {len(pages)}" in page


def test_a_long_code_wraps_within_its_column(stored, tmp_path):
    export(stored(steps=(step("Z" * 160),)), tmp_path / "a.pdf")
    lines = pypdf.PdfReader(tmp_path / "a.pdf").pages[0].extract_text().splitlines()
    assert sum(line.count("Z") for line in lines) == 160
    assert max(line.count("Z") for line in lines) <= 80


def test_only_a_step_taller_than_a_page_may_break(stored, tmp_path):
    directory = stored(steps=(step("Short."), step("word " * 2000 + "finish", 1)), needs=(), checklist=())
    export(directory, tmp_path / "a.pdf")
    assert sum("word word" in page for page in pdf_pages(tmp_path / "a.pdf")) > 1
    assert text_of(tmp_path / "a.pdf").count("word") == 2000
    export(directory, tmp_path / "a.docx")
    rows = docx.Document(tmp_path / "a.docx").tables[0].rows
    assert ["cantSplit" in row._tr.xml for row in rows] == [True, False]


@pytest.mark.parametrize(
    ("font", "words"),
    [("Noto Sans CJK SC", "不要使用冰块"), ("Noto Sans Arabic", "ثلج"), ("Noto Sans Devanagari", "नमक")],
)
def test_other_scripts_reach_the_pdf(stored, tmp_path, font, words):
    if font not in typst.Fonts().families():
        pytest.skip(f"{font} is not installed")
    export(stored(steps=(step(words),)), tmp_path / "a.pdf")
    assert set(words) <= set(text_of(tmp_path / "a.pdf"))


def test_a_script_without_a_font_is_refused_by_name(stored, tmp_path, monkeypatch):
    monkeypatch.setattr(typst, "compile", functools.partial(typst.compile, ignore_system_fonts=True))
    target = tmp_path / "a.pdf"
    export(stored(), target)
    before = target.read_bytes()
    with pytest.raises(OutputError, match=r"No installed font has “ப” \(U\+0BAA TAMIL LETTER PA\)"):
        export(stored(title="பனி"), target)
    assert target.read_bytes() == before


def test_word_is_told_which_runs_read_right_to_left(stored, tmp_path):
    export(stored(steps=(step("استخدم المفتاح Torx T25 برفق"),)), tmp_path / "a.docx")
    paragraph = docx.Document(tmp_path / "a.docx").tables[-1].cell(0, 1).paragraphs[-1]
    assert "<w:bidi/>" in paragraph._p.xml
    assert [run.text for run in paragraph.runs if not run.font.rtl] == ["Torx T25"]
    assert b"NUMPAGES" in zipfile.ZipFile(tmp_path / "a.docx").read("word/footer1.xml")


@given(st.text(st.characters(), max_size=30))
def test_any_text_makes_a_word_document(text):
    guide = Guide.model_construct(
        source=Source(name="a", duration=1), title=text, summary=text, needs=(text,), language=text
    )
    assert word.render(compose(guide, {}), {}).startswith(b"PK")
