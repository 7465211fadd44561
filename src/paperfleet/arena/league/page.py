"""The results page as one file, with the game's own scripts, styles and font inside it.

A page in a plain folder may not import modules from files, so an import map holds them as data.
"""

import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from paperfleet import browser
from paperfleet.browser.handwriting import web_font
from paperfleet.browser.script_translation import translated
from paperfleet.i18n import current_language, templates

_BROWSER = Path(browser.__file__).parent
_MAIN = "js/league/main.js"
_STYLES = ("site", "controls", "board", "damage", "league")
_IMPORT = re.compile(r'(\bfrom |^import |\bimport\()"(\.[^"]+)"', re.MULTILINE)
_FONT = re.compile(r"[./]*fonts/([\w-]+\.woff)")


def results_page(results: Mapping[str, object]) -> str:
    environment = Environment(loader=FileSystemLoader(_BROWSER / "templates"), autoescape=True)
    templates.install(environment)
    styles = "".join(_static(f"css/{name}.css") for name in _STYLES)
    styles = _FONT.sub(lambda font: _as_url("font/woff", web_font(font[1])), styles)
    modules: dict[str, str] = {}
    _add_module(_MAIN, modules)
    return environment.get_template("league.html").render(
        results=results,
        styles=Markup(styles),
        icon_url=_as_url("image/svg+xml", _static("img/icon.svg").encode()),
        import_map={"imports": modules},
        main=_MAIN,
    )


def _add_module(name: str, modules: dict[str, str]) -> None:
    def by_name(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
        _add_module(imported, modules)
        return f'{found[1]}"{imported}"'

    if name not in modules:
        modules[name] = ""  # modules may import each other
        source = translated(_static(name), current_language())
        source = _IMPORT.sub(by_name, source).replace("import.meta.url", "document.baseURI")
        modules[name] = _as_url("text/javascript", source.encode())


def _static(name: str) -> str:
    return (_BROWSER / "static" / name).read_text(encoding="utf-8")


def _as_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
