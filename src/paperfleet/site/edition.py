"""An edition: the files that a device keeps together, and the service worker that keeps them."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256

from paperfleet.bots import BUILT_IN_BOTS
from paperfleet.browser.handwriting import FONTS, web_font
from paperfleet.game.rules import BUILT_IN
from paperfleet.i18n.catalogues import ENGLISH, languages
from paperfleet.routing.catalogue import lists_by_module, routes_of
from paperfleet.server.assets import asset_content, asset_paths, asset_url
from paperfleet.site.engine.answering import Router
from paperfleet.site.engine.guests import is_for_guests
from paperfleet.site.fetching import ABI
from paperfleet.site.packs import LIBRARIES, Files, top_modules
from paperfleet.site.runtime import short_hash

_SERVICE_WORKER = "js/site/service-worker.js"
_DOWNLOADED_LAST = ("printing.zip", "trails.zip")


@dataclass(frozen=True, slots=True)
class Engine:
    """Paths start at the site's root, with no slash. Each holds its file's hash."""

    files: Files
    description_path: str
    level: int = 0  # it grows with what a guest's pages may need of their host's engine


def describe_engine(runtime: Files) -> Engine:
    names = sorted(runtime, key=lambda name: (name in _DOWNLOADED_LAST, name == "numpy.zip"))
    paths = {name: _engine_path(name, runtime[name]) for name in names}
    description = {
        "abi": ABI,
        "files": paths,
        "packs": {
            name: {"modules": top_modules(runtime[f"{name}.zip"]), "unpack": pack.unpack}
            for name, pack in LIBRARIES.items()
        },
        "routes": engine_routes(),
        "languages": [language for language in languages() if language != ENGLISH],
        "openings": (openings := _openings()),
    }
    content = json.dumps(description).encode()
    description_path = _engine_path("engine.json", content)
    files = {description_path: content} | {paths[name]: runtime[name] for name in names}
    guests_routes = [route for route in routes_of("site") if is_for_guests(route)]
    return Engine(files, description_path, len(guests_routes) + len(_keys_in(openings)))


def _keys_in(document: object) -> set[str]:
    if isinstance(document, dict):
        return set(document).union(*map(_keys_in, document.values()))
    return set().union(*map(_keys_in, document)) if isinstance(document, list) else set()


def engine_routes() -> list[tuple[str, str, str]]:
    """The method, path and module of each route that the engine answers."""
    return [
        (route.method, route.path, module)
        for module, declared in lists_by_module().items()
        for route in declared.routes
        if "site" in route.editions
    ]


def _engine_path(name: str, content: bytes) -> str:
    return f"engine/{short_hash(content)}/{name}"


def _openings() -> dict[str, object]:
    """Each lobby that the home page can open, with blanks for `openings.js` to fill."""
    router, views = Router(engine_routes()), {}
    for rules in BUILT_IN:
        for bots in ([], *([bot] for bot in BUILT_IN_BOTS)):
            body = json.dumps({"name": "_NAME_", "rules": rules, "bots": bots, "bot_pause": 0})
            answer = router.answer("PUT", "/ui/games/_CODE_", "token", body.encode(), {})
            views[" ".join([rules, *bots])] = json.loads(answer.content)
    return views


def shared_files() -> Files:
    """The scripts, styles, pictures and fonts of all pages."""
    assets = {asset_url(path).lstrip("/"): asset_content(path) for path in asset_paths()}
    return assets | {f"fonts/{name}": web_font(name) for name in FONTS}


def service_worker(
    pages: Files, files: Files, engine: Engine | None, spare: Collection[str] = ()
) -> bytes:
    """The script changes with any file, which is how a browser learns of a new edition.

    A `spare` page is shown from the cache only when the server is out of reach.
    """
    everything = pages | files | (engine.files if engine else {})
    hashes = {path: sha256(content).hexdigest() for path, content in everything.items()}
    marks = [asset_url("").lstrip("/"), *([engine.description_path] if engine else [])]

    def check_of(path: str) -> dict[str, object]:
        if path not in pages:
            return {"sha256": hashes[path]}
        return {"marks": [m for m in marks if m.encode() in pages[path]], "spare": path in spare}

    edition = {
        "id": short_hash(json.dumps(hashes).encode()),
        "files": [
            {"path": path, "size": len(content), **check_of(path)}
            for path, content in everything.items()
        ],
    }
    return f"self.edition = {json.dumps(edition)};\n".encode() + asset_content(_SERVICE_WORKER)
