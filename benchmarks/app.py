"""Time the app's pages over HTTP with a large library, idle and while a job runs.

The library is made of copies of the demo video's guide with reworded steps. The copies share their
pictures, so the first indexing is cheaper than a real library's; warm answers are not.
"""

import json
import random
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from pathlib import Path

import httpx2 as httpx
from client import finished, run_jobs, served, upload
from timing import DEMO, parser

from prism_video.store import load_guide

VERBS = ["Tighten", "Rinse", "Fold", "Measure", "Slice", "Oil", "Sand", "Label", "Heat", "Unplug"]
THINGS = ["the hinge", "the filter", "the dough", "the cable", "the valve", "the frame", "the lid"]
ROUNDS = 20


def multiply(original: Path, copies: int) -> None:
    guide, chance = load_guide(original), random.Random(0)
    for number in range(copies):
        texts = [f"{chance.choice(VERBS)} {chance.choice(THINGS)} {number} times." for _ in guide.steps]
        steps = tuple(s.model_copy(update={"text": t}) for s, t in zip(guide.steps, texts, strict=True))
        folder = shutil.copytree(original, original.with_name(f"copy-{number}"))
        copy = guide.model_copy(update={"title": f"Guide {number}", "steps": steps})
        (folder / "summary.json").write_text(copy.model_dump_json(), encoding="utf-8")


def measure(client: httpx.Client, guide_id: str, enough: Callable[[int], bool], tag: str) -> dict:
    seconds = defaultdict(list)
    for turn in count():
        paths = {
            "library page": "/",
            "list (API)": "/api/guides",
            "search page": f"/search?q=clean the filter {tag} {turn}",  # new, so never cached
            "guide page": f"/guides/{guide_id}",
        }
        for name, path in paths.items():
            started = time.perf_counter()
            client.get(path).raise_for_status()
            seconds[name].append(time.perf_counter() - started)
        if enough(turn + 1):
            break
        time.sleep(0.2)
    return {
        name: {"median_ms": round(1000 * statistics.median(t)), "max_ms": round(1000 * max(t)), "n": len(t)}
        for name, t in seconds.items()
    }


def run(client: httpx.Client, library: Path, guides: int, video: Path) -> dict:
    run_jobs(client, DEMO)
    multiply(library / DEMO.stem, guides - 1)
    while len(entries := client.get("/api/guides").json()) < guides:
        time.sleep(0.5)
    client.get("/search?q=warm up").raise_for_status()
    idle = measure(client, entries[0]["id"], lambda turns: turns >= ROUNDS, "idle")
    job = upload(client, video)
    busy = measure(client, entries[0]["id"], lambda turns: finished(client, job), "busy")
    return {"guides": guides, "idle": idle, "during a job": busy}


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--guides", type=int, default=1000)
    options.add_argument("--video", default="narrated/chili_beef_stir_fry.mp4", help="the job's, in --data")
    chosen = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch) / "library"
        with served(library, PRISM_CACHE_DIR=f"{scratch}/cache") as client:
            results = run(client, library, chosen.guides, chosen.data / chosen.video)
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
