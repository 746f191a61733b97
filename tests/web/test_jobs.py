import pytest
from starlette.responses import PlainTextResponse

from prism_video.errors import ModelError
from tests.web.fakes import eventually

SUBTITLES = "1\n00:00:01,000 --> 00:00:03,000\nLoosen the nuts.\n"


def upload(client, clip, name="tyre.mp4", files=None, **fields):
    return client.post("/api/jobs", files={"file": (name, clip.read_bytes()), **(files or {})}, data=fields)


def reach(client, job, **wanted):
    def check():
        now = client.get(f"/api/jobs/{job['id']}").json()
        return now if wanted.items() <= now.items() else None

    return eventually(check)


def recordings(library):
    return [path for path in library.rglob("*") if path.suffix == ".mp4"]


def test_an_upload_becomes_a_guide_with_its_own_options(client, clip, summarizer):
    files = {"subtitles": ("words.srt", SUBTITLES)}
    job = upload(client, clip, files=files, about="a bicycle", checklist="Pump it").json()
    guide_id = reach(client, job, state="done")["guide"]
    name, settings, subtitles = summarizer.runs[0]
    assert (name, settings.about, settings.expect.read_text()) == ("tyre.mp4", "a bicycle", "Pump it")
    assert subtitles.read_text() == SUBTITLES
    assert client.get(f"/api/guides/{guide_id}/media").content == clip.read_bytes()

    assert reach(client, upload(client, clip).json(), state="done")["guide"] == guide_id
    assert (summarizer.runs[1][1].about, summarizer.runs[1][1].expect) == ("", None)
    assert [(entry["folder"], entry["steps"]) for entry in client.get("/api/guides").json()] == [("tyre", 3)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"data": {"url": "https://example.invalid/a", "checklist": "| a | b |"}}, "checklist.txt holds"),
        (
            {"data": {"url": "https://example.invalid/a"}, "files": {"subtitles": ("a.srt", "?")}},
            "a.srt is not",
        ),
    ],
)
def test_unusable_options_are_refused_before_anything_is_fetched(client, monkeypatch, options, cause):
    monkeypatch.setattr("prism_video.web.intake.download", None)
    response = client.post("/api/jobs", **options)
    assert (response.status_code, response.json()["detail"][: len(cause)]) == (400, cause)
    assert client.get("/api/jobs").json() == []


def test_progress_cancel_and_retry(client, clip, summarizer):
    summarizer.may_finish.clear()
    first, second = (upload(client, clip, name).json() for name in ("a.mp4", "b.mp4"))
    reach(client, first, state="running", stage="frames", done=3, total=10)
    assert client.delete(f"/api/jobs/{first['id']}").status_code == 409
    assert client.post(f"/api/jobs/{first['id']}/cancel").json()["state"] == "cancelled"
    reach(client, second, state="running")
    assert client.get("/api/guides").json() == []
    summarizer.may_finish.set()
    client.post(f"/api/jobs/{first['id']}/retry")
    reach(client, first, state="done")
    assert [run[0] for run in summarizer.runs] == ["a.mp4", "b.mp4", "a.mp4"]


def test_a_restart_resumes_what_was_not_cancelled(connect, clip, summarizer):
    summarizer.may_finish.clear()
    with connect() as client:
        jobs = [upload(client, clip, f"{name}.mp4").json() for name in "abc"]
        reach(client, jobs[0], stage="frames")
        client.post(f"/api/jobs/{jobs[1]['id']}/cancel")
    summarizer.may_finish.set()
    with connect() as client:
        reach(client, jobs[2], state="done")
        assert [job["state"] for job in client.get("/api/jobs").json()] == ["done", "cancelled", "done"]


@pytest.mark.parametrize("failure", [ModelError("No model."), ValueError("No model.")])
def test_a_failed_job_says_why_and_leaves_nothing_once_dismissed(client, clip, summarizer, library, failure):
    summarizer.failures.append(failure)
    job = reach(client, upload(client, clip).json(), state="failed")
    assert job["error"].endswith("No model.")
    client.delete(f"/api/jobs/{job['id']}")
    assert (client.get("/api/jobs").json(), recordings(library)) == ([], [])
    reach(client, upload(client, clip).json(), state="done")


def test_dismissing_a_failed_rerun_keeps_the_guides_video(client, clip, summarizer, library):
    client.delete(f"/api/jobs/{reach(client, upload(client, clip).json(), state='done')['id']}")
    summarizer.failures.append(ModelError("No model."))
    client.delete(f"/api/jobs/{reach(client, upload(client, clip).json(), state='failed')['id']}")
    assert len(recordings(library)) == 1


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"files": {"file": ("notes.mp4", b"no video")}}, "notes.mp4"),
        ({"files": {"file": ("empty.mp4", b"")}}, "empty.mp4 is empty."),
        ({"data": {"about": "nothing"}}, "either a file or a web address"),
        ({"data": {"url": "clip.mp4"}}, "must start with http"),
    ],
)
def test_bad_input_is_refused_at_once(client, library, request_, message):
    response = client.post("/api/jobs", **request_)
    assert response.status_code == 400
    assert message in response.json()["detail"] and str(library) not in response.text
    assert (client.get("/api/jobs").json(), recordings(library)) == ([], [])


@pytest.mark.parametrize(
    ("name", "stored"), [("../../up.mp4", "up.mp4"), ("..", "guide"), ("[换] #1.MP4", "[换] #1.MP4")]
)
def test_an_uploads_name_cannot_choose_its_folder(client, clip, library, name, stored):
    job = reach(client, upload(client, clip, name).json(), state="done")
    assert (library / ".prism" / "videos" / job["fingerprint"] / stored).is_file()


def test_uploads_are_capped_with_or_without_a_stated_length(connect, clip):
    with connect(max_upload_bytes=1000) as client:
        assert upload(client, clip).status_code == 413
        head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.mp4"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=x"}
        assert client.post("/api/jobs", content=iter([head, bytes(2000)]), headers=headers).status_code == 413
        assert client.get("/api/jobs").json() == []


def test_a_private_address_is_not_fetched(client, serve):
    pytest.importorskip("yt_dlp")
    visits = []

    async def site(scope, receive, send):
        if scope["type"] == "http":
            visits.append(scope["path"])
            await PlainTextResponse("hello")(scope, receive, send)

    job = client.post("/api/jobs", data={"url": f"{serve(site)}/tyre.mp4"}).json()
    assert "private" in reach(client, job, state="failed")["error"]
    assert visits == []


def test_a_download_is_kept_with_its_subtitles(client, clip, library, monkeypatch):
    def download(url, folder, allow_private, progress):
        folder.mkdir()
        (folder / "Tyre.srt").write_text(SUBTITLES)
        (folder / "Tyre.mp4").write_bytes(clip.read_bytes())
        return folder / "Tyre.mp4"

    monkeypatch.setattr("prism_video.web.intake.download", download)
    job = reach(client, client.post("/api/jobs", data={"url": "http://127.0.0.1/a"}).json(), state="done")
    assert job["name"] == "Tyre.mp4"
    assert recordings(library)[0].with_suffix(".srt").read_text() == SUBTITLES
