"""Assemble the app."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from prism_video.api import Summarizer
from prism_video.errors import PrismError
from prism_video.render.html import ASSETS
from prism_video.search import Searcher
from prism_video.web.failures import status_of
from prism_video.web.guard import Guard
from prism_video.web.library import printable
from prism_video.web.routes import guides, jobs, pages
from prism_video.web.services import Services

MAX_UPLOAD_BYTES = 20 * 2**30


def create_app(
    library: Path,
    summarizer: Summarizer,
    searcher: Searcher,
    *,
    token: str | None = None,
    max_upload_bytes: int = MAX_UPLOAD_BYTES,
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.services = Services(library, summarizer, searcher)
        with app.state.services.running():
            yield

    # FastAPI's own documentation pages load scripts from other sites, so only the schema is served.
    app = FastAPI(
        title="PRISM",
        version=version("prism-video"),
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    for module in (pages, guides, jobs):
        app.include_router(module.router)
    app.mount("/assets", StaticFiles(directory=ASSETS))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(Guard, token=token, max_upload_bytes=max_upload_bytes)

    @app.exception_handler(PrismError)
    async def refuse(request: Request, error: PrismError) -> Response:
        return _explain(request, status_of(error), str(error))

    @app.exception_handler(RequestValidationError)
    async def refuse_invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        field = [part for part in first["loc"] if isinstance(part, str)][-1]  # numbers are places in it
        return _explain(request, 422, f"The {field} is wrong: {first['msg'].removeprefix('Value error, ')}.")

    @app.exception_handler(404)
    async def refuse_unknown(request: Request, error: Exception) -> Response:
        return _explain(request, 404, "There is nothing at this address.")

    return app


def _explain(request: Request, status: int, sentence: str) -> Response:
    sentence = printable(sentence)
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"detail": sentence}, status)
    return pages.show("problem.html", status, sentence=sentence)
