"""A guide as one web page that needs no network. The app extends the same templates."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from prism_video.guide import Guide, Phrase
from prism_video.render import outline
from prism_video.render.outline import PictureUrl, relative_url
from prism_video.render.timeline import importance_outline
from prism_video.text.clock import clock

ASSETS = Path(__file__).with_name("assets")
TEMPLATES = Path(__file__).with_name("templates")


def render_html(guide: Guide, picture_url: PictureUrl = relative_url, *, player: bool = True) -> str:
    """The page. With `player`, it plays the input from `guide.source.path` wherever that file is found."""
    media_url = relative_url(guide.source.path) if player and guide.source.path else None
    template = environment().get_template("guide.html")
    return template.render(guide=guide, picture_url=picture_url, media_url=media_url)


@cache
def environment(*more_templates: Path) -> Environment:
    templates = Environment(
        loader=FileSystemLoader([*more_templates, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(clock=clock, counted=outline.counted)
    templates.globals.update(
        outline=outline, Phrase=Phrase, importance_outline=importance_outline, asset=_asset
    )
    return templates


@cache
def _asset(name: str) -> Markup:
    return Markup((ASSETS / name).read_text(encoding="utf-8"))
