"""What a user takes out of a guide stays out."""

import io
import json
import zipfile

import av
import numpy as np
import pypdf
import pytest

from prism_video.export import FORMATS, export
from prism_video.guide import Chapter, Finding, Label
from prism_video.store import load_guide
from tests.store.samples import make_guide, make_step
from tests.web.fakes import eventually, store_guide

TEXTS = (
    "Open the router page.",
    "Log in as admin with Zebra4471.",
    "Feed the okapi its lunch.",
    "Save it. Do not unplug.",
)
GONE = ("zebra4471", "okapi", "lunch")


def leaky(texts=TEXTS):
    """The fields of a guide that has its words in every place that can hold them."""
    steps = make_guide(texts).steps
    again = Label(source="speech", start=19.2, end=19.9, text="That was zebra4471, by the way.", kept=False)
    return {
        "texts": texts,
        "title": "How to log in with Zebra4471",
        "summary": " ".join(texts),
        "needs": ("a laptop", "the password Zebra4471", "its lunch"),
        "chapters": tuple(Chapter(start=step.start, end=step.end, title=step.title) for step in steps),
        "checklist": tuple(
            Finding(item="An item", status="missing", evidence=step.evidence) for step in steps
        ),
        "labels": (*(Label(**step.evidence[0].model_dump()) for step in steps), again),
    }


@pytest.fixture
def sounding(tmp_path):
    """Twenty seconds with a steady tone."""
    with av.open(path := tmp_path / "router.mp4", "w") as file:
        video, audio = (
            file.add_stream("libx264", 5, width=96, height=54),
            file.add_stream("aac", 16_000, layout="mono"),
        )
        for _ in range(100):
            file.mux(video.encode(av.VideoFrame.from_ndarray(np.zeros((54, 96, 3), np.uint8))))
        tone = av.AudioFrame.from_ndarray(
            np.sin(np.arange(320_000, dtype=np.float32) / 5)[None] / 2, "fltp", "mono"
        )
        tone.sample_rate = 16_000
        file.mux([*video.encode(), *audio.encode(tone), *audio.encode()])
    return path


@pytest.fixture
def address(client, library, sounding):
    store_guide(library / "router", sounding, **leaky())
    return "/api/guides/" + eventually(lambda: client.get("/api/guides").json())[0]["id"]


def edit(client, address, **operation):
    body = {"revision": client.get(address).json()["revision"], "operation": operation}
    client.post(f"{address}/edits", json=body).raise_for_status()


def take_out(client, address):
    edit(client, address, op="change", step=1, text="Log in as admin with your password.")
    edit(client, address, op="delete", step=2)


def readable(data):
    """All the text in a file, packed or not."""
    if data.startswith(b"%PDF"):
        document = pypdf.PdfReader(io.BytesIO(data))
        data += f"{document.metadata} {document.outline}".encode()
        data += "".join(page.extract_text() for page in document.pages).encode()
    elif data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        data += b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return data.decode(errors="replace").lower()


def everything(client, address, folder):
    places = [f"{address}/export.{suffix}" for suffix in FORMATS]
    places += [
        address,
        address.removeprefix("/api"),
        "/",
        "/api/guides",
        "/api/search?q=Log",
        "/search?q=Log",
    ]
    replies = {place: client.get(place).raise_for_status() for place in places}
    found = {place: readable(reply.content) + str(reply.headers).lower() for place, reply in replies.items()}
    return found | {path.name: readable(path.read_bytes()) for path in folder.glob("[!.]*") if path.is_file()}


def leaks(texts):
    return {(place, word) for place, text in texts.items() for word in GONE if word in text}


def test_no_page_or_export_holds_what_was_taken_out_even_after_a_rerun(client, address, library, sounding):
    before = everything(client, address, library / "router")
    assert {place for place, _ in leaks(before)} >= {f"{address}/export.{suffix}" for suffix in FORMATS[:-1]}
    take_out(client, address)
    assert leaks(everything(client, address, library / "router")) == set()

    guide = store_guide(library / "router", sounding, **leaky())
    assert leaks(everything(client, address, library / "router")) == set()
    assert [step.text for step in guide.steps] == [TEXTS[0], "Log in as admin with your password.", TEXTS[3]]
    assert (guide.needs, guide.steps[0].evidence[0].text) == (("a laptop",), TEXTS[0])


def test_a_rerun_that_draws_its_steps_otherwise_brings_nothing_back(client, address, library, sounding):
    take_out(client, address)
    parts = make_guide(TEXTS).steps
    joined = parts[0].changed(
        start=0, end=19, sentences=tuple(one for part in parts for one in part.sentences)
    )
    guide = store_guide(library / "router", sounding, **leaky() | {"steps": (joined,)})
    assert leaks(everything(client, address, library / "router")) == set()
    assert guide.cautions == ("Do not unplug.",)
    assert [step.text for step in guide.steps] == [TEXTS[0], "Log in as admin with your password.", TEXTS[3]]


def test_a_secret_that_a_rerun_hears_again_elsewhere_is_masked(client, address, library, sounding):
    take_out(client, address)
    guide = store_guide(library / "router", sounding, **leaky((*TEXTS[:3], "Note Zebra4471 down.")))
    assert guide.steps[-1].text == "Note … down."
    assert leaks(everything(client, address, library / "router")) == set()


def test_the_skim_is_silent_where_the_words_were(client, address):
    def loudness():
        with av.open(io.BytesIO(client.get(f"{address}/export.mp4").content)) as file:
            sound = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
        return [round(float(np.abs(sound[48_000 * second :][:4800]).max()), 1) > 0 for second in (2, 6)]

    assert loudness() == [True, True]
    take_out(client, address)
    assert loudness() == [True, False]


def test_undo_brings_it_all_back(client, address, library):
    before = load_guide(library / "router")
    take_out(client, address)
    for _ in range(2):
        edit(client, address, op="undo")
    assert load_guide(library / "router") == before


def test_words_taken_out_of_the_file_by_hand_stay_out_too(address, library, tmp_path):
    file = library / "router/summary.json"
    fields = json.loads(file.read_text())
    fields["steps"][1]["text"] = "Log in as admin with your password."
    del fields["steps"][2]
    file.write_text(json.dumps(fields))
    for suffix in FORMATS[:-1]:
        export(file.parent, target := tmp_path / f"out.{suffix}")
        assert leaks({suffix: readable(target.read_bytes())}) == set()


def test_an_ordinary_word_of_a_deleted_step_costs_the_guide_nothing(client, library, clip):
    steps = (make_step(0, 4, "Whisk 2 eggs."), make_step(5, 9, "Serve the pancakes at 200 degrees."))
    store_guide(library / "food", clip, steps=steps, title="How to make pancakes", needs=("200 g flour",))
    address = "/api/guides/" + eventually(lambda: client.get("/api/guides").json())[0]["id"]
    edit(client, address, op="delete", step=1)
    guide = load_guide(library / "food")
    assert (guide.title, guide.needs) == ("How to make pancakes", ("200 g flour",))


def test_a_secret_that_the_user_typed_and_then_took_out_leaves_the_summary(client, address, library):
    edit(client, address, op="change", step=0, title="Enter tiger9000", text="Enter tiger9000 there.")
    assert "tiger9000" in load_guide(library / "router").summary
    edit(client, address, op="change", step=0, text="Enter the code there.")
    assert not [
        place for place, text in everything(client, address, library / "router").items() if "tiger" in text
    ]
