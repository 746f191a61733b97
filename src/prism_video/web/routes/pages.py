"""What a browser shows."""

import math
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse, HTMLResponse

from prism_video.guide.pictures import FRAMES
from prism_video.render.html import environment
from prism_video.store import load_for_readers
from prism_video.web.editor import revision_of
from prism_video.web.library import picture_url
from prism_video.web.routes.guides import SearchText
from prism_video.web.services import App

TEMPLATES = Path(__file__).parent.with_name("templates")
PAGE_SIZE = 48
MATCHES_SHOWN = 30

router = APIRouter(include_in_schema=False)


def show(template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(environment(TEMPLATES).get_template(template).render(context), status)


@router.get("/")
def library_page(app: App, page: Annotated[int, Query(ge=1)] = 1) -> HTMLResponse:
    entries = app.library.entries()
    shown = entries[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    pages = math.ceil(len(entries) / PAGE_SIZE)
    return show("library.html", entries=shown, count=len(entries), page=page, pages=pages)


@router.get("/search")
def search_page(app: App, q: SearchText = "") -> HTMLResponse:
    return show("search.html", query=q, matches=app.search(q, MATCHES_SHOWN))


@router.get("/guides/{guide_id}")
def guide_page(app: App, guide_id: str) -> HTMLResponse:
    directory = app.library.directory(guide_id)
    guide = load_for_readers(directory)
    revision = revision_of(guide)
    return show(
        "review.html",
        guide=guide,
        guide_id=guide_id,
        revision=revision,
        can=app.editor.can_travel(directory, revision),
        picture_url=partial(picture_url, guide_id),
        media_url=f"/api/guides/{guide_id}/media",
    )


@router.get("/guides/{guide_id}/frames/{name}")
def picture(app: App, guide_id: str, name: str) -> FileResponse:
    return FileResponse(app.library.picture(guide_id, f"{FRAMES}/{name}"))
