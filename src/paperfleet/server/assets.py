"""Static files: compressed once, and cached for ever under a URL that changes with them.

Each language has its own scripts, in a folder of its own.
"""

import gzip
import posixpath
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from paperfleet import browser
from paperfleet.browser.script_translation import translated
from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, current_language
from paperfleet.i18n.catalogues import ENGLISH, catalogue_files, tag_of

_ROOT = Path(browser.__file__).parent / "static"
# Not from `mimetypes`, which on Windows can call JavaScript plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}

_IMPORT = re.compile(r'from "(\.[^"]+)"')
# Types and comments are a quarter of a script's compressed weight.
_COMMENTS = {".js": re.compile(rb"/\*\*\s.*?\*/", re.S), ".css": re.compile(rb"/\*\s.*?\*/", re.S)}

FOR_EVER = "public, max-age=31536000, immutable"


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in _ROOT.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_ROOT).as_posix(): _served(path) for path in paths}


def _served(path: Path) -> bytes:
    """Without its block comments. Their line ends stay, so an error names the source's line."""
    content, comments = path.read_bytes(), _COMMENTS.get(path.suffix)
    return comments.sub(lambda it: b"\n" * it[0].count(b"\n"), content) if comments else content


@cache
def assets_edition() -> str:
    """One hash for all the files, so that modules can import each other by relative path."""
    digest = sha256()
    for path, content in _files().items():
        digest.update(path.encode() + content)
    for language, file in catalogue_files().items():
        digest.update(language.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def assets_folder(language: str) -> str:
    return assets_edition() + ("" if language == ENGLISH else f"-{tag_of(language)}")


@cache
def _compressed(path: str, language: str) -> bytes:
    return gzip.compress(asset_content(path, language), mtime=0)


def asset_paths() -> list[str]:
    return list(_files())


def is_script(path: str) -> bool:
    return path.endswith(".js")


@cache
def asset_content(path: str, language: str = ENGLISH) -> bytes:
    content = _files()[path]
    return translated(content.decode(), language).encode() if is_script(path) else content


def asset_url(path: str, language: str | None = None) -> str:
    """A script's is that of the language in hand. Styles and pictures are the same for all."""
    folder = assets_folder(language or current_language()) if is_script(path) else assets_edition()
    return f"/static/{folder}/{path}"


def takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def asset_response(
    request: Request, path: str, language: str = ENGLISH, for_ever: bool = False
) -> Response:
    if path not in _files():
        raise PaperfleetError("not_found", _("There is no such file."))
    content = asset_content(path, language)
    headers = {
        "Cache-Control": FOR_EVER if for_ever else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if takes_gzip(request) and len(_compressed(path, language)) < len(content):
        content, headers["Content-Encoding"] = _compressed(path, language), "gzip"
    return Response(content, headers=headers, media_type=_TYPES[Path(path).suffix])


@cache
def game_files() -> dict[str, list[str]]:
    """An add-on is js/NAME/addon.js, perhaps with css/NAME.css."""
    paths = asset_paths()
    addons = [path for path in paths if path.endswith("/addon.js")]
    styles = [f"css/{path.split('/')[1]}.css" for path in addons]
    return {
        "addons": addons,
        "addon_styles": [style for style in styles if style in paths],
        "modules": _imported_by("js/rooms/main.js", "js/widgets/board.js"),
    }


def _imported_by(*paths: str) -> list[str]:
    """These modules, and all that they import at once."""
    found = list(paths)
    for path in found:
        for name in _IMPORT.findall(asset_content(path).decode()):
            if (other := posixpath.normpath(f"{path}/../{name}")) not in found:
                found.append(other)
    return found
