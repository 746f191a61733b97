import shutil
from io import BytesIO
from zipfile import ZipFile

import pytest

from prism_video.media.transcode import playable_in_browser
from tests.web.fakes import eventually, store_guide


def test_the_library_follows_the_disk(client, guide_id, library):
    def listed():
        return {entry["folder"]: entry for entry in client.get("/api/guides").json()}

    shutil.copytree(library / "tyre", library / "bikes/copy")
    (library / "later").mkdir()
    (library / "later/summary.json").write_text('{"version": 99}')
    shutil.rmtree(library / "tyre")
    eventually(lambda: set(listed()) == {"bikes/copy", "later"})
    assert client.get(listed()["bikes/copy"]["cover"]).status_code == 200
    assert "upgrade PRISM" in client.get(f"/guides/{listed()['later']['id']}").text
    assert client.get(f"/guides/{guide_id}").status_code == 404


def test_the_video_can_be_read_in_ranges(client, guide_id, clip):
    url = client.post(f"/api/guides/{guide_id}/player").json()["url"]
    response = client.get(url, headers={"Range": "bytes=4-11"})
    assert (response.status_code, response.content) == (206, clip.read_bytes()[4:12])


def test_a_video_that_browsers_cannot_play_gets_a_copy(client, library, unplayable_clip, tmp_path):
    store_guide(library / "old", unplayable_clip)
    player = f"/api/guides/{eventually(lambda: client.get('/api/guides').json())[0]['id']}/player"
    assert client.post(player).json()["state"] == "preparing"
    (tmp_path / "copy.mp4").write_bytes(
        client.get(eventually(lambda: client.post(player).json()["url"])).content
    )
    assert playable_in_browser(tmp_path / "copy.mp4")


def test_exports(client, guide_id, library):
    response = client.get(f"/api/guides/{guide_id}/export.vtt")
    assert response.text.startswith("WEBVTT")
    assert response.headers["Content-Disposition"] == "attachment; filename*=utf-8''Mend%20a%20puncture.vtt"
    archive = ZipFile(BytesIO(client.get(f"/api/guides/{guide_id}/export.md").content))
    assert b"60 psi" in archive.read("Mend a puncture.md")
    assert any(name.endswith(".jpg") for name in archive.namelist())
    assert client.get(f"/api/guides/{guide_id}/export.exe").status_code == 404


def test_a_match_leads_to_its_step(client, guide_id):
    (match,) = client.get("/api/search?q=Pump").json()
    assert (match["guide"], match["guide_title"], match["step"], match["start"]) == (
        guide_id,
        "Mend a puncture",
        2,
        10,
    )
    assert f'href="/guides/{guide_id}#step-3"' in client.get("/search?q=Pump").text


@pytest.mark.parametrize(
    ("body", "field"),
    [('{"revision":', "body"), ('{"revision": "", "operation": {"op": "describe", "needs": [""]}}', "needs")],
)
def test_a_malformed_request_names_its_field(client, guide_id, body, field):
    headers = {"Content-Type": "application/json"}
    response = client.post(f"/api/guides/{guide_id}/edits", content=body, headers=headers)
    assert response.json()["detail"].startswith(f"The {field} is wrong: ")


def test_a_wrong_address_leads_back_to_the_library(client):
    response = client.get("/guide")
    assert (response.status_code, "Back to the library" in response.text) == (404, True)


def test_every_route_is_in_the_manual(client, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/http-api.md").read_text()
    for path, methods in client.get("/api/openapi.json").json()["paths"].items():
        assert all(f"`{method.upper()} {path}" in manual for method in methods)
