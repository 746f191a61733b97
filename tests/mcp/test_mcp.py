"""`prism mcp`, driven by the SDK's own client."""

import asyncio
import json
import os
import shutil
import sys

import pytest
from mcp import Client, StdioServerParameters
from pypdf import PdfReader

from prism_video.mcp.desk import Desk
from prism_video.mcp.folders import Folders
from prism_video.mcp.server import build_server
from prism_video.search import Searcher
from tests.fakes.colours import toy_summarizer, write_subtitles, write_video
from tests.fakes.writer import copying, review, step


async def said(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.content[-1].text


@pytest.mark.models
def test_an_assistant_goes_from_a_video_to_a_pdf(demo_video, tmp_path):
    folder = tmp_path / "work"
    folder.mkdir()
    shutil.copy(demo_video, folder / "plant.mp4")
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "prism_video", "mcp", str(folder)], env=dict(os.environ)
    )

    async def assist():
        async with Client(command) as client:
            guide = json.loads(await said(client, "summarize", path="plant.mp4"))["guide"]
            evidence = (await client.call_tool("read_evidence", {"guide": guide})).content
            assert any(part.type == "image" for part in evidence)
            prompt = evidence[-1].text
            plan = copying(prompt)
            plan["steps"] = [one for one in plan["steps"] if "fertilizer" not in json.dumps(one)]
            plan["steps"].append(
                step("Wait", ("Do not feed the plant in the first month.", "fertilizer"), prompt=prompt)
            )
            claims = await said(client, "submit_plan", guide=guide, plan=plan)
            assert "Do not feed" not in await said(client, "read_guide", guide=guide)
            assert "Do not feed" in await said(client, "submit_review", guide=guide, review=review(claims))
            assert "Do not feed" in str(
                (await client.call_tool("search", {"query": "feed the plant"})).content
            )
            await said(client, "export", guide=guide, target="plant.pdf")

    asyncio.run(assist())
    assert "Do not feed the plant" in "".join(
        page.extract_text() for page in PdfReader(folder / "plant.pdf").pages
    )


@pytest.fixture
def refusal(tmp_path):
    """What a call is refused with, after a guide was made in the folder `work`."""
    folder = tmp_path / "work"
    folder.mkdir()
    for name in ("secret.srt", "work/talk.srt"):
        write_subtitles(tmp_path / name, [(1, 4, "Sand the wall for 5 minutes.")])
    (folder / "link.srt").symlink_to(tmp_path / "secret.srt")
    (folder / "out").symlink_to(tmp_path)
    write_video(folder / "link.mp4", [("red", 2)])
    summarizer = toy_summarizer()
    server = build_server(Folders([folder]), Desk(summarizer, folder / "guides"), Searcher(summarizer.models))

    async def call(tool, arguments):
        async with Client(server) as client:
            await said(client, "summarize", path="talk.srt")
            await said(client, "submit_plan", guide="guides/talk", plan={"steps": []})
            result = await client.call_tool(tool, arguments)
            assert result.is_error and not list(tmp_path.glob("talk*"))
            return result.content[0].text

    return lambda tool, **arguments: asyncio.run(call(tool, arguments))


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("summarize", {"path": "../secret.srt"}),
        ("summarize", {"path": "link.srt"}),
        ("summarize", {"path": "link.mp4"}),
        ("summarize", {"path": "talk.srt", "subtitles": "../secret.srt"}),
        ("read_guide", {"guide": ".."}),
        ("export", {"guide": "guides/talk", "target": "../talk.html"}),
        ("export", {"guide": "guides/talk", "target": "out/talk.html"}),
    ],
)
def test_nothing_outside_its_folders_is_touched(refusal, tool, arguments):
    assert "outside the folders" in refusal(tool, **arguments)


def test_an_export_replaces_no_file(refusal):
    assert "exists already" in refusal("export", guide="guides/talk", target="talk.srt")


def test_a_review_that_passes_a_false_claim_is_not_used(refusal):
    assert "misjudges" in refusal("submit_review", guide="guides/talk", review={"wrong": []})


def test_a_part_that_is_not_there_is_named(refusal):
    assert "no part 2" in refusal("read_evidence", guide="guides/talk", part=2)
