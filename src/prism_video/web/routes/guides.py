"""List, read, edit, play, export and search guides."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.background import BackgroundTask

from prism_video.export import FORMATS, export
from prism_video.files import safe_name
from prism_video.guide import Guide
from prism_video.store import load_for_readers
from prism_video.web.editor import Edit, Saved, revision_of
from prism_video.web.failures import NotFoundError
from prism_video.web.library import Entry
from prism_video.web.recordings import find_recording
from prism_video.web.services import App, Match

router = APIRouter(prefix="/api", tags=["guides"])
SearchText = Annotated[str, Query(max_length=500)]


class Stored(BaseModel):
    revision: str
    guide: Guide


class Player(BaseModel):
    state: str
    message: str
    url: str | None


@router.get("/guides")
def list_guides(app: App) -> list[Entry]:
    """Every guide in the library, last changed first."""
    return app.library.entries()


@router.get("/guides/{guide_id}")
def get_guide(app: App, guide_id: str) -> Stored:
    guide = load_for_readers(app.library.directory(guide_id))
    return Stored(revision=revision_of(guide), guide=guide)


@router.post("/guides/{guide_id}/edits", responses={409: {"description": "The revision is out of date"}})
def edit_guide(app: App, guide_id: str, edit: Edit) -> Saved:
    return app.editor.save(app.library.directory(guide_id), edit)


@router.post("/guides/{guide_id}/player")
def prepare_player(app: App, guide_id: str, convert: bool = False) -> Player:
    """Get the recording ready for a browser. Ask again while the state is `preparing`."""
    directory = app.library.directory(guide_id)
    playback = app.players.playback(directory, load_for_readers(directory), convert)
    url = f"/api/guides/{guide_id}/media" if playback.file else None
    return Player(state=playback.state, message=playback.message, url=url)


@router.get("/guides/{guide_id}/media")
def get_media(app: App, guide_id: str) -> FileResponse:
    """The recording, or its playable copy, with range requests."""
    directory = app.library.directory(guide_id)
    playback = app.players.playback(directory, load_for_readers(directory))
    if playback.file is None:
        raise NotFoundError(playback.message)
    return FileResponse(playback.file)


@router.get("/guides/{guide_id}/export.{suffix}")
def export_guide(app: App, guide_id: str, suffix: str) -> FileResponse:
    """The guide as a file. Markdown with pictures comes as a zip archive."""
    if suffix not in FORMATS:
        raise NotFoundError(f"The formats are {', '.join(FORMATS)}.")
    directory = app.library.directory(guide_id)
    guide = load_for_readers(directory)
    if suffix == "mp4":
        find_recording(directory, guide)
    scratch = Path(tempfile.mkdtemp())
    folder = scratch / safe_name(guide.title)
    target = folder / f"{folder.name}.{suffix}"
    try:
        folder.mkdir()
        export(directory, target)
        if len(list(folder.iterdir())) > 1:
            target = Path(shutil.make_archive(str(folder), "zip", folder))
    except BaseException:
        shutil.rmtree(scratch)
        raise
    return FileResponse(target, filename=target.name, background=BackgroundTask(shutil.rmtree, scratch))


@router.get("/search")
def search_steps(app: App, q: SearchText, limit: Annotated[int, Query(ge=1, le=200)] = 20) -> list[Match]:
    """Steps of any guide that match by meaning or by picture, best first."""
    return app.search(q, limit)
