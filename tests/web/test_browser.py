"""The pages in a real browser. Skipped without Playwright and Chromium."""

import re
import shutil

import pytest

from prism_video.api import Summarizer
from prism_video.guide import Finding
from prism_video.search import Searcher
from prism_video.settings import Settings
from prism_video.store import load_guide
from prism_video.web.app import create_app
from tests.store.samples import HOSTILE, make_guide, make_step
from tests.web.fakes import FakeSearcher, eventually, store_guide

expect = pytest.importorskip("playwright.sync_api").expect
CURRENT = re.compile("current")


def player_time(page):
    return page.evaluate("document.getElementById('player').currentTime")


def wait_for_player(page):
    eventually(lambda: page.evaluate("document.getElementById('player').readyState"))


@pytest.fixture
def review(page, serve, library, summarizer, clip):
    """The app's page for the sample guide, whose last step is weak."""
    steps = (*make_guide().steps[:2], make_step(10, 14, "Pump the tube to 60 psi.", confidence=0.2))
    store_guide(library / "tyre", clip, steps=steps)
    page.goto(serve(create_app(library, summarizer, FakeSearcher())))
    page.locator(".card").click()
    page.wait_for_url("**/guides/*")
    wait_for_player(page)
    return page


@pytest.mark.parametrize("models", ["fake", pytest.param("real", marks=pytest.mark.models)])
def test_from_upload_to_an_edited_pdf(page, serve, library, summarizer, demo_video, models):
    pypdf = pytest.importorskip("pypdf")
    searcher = FakeSearcher()
    if models == "real":
        summarizer = Summarizer(Settings())
        searcher = Searcher(summarizer.models)
    page.goto(serve(create_app(library, summarizer, searcher)))
    page.set_input_files("#files", demo_video)
    expect(page.locator(".job:is([data-state=done], [data-state=failed])")).to_contain_text(
        "Ready", timeout=900_000
    )
    page.get_by_role("link", name="Open").click()
    page.wait_for_url("**/guides/*")
    wait_for_player(page)

    step = page.locator("#step-2")
    step.locator(".text").click()
    expect(step).to_have_class(CURRENT)
    assert player_time(page) >= load_guide(library / "demo").steps[1].start - 0.01
    step.get_by_role("button", name="Edit").click()
    page.get_by_label("Instruction").fill("Wait 17 minutes. Do not peek.")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.reload()
    expect(step).to_contain_text("Edited")
    expect(page.locator(".cautions")).to_contain_text("Do not peek.")

    page.get_by_role("button", name="Export").click()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="PDF").click()
    assert download.value.suggested_filename.endswith(".pdf")
    text = " ".join(sheet.extract_text() for sheet in pypdf.PdfReader(download.value.path()).pages)
    assert "Wait 17 minutes." in " ".join(text.split())

    page.get_by_role("searchbox").fill("Wait 17 minutes")
    page.keyboard.press("Enter")
    page.locator(".matches a").first.click(timeout=300_000)
    expect(step).to_have_class(CURRENT)


def test_editing_by_keyboard(review, library):
    def press(*keys, spans):
        for key in keys:
            review.keyboard.press(key)
        expect(review.locator(".marks .time")).to_have_text(spans)

    press("w", "c", spans=["0:00–0:04", "0:05–0:09", "0:10–0:14"])
    expect(review.locator(".step.weak")).to_have_count(0)
    press("k", "ArrowRight", "s", spans=["0:00–0:04", "0:05–0:07", "0:07–0:09", "0:10–0:14"])
    press("m", spans=["0:00–0:04", "0:05–0:07", "0:07–0:14"])
    press("ArrowRight", "p", "]", spans=["0:00–0:04", "0:05–0:07", "0:07–0:09"])
    press("Delete", spans=["0:00–0:04", "0:05–0:07"])
    press("Control+z", spans=["0:00–0:04", "0:05–0:07", "0:07–0:09"])
    press("ArrowRight", "a", spans=["0:00–0:04", "0:05–0:07", "0:07–0:09", "0:11–0:20"])
    expect(review.get_by_label("Title")).to_be_focused()
    review.keyboard.type("Ride away")
    review.get_by_label("End").fill("0:15,5")
    press("Enter", spans=["0:00–0:04", "0:05–0:07", "0:07–0:09", "0:11–0:15"])
    steps = load_guide(library / "tyre").steps
    assert (steps[2].keyframe.time, steps[3].title, steps[3].end) == (9, "Ride away", 15.5)


def test_a_second_tab_is_told_and_keeps_what_was_typed(review, library):
    other = review.context.new_page()
    other.goto(review.url)
    for tab in (review, other):
        tab.locator("#step-2").get_by_role("button", name="Edit").click()
    review.get_by_label("Instruction").fill("From the first tab.")
    expect(review.locator("#saved")).to_have_text("Saved")
    other.get_by_label("Instruction").fill("From the second tab.")
    expect(other.locator("#toast")).to_contain_text("Save mine")
    expect(other.locator("#step-2 .text")).to_have_text("From the first tab.")
    assert load_guide(library / "tyre").steps[1].text == "From the first tab."
    other.get_by_role("button", name="Save mine").click()
    expect(other.locator("#step-2 .text")).to_have_text("From the second tab.")


def test_a_title_stays_text_and_survives_a_reload(review):
    review.get_by_role("button", name="Edit title").click()
    review.get_by_label("Title").fill(HOSTILE)
    review.keyboard.press("Escape")
    expect(review).to_have_title(HOSTILE)
    review.reload()
    expect(review.locator("h1")).to_have_text(HOSTILE)


def test_a_long_status_stays_clear_of_its_checklist_item(page, clip, tmp_path):
    estimate = Finding(item="Patch the tube", status="cannot_tell", start=5, end=9)
    store_guide(tmp_path / "guide", clip, checklist=(estimate,))
    page.goto((tmp_path / "guide/index.html").as_uri())
    assert page.locator(".checklist .tag").evaluate("tag => tag.scrollWidth - tag.clientWidth") == 0


def test_the_page_on_disk_plays_follows_and_does_without_its_video(page, clip, tmp_path):
    video = shutil.copy(clip, tmp_path / "a #1 100%.mp4")
    store_guide(tmp_path / "guide", video)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "guide/index.html").as_uri())
    wait_for_player(page)
    page.evaluate("document.getElementById('player').playbackRate = 2")
    page.locator("#step-2 .text").click()
    assert player_time(page) >= 5
    page.wait_for_selector("#step-3.current")
    assert all(url.startswith(("file:", "data:")) for url in requests)

    video.unlink()
    page.set_viewport_size({"width": 360, "height": 700})
    page.reload()
    expect(page.locator("#no-player")).to_be_visible()
    expect(page.locator("video")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.set_input_files("#choose-video", clip)
    expect(page.locator("video")).to_be_visible()
