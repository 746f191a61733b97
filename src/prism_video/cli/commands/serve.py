"""`prism serve`: the local app."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from prism_video.errors import needs_extra


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    library: Annotated[Path, typer.Argument(help="The folder that holds the guides.")] = Path("guides"),
    host: Annotated[str, typer.Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8765,
    config: Annotated[Path | None, typer.Option(help="A TOML file of settings.")] = None,
    model: Annotated[str | None, typer.Option(help="The vision-language model.")] = None,
    base_url: Annotated[str | None, typer.Option(help="An OpenAI-compatible server for it.")] = None,
) -> None:
    """Make, review, correct and export guides in a browser."""
    with needs_extra("The app", "web"):
        import python_multipart  # noqa: F401 (FastAPI reports its absence in another way)

        from prism_video.web import server
    from prism_video.settings import load_settings

    settings = load_settings(config, model=model, base_url=base_url)
    with suppress(KeyboardInterrupt):
        server.serve(library, settings, host, port)
