"""`prism mcp`."""

from pathlib import Path
from typing import Annotated

import typer

from prism_video.errors import needs_extra


def register(app: typer.Typer) -> None:
    @app.command()
    def mcp(
        folders: Annotated[
            list[Path], typer.Argument(metavar="FOLDER...", help="All that the assistant may read and write.")
        ],
        output: Annotated[
            Path, typer.Option("--output", "-o", metavar="DIR", help="For new guides, from the first folder.")
        ] = Path("guides"),
        config: Annotated[Path | None, typer.Option(help="A TOML file of settings.")] = None,
    ) -> None:
        """Let an assistant make, write, search and export guides, over MCP on standard input and output."""
        with needs_extra("MCP", "mcp"):
            from prism_video.mcp.server import serve
        from prism_video.api import Summarizer
        from prism_video.mcp.folders import Folders
        from prism_video.settings import load_settings

        serve(Folders(folders), output, Summarizer(load_settings(config)))
