"""Time three other video summarizers, with the VLM and the small Whisper that PRISM uses.

    python benchmarks/peers.py VIDEO [--peers vidwit ...] [--whisper openai/whisper-small] [--keep FOLDER]

Needs ffmpeg, which the peers call. They are installed under .tools/, and .ci/servers makes the GGUF files.
The set-up favours them: the VLM is loaded before the clock starts, replies are cut at 300 tokens, each looks
at about 12 frames of a minute's video, and vidlizer skips speech, as its recogniser needs Apple hardware.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
import venv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from prism_video.models.hub import model_folder
from prism_video.models.runtime import cpu_threads
from prism_video.settings import Settings
from prism_video.types import no_progress

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(os.environ.get("PRISM_TOOLS", ROOT / ".tools"))
ENVIRONMENT = TOOLS / "peers"
PEERS = ("vidwit", "vidlizer", "video-analyzer")
PACKAGES = ("vidwit==1.5.0", "vidlizer==0.2.19", "xllamacpp==2026.10.11549", "pydub", "setuptools<80")
ANALYZER = "video-analyzer==0.1.2"  # installed alone, as it requires openai-whisper and never imports it
WHISPER = Settings().second_speech_model
REPLY_TOKENS = 300

SERVER = """
import sys, xllamacpp
params = xllamacpp.CommonParams()
params.model.path, params.mmproj.path = sys.argv[1] + "/model.gguf", sys.argv[1] + "/mmproj.gguf"
params.hostnames, params.n_ctx, params.n_parallel = ["127.0.0.1"], 8192, 1
params.cpuparams.n_threads = params.cpuparams_batch.n_threads = int(sys.argv[2])
server = xllamacpp.Server(params)
print("listening", server.listening_address, flush=True)
sys.stdin.read()
"""


def time_peers(
    video: Path, names: Sequence[str] = PEERS, whisper: str = WHISPER, keep: Path | None = None
) -> dict[str, float]:
    """Seconds for each peer's whole process. What each one wrote, and its log, are copied to `keep`."""
    _install()
    weights, speech = _gguf(), _ctranslate2(whisper)
    seconds = {}
    for name in names:
        with tempfile.TemporaryDirectory() as folder, _served(weights) as relay:
            work = Path(folder)
            (work / f"video{video.suffix}").symlink_to(video.resolve())
            url = f"http://127.0.0.1:{relay.server_port}/v1"
            command = [ENVIRONMENT / "bin" / name, f"video{video.suffix}", *_options(name, url, speech)]
            with (work / "log.txt").open("w") as log:
                start = time.perf_counter()
                subprocess.run(
                    command,
                    cwd=work,
                    env=_variables(work, url),
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                )
                seconds[name] = time.perf_counter() - start
            if keep:
                shutil.copytree(
                    work, keep / name, ignore=shutil.ignore_patterns("video.*", ".*"), dirs_exist_ok=True
                )
            if set(relay.statuses) != {200} or "Traceback" in (work / "log.txt").read_text():
                raise RuntimeError(f"{name} did not run through:\n{(work / 'log.txt').read_text()[-2000:]}")
    return seconds


def _options(name: str, url: str, speech: Path) -> list[str]:
    shared = ["--model", "vlm", "--whisper-model", str(speech)]
    return {
        "vidwit": [
            *shared,
            "--fps",
            "0.2",
            "--window",
            "30",
            "--llm",
            "openai",
            "--base-url",
            url,
            "-o",
            "out.md",
        ],
        "vidlizer": ["--max-frames", "12", "--provider", "openai", "--no-transcript", "-o", "out.json"],
        "video-analyzer": [
            *shared,
            "--max-frames",
            "12",
            "--api-url",
            url,
            "--api-key",
            "none",
            "--client",
            "openai_api",
        ],
    }[name]


