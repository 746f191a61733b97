"""A key that is typed and shown stays out of all that is stored or sent."""

import cv2
import pytest

from prism_video import Summarizer
from prism_video.export.skim import muted_spans, skim_spans
from prism_video.methods.grounded import commission_for, gathering
from prism_video.models.ocr import RapidReader
from prism_video.settings import Settings
from prism_video.text.secrets import hidden
from prism_video.types import no_progress
from tests.fakes.colours import toy_summarizer, write_subtitles
from tests.fakes.desktop import Program, Terminal
from tests.fakes.generator import FakeGenerator
from tests.fakes.tagger import remarks_of

KEY, PRINTED = "k7Qw2Zp9Xb4Tn6Rd3Hm8", "Zr5Nd8Kq2Wx7Bp4Ty9Ge"


@pytest.fixture(scope="module")
def reader():
    return RapidReader()


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    film = Terminal().run("keys show", [f"deploy {PRINTED}"]).run(f"login {KEY}").run("du -sh data")
    return film.save(tmp_path_factory.mktemp("lesson") / "keys.mp4")


def legible(pictures, reader):
    """All the words of these pictures, read a band at a time."""
    bands = [picture[top : top + 120] for picture in pictures for top in range(0, len(picture) - 40, 90)]
    return (
        "".join(box.text for boxes in reader.read(bands, closely=True) for box in boxes)
        .replace(" ", "")
        .lower()
    )


def stored(folder, reader):
    pictures = [cv2.imread(str(path)) for path in folder.glob("frames/*")]
    texts = (
        path.read_text().lower() for path in folder.rglob("*") if path.suffix in (".json", ".html", ".md")
    )
    return legible(pictures, reader), "".join(texts)


def test_keys_are_in_no_file_until_the_user_asks_for_them(lesson, reader, tmp_path):
    guide = toy_summarizer(models={"screen_reader": reader}).run(lesson, tmp_path)
    assert [step.text for step in guide.steps] == [
        "Run keys show.",
        "Run login [hidden].",
        "Run du -sh data.",
    ]
    pictures, words = stored(tmp_path, reader)
    assert "du-shdata" in pictures
    assert not any(key[:6].lower() in pictures + words for key in (KEY, PRINTED))
    assert "--keep-secrets" in guide.warnings[-1]
    assert all(end <= guide.steps[1].start for _, end in skim_spans(guide))

    guide = toy_summarizer(models={"screen_reader": reader}, keep_secrets=True).run(lesson, tmp_path)
    assert (guide.steps[1].text, guide.removed, guide.warnings) == (f"Run login {KEY}.", (), ())
    assert PRINTED[:6].lower() in stored(tmp_path, reader)[0]


def test_a_writer_is_sent_no_key(lesson, reader):
    run = toy_summarizer(models={"screen_reader": reader}).prepare(lesson, None, None, no_progress)
    with gathering(run, None) as gathered:
        commission = commission_for(run, gathered, FakeGenerator(str), sees=True)
        requests = list(map(commission.draft_request, range(len(commission.briefs))))
    sent = "".join(one.prompt.lower() + legible(one.frames, reader) for one in requests)
    assert "done on screen: run login [hidden]" in sent and "backupofvolume" in sent
    assert not any(key[:6].lower() in sent for key in (KEY, PRINTED))


@pytest.mark.models
def test_a_narrated_recording_gets_labels_and_pictures_and_loses_its_spoken_password(tmp_path):
    film = Program()
    lines = []
    for words, action in [
        ("First go up here and click this one.", lambda: film.choose("File", "Export")),
        ("The password is walnut ninety four.", lambda: film.type("Password", "walnut94").wait(1)),
        ("Then click here.", lambda: film.click("Apply").wait(1)),
    ]:
        start = len(film.pictures) / 10
        action()
        lines.append((start, len(film.pictures) / 10 - 0.5, words))
    video = film.save(tmp_path / "report.mp4")
    guide = Summarizer(Settings()).run(
        video, tmp_path / "guide", subtitles=write_subtitles(tmp_path / "a.srt", lines)
    )
    actions = [one.text for step in guide.steps for one in step.sentences if one.styles]
    assert actions == ["Choose File > Export.", "Type the password in Password.", "Click Apply."]
    assert "here" not in " ".join(step.text for step in guide.steps)
    assert "walnut" not in guide.model_dump_json().lower()
    ((start, end),) = muted_spans(guide)
    assert lines[1][0] < start < end <= lines[1][1] + 0.5
    box, crop = guide.pictures[0].marks
    assert box.x1 < 50 / 960 < box.x2 and box.y1 < 100 / 540 < box.y2 and crop.x2 < 0.6


def test_a_spoken_secret_is_hidden_where_it_is_said_again_too():
    remarks = remarks_of("T Mine is §plum §harbour.\nA *Type plum harbour again.\nA *Pick a plum.")
    assert [one.quote.text for one in remarks] == [
        "Mine is [hidden].",
        "Type [hidden] again.",
        "Pick a plum.",
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("export API_KEY=swordfish", "export API_KEY=[hidden]"),
        ("mysql --password lemon77 shop", "mysql --password [hidden] shop"),
        ("git clone https://ana:lemon77@rig/tools", "git clone https://ana:[hidden]@rig/tools"),
        ("use 9f8a7c21e0b34d5f6a9b8c7d1e2f3a4b now", "use [hidden] now"),
        ("export API_KEY=$STORED", None),
        ("Password: choose a long one", None),
        ("open QuarterlyReportFinal2027.xlsx", None),
        ("install python3-opencv-contrib-4", None),
        ("tar -xf backup-2027-01-04-full.tgz", None),
    ],
)
def test_keys_are_told_from_long_names(text, shown):
    assert hidden(text) == (shown or text)
