"""Start the app, and use it over HTTP."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2 as httpx


@contextmanager
def served(library: Path, *options: object, **variables: str) -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "prism_video", "serve", *map(str, (library, "--port", 0, *options))]
    environment = os.environ | {"PRISM_TOKEN": ""} | variables
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = server.stderr.readline()
            address = re.search(r"http://\S+", said) or sys.exit(said)
            with httpx.Client(base_url=address[0], timeout=1800, trust_env=False) as client:
                yield client
        finally:
            server.terminate()
            server.communicate()


def upload(client: httpx.Client, video: Path, **fields: str) -> dict:
    with video.open("rb") as file:
        return client.post("/api/jobs", files={"file": file}, data=fields).raise_for_status().json()


def finished(client: httpx.Client, job: dict) -> bool:
    job = client.get(f"/api/jobs/{job['id']}").json()
    if job["state"] == "failed":
        sys.exit(job["error"])
    return job["state"] == "done"


def run_jobs(client: httpx.Client, *videos: Path, **fields: str) -> None:
    for job in [upload(client, video, **fields) for video in videos]:
        while not finished(client, job):
            time.sleep(0.1)
