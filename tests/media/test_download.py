"""Downloads from servers of our own. No test connects to anything else."""

import socket
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from prism_video.errors import InputError, MissingExtraError
from prism_video.media import audio_blocks, fetch_frames, find_subtitles, probe
from prism_video.media.download import choose_subtitles, download
from tests.media.clips import BEEPS, beep_times, burned_time, write_clip

pytest.importorskip("yt_dlp")
network = pytest.importorskip("prism_video.media.network")

PAGE = """<html><title>../Fix a tap: 100%</title>
<video src="{}"><track kind="subtitles" srclang="en" src="{}"></video></html>"""
PLAYLIST = "#EXTM3U\n#EXT-X-TARGETDURATION:6\n{}#EXTINF:6,\n{}\n#EXT-X-ENDLIST\n"


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path.startswith("/to?"):
            self.send_response(302)
            self.send_header("Location", unquote(self.path[4:]))
            self.end_headers()
        elif self.path.startswith("/endless"):
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(self.path))
            self.end_headers()
            with suppress(OSError):
                while True:
                    self.wfile.write(b"<html>  " * 8192)
        else:
            with suppress(OSError):
                super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_clip(folder / "tap.mp4", sound="aac")
    write_clip(folder / "tap.ts", sound="aac")
    write_clip(folder / "manifest.mpd", sound="aac", muxer={"seg_duration": "2"})
    (folder / "tap.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\nClose the valve\n")
    (folder / "page.html").write_text(PAGE.format("tap.mp4", "tap.vtt"))
    (folder / "lost.html").write_text(PAGE.format("tap.mp4", "missing.vtt"))
    (folder / "two.html").write_text('<html><video src="tap.mp4"></video><video src="b.mp4"></video>')
    (folder / "none.html").write_text("<html>Nothing here</html>")
    (folder / "fake.mp4").write_text("ffconcat version 1.0\nfile tap.mp4\n")
    (folder / "hls.m3u8").write_text(PLAYLIST.format("", "tap.ts"))
    (folder / "odd.m3u8").write_text(PLAYLIST.format('#EXT-X-KEY:METHOD=SAMPLE-AES,URI="key"\n', "tap.ts"))
    return folder


@pytest.fixture
def site(files):
    with serving(files) as server:
        yield server


def test_page_gives_its_video_and_subtitles_once(site, tmp_path):
    path = download(f"{site.url}/page.html", tmp_path, allow_private=True)
    assert (path.parent, path.suffix) == (tmp_path, ".mp4")
    assert path.name.startswith("Fix a tap 100%")
    assert [cue.text for cue in find_subtitles(probe(path))] == ["Close the valve"]
    site.requests.clear()
    assert download(f"{site.url}/page.html", tmp_path, allow_private=True) == path
    assert site.requests == []
    same_title = download(f"{site.url}/lost.html", tmp_path, allow_private=True)
    assert same_title != path
    assert find_subtitles(probe(same_title)) is None


@pytest.mark.parametrize("name", ["tap.mp4", "to?/tap.mp4", "hls.m3u8", "manifest.mpd"])
def test_files_and_streams_need_no_other_program(site, tmp_path, monkeypatch, name):
    monkeypatch.setenv("PATH", "")
    media = probe(download(f"{site.url}/{name}", tmp_path, allow_private=True))
    assert burned_time(next(fetch_frames(media, [3]))) == pytest.approx(3, abs=0.1)
    assert beep_times(audio_blocks(media)) == pytest.approx(BEEPS, abs=0.1)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing.mp4", "404"),
        ("none.html", "cannot be downloaded"),
        ("two.html", "playlist"),
        ("fake.mp4", "not a video"),
        ("odd.m3u8", "cannot be downloaded"),
        ("endless.mp4", "larger than the limit"),
        ("endless.html", "larger than the limit"),
    ],
)
def test_failures_name_the_cause_and_leave_nothing(site, tmp_path, capfd, name, message):
    with pytest.raises(InputError, match=message):
        download(f"{site.url}/{name}", tmp_path, allow_private=True, max_bytes=2**20)
    assert list(tmp_path.iterdir()) == []
    assert "/key" not in site.requests
    assert capfd.readouterr() == ("", "")


def test_only_http(site, files, tmp_path):
    local = (files / "tap.mp4").as_uri()
    for url in (local, f"{site.url}/to?{local}", f"{site.url}/to?ftp://127.0.0.1:{site.server_port}/tap.mp4"):
        with pytest.raises(InputError):
            download(url, tmp_path, allow_private=True)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_private_address_is_refused(site, tmp_path, host):
    with pytest.raises(InputError, match="private or local"):
        download(f"http://{host}:{site.server_port}/tap.mp4", tmp_path, allow_private=False)
    assert site.requests == []


@pytest.mark.parametrize("route", ["redirect", "page", "fragment", "subtitles"])
def test_public_site_cannot_lead_to_a_private_one(site, files, tmp_path, monkeypatch, route):
    """A second server of ours plays the public site, through a mocked name lookup."""
    resolve, connect = socket.getaddrinfo, socket.create_connection

    def lookup(host, port, *args, **options):
        return (
            [(2, 1, 6, "", ("public", port))]
            if host == "site.test"
            else resolve(host, port, *args, **options)
        )

    monkeypatch.setattr(socket, "getaddrinfo", lookup)
    monkeypatch.setattr(
        socket, "create_connection", lambda to, timeout: connect(("127.0.0.1", to[1]), timeout)
    )
    monkeypatch.setattr(network, "is_public", lambda ip, real=network.is_public: ip == "public" or real(ip))
    (files / "page-in.html").write_text(PAGE.format(f"{site.url}/tap.mp4", "tap.vtt"))
    (files / "subtitles-in.html").write_text(PAGE.format("tap.mp4", f"{site.url}/tap.vtt"))
    (files / "fragment-in.m3u8").write_text(PLAYLIST.format("", f"{site.url}/tap.ts"))
    name = {"redirect": f"to?{site.url}/tap.mp4", "fragment": "fragment-in.m3u8"}.get(
        route, f"{route}-in.html"
    )
    with serving(files) as public:
        url = f"http://site.test:{public.server_port}/{name}"
        if route == "subtitles":
            assert find_subtitles(probe(download(url, tmp_path, allow_private=False))) is None
        else:
            with pytest.raises(InputError, match="private or local"):
                download(url, tmp_path, allow_private=False)
    assert public.requests
    assert site.requests == []


def test_which_addresses_are_public():
    private = ["10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"]
    private += [
        "::1",
        "::",
        "fe80::1",
        "fd00::1",
        "fec0::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ]
    assert not any(map(network.is_public, private))
    assert all(map(network.is_public, ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"]))


def test_subtitles_in_the_spoken_language_are_preferred():
    def tracks(*languages):
        return {name: [{"ext": "json3"}, {"ext": "vtt", "url": name}] for name in languages}

    automatic = {"language": "de", "automatic_captions": tracks("ab", "en", "de", "de-orig")}
    assert choose_subtitles(automatic)["url"] == "de-orig"
    assert choose_subtitles(automatic | {"subtitles": tracks("en", "de-AT")})["url"] == "de-AT"
    assert choose_subtitles({"subtitles": {"live_chat": [{"ext": "json"}]}}) is None


def test_missing_extra(site, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "yt_dlp.utils", None)
    with pytest.raises(MissingExtraError, match='"url"'):
        download(f"{site.url}/tap.mp4", tmp_path, allow_private=True)
