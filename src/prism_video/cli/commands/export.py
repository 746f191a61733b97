"""`prism export`."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    @app.command()
    def export(
        guide: Annotated[
            Path, typer.Argument(metavar="GUIDE_DIR", help="The folder that holds summary.json.")
        ],
        output: Annotated[
            Path,
            typer.Option(
                "--output",
                "-o",
                metavar="FILE",
                help="A .pdf, .docx, .html or .md guide, .vtt or .txt chapters, or an .mp4 skim.",
            ),
        ],
    ) -> None:
        """Write a guide as a document, a chapter list or a short video."""
        from prism_video.export import export
        from prism_video.store.layout import SUMMARY

        export(guide.parent if guide.name == SUMMARY else guide, output)
        typer.echo(f"Wrote {output}", err=True)
