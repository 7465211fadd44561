"""Rendering HTML pages from templates."""

import gzip
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import Response

from paperfleet import browser
from paperfleet.i18n.templates import install
from paperfleet.server.assets import asset_url, game_files, takes_gzip

_ROOT = Path(browser.__file__).parent / "templates"
_templates = Environment(
    loader=FileSystemLoader(_ROOT),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
install(_templates)
# A page is `kept` by the service worker. `engine` is the path of the engine's description.
_templates.globals.update(
    asset=asset_url, game_files=game_files, static=False, kept=False, engine="", peers=""
)


def render_text(template: str, context: Mapping[str, object]) -> str:
    return _templates.get_template(template).render(context)


def render(request: Request, template: str, status: int = 200, **context: object) -> Response:
    edition = getattr(request.app.state, "page_contexts", {}).get(request.scope["path"], {})
    page = render_text(template, {**edition, "status": status, **context}).encode()
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding, Accept-Language, Cookie"}
    if takes_gzip(request):
        page, headers["Content-Encoding"] = gzip.compress(page, 5, mtime=0), "gzip"
    return Response(page, status, headers, "text/html")
