import base64
import re
import subprocess
import sys
from io import BytesIO
from urllib.parse import unquote

import pytest
from PIL import Image

from prism_video.errors import InputError, MissingExtraError, OutputError
from prism_video.export import export
from prism_video.export.pictures import read_pictures
from prism_video.guide import Picture


def test_html_needs_no_other_file(stored, tmp_path):
    export(stored(), tmp_path / "a.HTML")
    links = re.findall(r'\s(?:src|href)="([^"#][^"]*)"', (tmp_path / "a.HTML").read_text("utf-8"))
    assert all(link.startswith("data:") for link in links)
    pictures = {base64.b64decode(link.partition(",")[2]) for link in links if "image/jpeg" in link}
    assert [Image.open(BytesIO(picture)).size for picture in pictures] == [(160, 90)] * 3


def test_markdown_pictures_resolve_from_where_it_is_written(stored, tmp_path):
    target = tmp_path / "far" / "my (best) guide #1.md"
    export(stored(), target)
    links = re.findall(r"!\[.*\]\(([^ ()#]+)\)", target.read_text("utf-8"))
    reds = [Image.open(target.parent / unquote(link)).getpixel((0, 0))[0] for link in links]
    assert reds == pytest.approx([0, 80, 160], abs=4)


@pytest.mark.parametrize(
    "path", ["../private.jpg", "frames/../../private.jpg", "frames/link.jpg", "{absolute}"]
)
def test_a_keyframe_is_never_read_from_outside_the_folder(stored, guide, tmp_path, path):
    directory, private = stored(), tmp_path / "private.jpg"
    Image.new("RGB", (8, 8)).save(private)
    (directory / "frames" / "link.jpg").symlink_to(private)
    step = guide.steps[0].model_copy(update={"keyframe": Picture(time=1, path=path.format(absolute=private))})
    assert read_pictures(directory, guide.model_copy(update={"steps": (step,)})) == {}


def test_missing_and_broken_pictures_are_left_out(stored, guide):
    directory = stored()
    (directory / "frames/0.jpg").unlink()
    (directory / "frames/1.jpg").write_text("not a picture")
    assert list(read_pictures(directory, guide)) == ["frames/2.jpg"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("tyre.mp4", "what the guide was made from"),
        ("tyre/../tyre.mp4", "what the guide was made from"),
        ("tyre/index.html", "own files"),
        ("tyre/summary.md", "own files"),
        ("tyre/summary.json", "pdf, docx, html, md, vtt, txt, mp4"),
        ("tyre.en.vtt", "taken for the subtitles"),
    ],
)
def test_the_source_and_the_guide_are_never_replaced(stored, tmp_path, name, cause):
    directory = stored()
    for made in ("tyre.mp4", "tyre.en.vtt"):
        (tmp_path / made).write_text("the user's")
    before = (tmp_path / name).read_bytes()
    with pytest.raises(OutputError, match=cause):
        export(directory, tmp_path / name)
    assert (tmp_path / name).read_bytes() == before


def test_paths_may_be_strings(stored, tmp_path):
    export(str(stored()), str(tmp_path / "a.vtt"))
    assert "00:00:20.000 --> 00:00:35.000\nJack it up" in (tmp_path / "a.vtt").read_text()


def test_a_folder_that_is_no_guide_is_named(tmp_path):
    with pytest.raises(InputError, match="not a guide"):
        export(tmp_path, tmp_path / "a.md")


def test_a_missing_extra_is_named(stored, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "prism_video.export.pdf", raising=False)
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(MissingExtraError, match='"export" extra'):
        export(stored(), tmp_path / "a.pdf")


def test_the_command_writes_text_without_a_model_library(stored, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "prism_video", "export", stored(), "-o", "a.txt"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (tmp_path / "a.txt").read_text().startswith("0:00 Loosen the nuts\n0:20 Jack it up\n")
    assert not re.search(r"\| +(torch|transformers|typst|docx)\b", run.stderr)
