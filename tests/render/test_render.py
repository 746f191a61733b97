import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from prism_video.guide import Chapter, Finding, Phrase, Picture, Source
from prism_video.render.html import render_html
from prism_video.render.markdown import render_markdown
from prism_video.render.outline import sections, status_name
from prism_video.render.timeline import importance_outline
from prism_video.text.clock import clock
from tests.store.samples import HOSTILE, TEXTS, make_guide, make_step

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
both = pytest.mark.parametrize("render", [render_html, lambda *a: MARKDOWN.render(render_markdown(*a))])


def tags(page):
    return re.findall(r"<(/?\w+)", page)


def saying(text):
    return make_guide(
        source=Source(name=text, duration=9, path=text),
        title=text,
        summary=text,
        language=text,
        needs=(text,),
        warnings=(text,),
        steps=(make_step(0, 4, text, title=text, cautions=(text,), keyframe=Picture(time=1, path=text)),),
        chapters=(Chapter(start=0, end=9, title=text),),
        checklist=(Finding(item=text, status="missing"),),
        phrases={phrase.name.lower(): text for phrase in Phrase},
    )


@pytest.mark.parametrize(
    ("seconds", "shown"), [(0, "0:00"), (65.9, "1:05"), (3599.9, "59:59"), (3725, "1:02:05")]
)
def test_clock(seconds, shown):
    assert clock(seconds) == shown


@both
def test_every_part_of_a_guide_is_shown(render):
    steps = (make_step(0, 4, TEXTS[1], edited=True), make_step(65, 70, TEXTS[2], confidence=0.2))
    findings = (Finding(item="Find the hole", status="out_of_order", start=7, end=8),)
    page = render(make_guide(steps=steps, needs=("levers",), warnings=("Cut short.",), checklist=findings))
    for text in ["Mend a puncture", "levers", "Cut short.", "1:05–1:10", "Find the hole", "Out of order"]:
        assert text in page
    assert re.search("Warning:(</b>)? Do not use a screwdriver.</(p|strong)>", page)
    assert 'src="frames/2.0-a.jpg"' in page
    assert page.count("Weak evidence: check this step") == 1
    assert re.search(r"(>E|· e)dited<", page)


@both
def test_text_stays_text_in_every_field(render):
    page = render(saying(HOSTILE))
    assert tags(page) == tags(render(saying("plain")))
    assert html.unescape(page).count(HOSTILE) >= 9


@given(st.text(r"ab1 \n*_`[]()<>!#-+=.|~&;:\/", min_size=1).filter(str.strip))
def test_markdown_shows_any_text_as_written(text):
    page = MARKDOWN.render(render_markdown(make_guide((), title=text, summary=text, needs=(text,))))
    shown = [html.unescape(found) for _, found in re.findall(r"<(h1|p|li)>(.*?)</\1>", page)]
    assert [shown[0], shown[2], shown[3]] == [" ".join(text.split())] * 3


def test_a_warning_in_any_script_is_set_apart():
    step = make_step(0, 4, "打开盖子。不要用手。等待。", cautions=("不要用手。",))
    assert "<strong>Warning: 不要用手。</strong></p>\n</blockquote>\n<p>等待。" in MARKDOWN.render(
        render_markdown(make_guide(steps=(step,)))
    )


@pytest.mark.parametrize(
    ("path", "url"),
    [
        ("../a #1 100%.mp4", "../a%20%231%20100%25.mp4"),
        ("//host/a", "host/a"),
        ("javascript:a", "javascript%3Aa"),
    ],
)
def test_a_file_name_is_only_ever_a_relative_link(path, url):
    assert set(re.findall(r'src="(.*?)"', render_html(saying(path)))) == {url}


@both
def test_pictures_can_be_embedded_or_left_out(render):
    assert render(make_guide(), lambda path: "data:image/jpeg;base64,AA").count('src="data:image') == 3
    assert "<img" not in render(make_guide(), lambda path: None)


@both
def test_a_guide_without_steps_says_so(render):
    assert "No steps were found" in render(make_guide((), source=Source(name="a", duration=0)))


def test_the_player_suits_the_source():
    sound = make_guide(source=Source(name="a.mp3", duration=20, path="a.mp3", has_video=False))
    assert "audio" in tags(render_html(sound))
    assert "video" in tags(render_html(make_guide()))
    assert not {"audio", "video"} & set(tags(render_html(make_guide(), player=False)))


def test_steps_moved_outside_their_chapters_are_still_shown_once():
    chapters = (Chapter(start=3, end=6, title="A"), Chapter(start=8, end=9, title="B"))
    found = [
        (part.chapter.title, [n for n, _ in part.steps]) for part in sections(make_guide(chapters=chapters))
    ]
    assert found == [("A", [1, 2]), ("B", [3])]


def test_the_importance_curve_is_scaled_and_bounded():
    assert (
        importance_outline([0, 4, 2], fps=2, duration=2) == "0.0,100 0.0,100 25.0,0 50.0,50 75.0,50 75.0,100"
    )
    assert len(importance_outline([1] * 50_000, 1, 50_000).split()) < 250
    assert importance_outline([0, 0], 1, 2) == ""


def test_a_weak_sighting_and_an_estimated_time_say_so():
    assert status_name(Finding(item="a", status="seen", confidence=0.9), make_guide()) == "Seen"
    assert (
        status_name(Finding(item="a", status="seen", confidence=0.3), make_guide()) == "Seen, weak evidence"
    )
    assert (
        status_name(Finding(item="a", status="cannot_tell", start=4, end=9), make_guide())
        == "Cannot tell, time estimated"
    )
