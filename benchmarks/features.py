"""Each feature as a command, from Python and over HTTP, on small and large inputs. Needs ffmpeg.

    python benchmarks/features.py
    .ci/servers llama python benchmarks/features.py    # also through a model server

A command is a whole process. In the other two columns the models are loaded already.
"""

import os
import shutil
import tempfile
from collections import deque
from pathlib import Path

from client import run_jobs, served
from scale import ffmpeg
from timing import DEMO, parser, prism, summarize, timed

from prism_video import Settings, Summarizer, load_guide
from prism_video.batch import run_batch
from prism_video.export import FORMATS, export
from prism_video.search import Searcher

LARGE_STEPS = 400
CHECKLIST = "Add gravel\nLoosen the roots\nWater the plant\n"


def row(name: str, *seconds: float) -> None:
    print(f"{name:32}" + "".join(f"{value:9.2f}" for value in seconds), flush=True)


def time_summaries(folder: Path, cases: dict[str, tuple[Path, str]], **settings: str) -> None:
    """A row for each video and its checklist, with the result cache off."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    config, checklist = folder / "prism.toml", folder / "list.txt"
    config.write_text("cache = false\n" + "".join(f'{key} = "{value}"\n' for key, value in settings.items()))
    summarizer = Summarizer(Settings(cache=False, **settings))
    summarizer.run(DEMO)
    with served(folder / "library", "--config", config) as client:
        run_jobs(client, DEMO)
        for name, (video, items) in cases.items():
            checklist.write_text(items)
            command = summarize(video, "--config", config, *(("--expect", checklist) if items else ()))
            python = timed(summarizer.run, video, folder / name, expect=checklist if items else None)
            row(name, command.seconds, python, timed(run_jobs, client, video, checklist=items))


def time_batches(folder: Path, data: Path) -> None:
    transcripts, guides = data / "youcook2_speech", folder / "batch"
    command = prism("summarize", transcripts, "-o", guides, "--no-cache").seconds
    python = timed(deque, run_batch([str(transcripts)], folder / "batch 2", Settings(cache=False)))
    (folder / "uncached.toml").write_text("cache = false")
    with served(folder / "batch 3", "--config", folder / "uncached.toml") as client:
        row("batch of 100 transcripts", command, python, timed(run_jobs, client, *transcripts.glob("*.srt")))
    row("the same, --ray local", summarize(transcripts, "--ray", "local").seconds)
    labels = (
        "--dataset",
        "youcook2",
        "--annotations",
        data / "annotations/youcookii_annotations_trainval.json",
    )
    row("eval score, of those guides", prism("eval", "score", guides, *labels).seconds)
    sentences = data / "annotations/youcook2_key_sentences.csv"
    row("eval instructions", prism("eval", "instructions", sentences).seconds)


def time_guides(folder: Path) -> None:
    guides, summarizer = folder / "guides", Summarizer()
    prism("summarize", DEMO, "-o", guides)
    enlarge(guides / "demo", guides / "large")
    with served(guides) as client:

        def get(path: str) -> None:
            client.get(path).raise_for_status()

        searcher = Searcher(summarizer.models)
        searcher.search("gravel", guides)
        get("/api/search?q=pot")
        command, python = prism("search", "watering", guides), timed(searcher.search, "roots", guides)
        row("search, a new query", command.seconds, python, timed(get, "/api/search?q=soil"))
        ids = {entry["title"]: entry["id"] for entry in client.get("/api/guides").json()}
        for name in ("demo", "large"):
            address = f"/api/guides/{ids[load_guide(guides / name).title]}"
            for suffix in FORMATS:
                if (name, suffix) != ("large", "mp4"):  # it has no video of its own
                    target = folder / f"out.{suffix}"
                    command = prism("export", guides / name, "-o", target)
                    python, http = (
                        timed(export, guides / name, target),
                        timed(get, f"{address}/export.{suffix}"),
                    )
                    row(f"export {name} .{suffix}", command.seconds, python, http)
        command, python = (
            prism("summarize", DEMO, "-o", guides),
            timed(summarizer.run, DEMO, folder / "again"),
        )
        row("summarize, cached", command.seconds, python, timed(run_jobs, client, DEMO))


def enlarge(small: Path, large: Path) -> None:
    shutil.copytree(small, large)
    guide = load_guide(small)
    steps = tuple(
        guide.steps[n % len(guide.steps)].model_copy(update={"start": 20.0 * n, "end": 20.0 * n + 15})
        for n in range(LARGE_STEPS)
    )
    source = guide.source.model_copy(update={"duration": 20.0 * LARGE_STEPS})
    guide = guide.model_copy(update={"title": "Large", "steps": steps, "source": source})
    (large / "summary.json").write_text(guide.model_dump_json())


def main() -> None:
    data = parser(__doc__).parse_args().data
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["PRISM_CACHE_DIR"] = str(folder / "cache")
        large = folder / "large.mp4"
        ffmpeg("-stream_loop", 4, "-i", DEMO, "-vf", "scale=1920:1080,fps=30", "-preset", "ultrafast", large)
        print(f"{'Seconds':32}  command   Python     HTTP")
        row("--help", prism("--help").seconds)
        time_guides(folder)
        cases = {"summarize": (DEMO, ""), "with --expect": (DEMO, CHECKLIST), "of a large video": (large, "")}
        time_summaries(folder, cases)
        time_summaries(folder, {"with --method paper": (DEMO, "")}, method="paper")
        row("with --ray local", summarize(DEMO, "--ray", "local").seconds)
        if url := os.environ.get("PRISM_TEST_LLAMA_URL") or os.environ.get("PRISM_TEST_OLLAMA_URL"):
            # Only as a command: a second run would gain from the server's own cache.
            for method in ("grounded", "paper"):
                run = summarize(DEMO, "--method", method, "--model", "smolvlm", "--base-url", url)
                row(f"through the server, {method}", run.seconds)
        time_batches(folder, data)


if __name__ == "__main__":
    main()
