"""`prism search`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from prism_video.search import Hit


def register(app: typer.Typer) -> None:
    @app.command()
    def search(
        query: Annotated[str, typer.Argument(help="What is done, said or seen.")],
        directory: Annotated[Path, typer.Argument(metavar="DIR", help="A folder of guides, at any depth.")],
        limit: Annotated[int, typer.Option(min=1, help="The most steps to show.")] = 20,
        as_json: Annotated[bool, typer.Option("--json", help="Print each step as one line of JSON.")] = False,
        config: Annotated[
            Path | None, typer.Option(help="A settings file that names other encoders.")
        ] = None,
    ) -> None:
        """Find a step across guides, by its meaning, its words and its picture."""
        from prism_video.models.registry import Models
        from prism_video.search import Searcher
        from prism_video.settings import load_settings

        hits = Searcher(Models(load_settings(config))).search(query, directory, limit)
        for hit in hits:
            typer.echo(_as_json(hit) if as_json else _as_text(hit))
        if not hits:
            print("No step matches.", file=sys.stderr)


def _as_text(hit: "Hit") -> str:
    from prism_video.export.instruction import one_line
    from prism_video.text.clock import clock

    where = f"{hit.guide_title}, step {hit.step_index + 1} at {clock(hit.step.start)} ({hit.directory})"
    return f"{one_line(where)}\n    {one_line(hit.step.text or hit.step.title)}"


def _as_json(hit: "Hit") -> str:
    found = {
        "directory": str(hit.directory),
        "guide_title": hit.guide_title,
        "step_index": hit.step_index,
        "score": round(hit.score, 3),
    }
    return json.dumps(found | {"step": hit.step.model_dump(mode="json")})