def _variables(home: Path, url: str) -> dict[str, str]:
    """None of the user's keys or settings."""
    inherited = {name: os.environ[name] for name in ("PATH", "OMP_NUM_THREADS") if name in os.environ}
    server = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "none", "OPENAI_MODEL": "vlm"}
    return inherited | server | {"HOME": str(home), "HF_HUB_OFFLINE": "1", "LANG": "C.UTF-8"}


def _install() -> None:
    """A virtual environment that also sees this one's packages, so that torch is not installed twice."""
    stamp, wanted = ENVIRONMENT / "installed.txt", " ".join((sys.prefix, *PACKAGES, ANALYZER))
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    venv.create(ENVIRONMENT, clear=True, symlinks=True)
    packages = sysconfig.get_path("purelib", "venv", {"base": str(ENVIRONMENT)})
    Path(packages, "outer.pth").write_text(sysconfig.get_path("purelib"))
    pip = [ENVIRONMENT / "bin" / "python", "-m", "pip", "install", "-q"]
    subprocess.run([*pip, *PACKAGES], check=True)
    subprocess.run([*pip, "--no-deps", ANALYZER], check=True)
    stamp.write_text(wanted)


def _gguf() -> str:
    variables = os.environ | {"PYTHON": sys.executable}
    return subprocess.check_output([ROOT / ".ci" / "servers", "weights"], env=variables, text=True).strip()


def _ctranslate2(whisper: str) -> Path:
    """In float16, the form in which faster-whisper's own models are published."""
    target = TOOLS / "whisper" / whisper.strip("/").replace("/", "--")
    if not target.is_dir():
        from ctranslate2.converters import TransformersConverter

        source, partial = model_folder(whisper, no_progress), target.with_name("partial")
        converter = TransformersConverter(
            str(source), copy_files=["tokenizer.json", "preprocessor_config.json"]
        )
        converter.convert(str(partial), quantization="float16", force=True)
        partial.rename(target)
    return target


class _Relay(ThreadingHTTPServer):
    """Passes requests to the model with a cap on each reply, as not every peer has an option for one."""

    def __init__(self, upstream: str) -> None:
        super().__init__(("127.0.0.1", 0), _Capped)
        self.upstream = upstream
        self.statuses: list[int] = []


class _Capped(BaseHTTPRequestHandler):
    server: _Relay

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body["max_tokens"] = min(body.get("max_tokens") or REPLY_TOKENS, REPLY_TOKENS)
        connection = HTTPConnection(self.server.upstream)
        connection.request("POST", self.path, json.dumps(body), {"Content-Type": "application/json"})
        response = connection.getresponse()
        data = response.read()
        self.server.statuses.append(response.status)
        self.send_response(response.status)
        self.send_header("Content-Type", response.headers["Content-Type"])
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _served(weights: str) -> Iterator[_Relay]:
    """A fresh server for each peer, so that none gains from another's prompt cache."""
    command = [ENVIRONMENT / "bin" / "python", "-c", SERVER, weights, str(cpu_threads())]
    with (
        (TOOLS / "peers.log").open("w") as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True
        ) as server,
    ):
        try:
            address = next(
                (line.split()[1] for line in server.stdout or () if line.startswith("listening")), None
            )
            if address is None:
                raise RuntimeError(f"The model server did not start; see {log.name}.")
            with _Relay(address.removeprefix("http://")) as relay:
                threading.Thread(target=relay.serve_forever, daemon=True).start()
                try:
                    yield relay
                finally:
                    relay.shutdown()
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("video", type=Path)
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=PEERS)
    parser.add_argument("--whisper", default=WHISPER)
    parser.add_argument("--keep", type=Path, help="a folder for what the peers wrote")
    options = parser.parse_args()
    for name in options.peers:
        seconds = time_peers(options.video, [name], options.whisper, options.keep)[name]
        print(f"{name:16}{seconds:7.1f} s", flush=True)


if __name__ == "__main__":
    main()
