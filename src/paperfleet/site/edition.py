"""An edition: the files that a device keeps together, and the service worker that keeps them."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass
from hashlib import sha256

from paperfleet.bots import BUILT_IN_BOTS
from paperfleet.browser.handwriting import FONTS, web_font
from paperfleet.game.rules import BUILT_IN
from paperfleet.i18n import _, call_in_language
from paperfleet.i18n.catalogues import ENGLISH, catalogue_files, languages, tag_of
from paperfleet.routing.catalogue import lists_by_module, routes_of
from paperfleet.server.assets import asset_content, asset_paths, asset_url, assets_folder, is_script
from paperfleet.server.templating import render_text
from paperfleet.site.engine.answering import Router
from paperfleet.site.engine.guests import is_for_guests
from paperfleet.site.fetching import ABI
from paperfleet.site.packs import LIBRARIES, Files, language_packs, top_modules
from paperfleet.site.runtime import short_hash

Pages = dict[str, Callable[[], str]]  # by path. Each gives its HTML in the language in hand.

_SERVICE_WORKER = "js/site/service-worker.js"
_CHOOSER = "js/site/choose-page.js"
_DOWNLOADED_LAST = ("printing.zip", "trails.zip")


@dataclass(frozen=True, slots=True)
class Engine:
    """Paths start at the site's root, with no slash. Each holds its file's hash."""

    files: Files
    description_path: str


def describe_engine(runtime: Files) -> Engine:
    runtime = runtime | language_packs()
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
        "languages": list(catalogue_files()),
    }
    content = json.dumps(description).encode()
    description_path = _engine_path("engine.json", content)
    files = {description_path: content} | {paths[name]: runtime[name] for name in names}
    return Engine(files, description_path)


def engine_level() -> int:
    """It grows with what a guest's pages may need of their host's engine."""
    guests_routes = [route for route in routes_of("site") if is_for_guests(route)]
    return len(guests_routes) + len(_keys_in(_openings(ENGLISH)))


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


def opening_files() -> Files:
    return {
        f"openings.{tag_of(language)}.json": json.dumps(_openings(language)).encode()
        for language in languages()
    }


def _openings(language: str) -> dict[str, object]:
    """Each lobby that the home page can open, with blanks for `openings.js` to fill."""
    router, views = Router(engine_routes()), {}
    for rules in BUILT_IN:
        for bots in ([], *([bot] for bot in BUILT_IN_BOTS)):
            body = json.dumps({"name": "_NAME_", "rules": rules, "bots": bots, "bot_pause": 0})
            answer = router.answer("PUT", "/ui/games/_CODE_", "token", body.encode(), {}, language)
            views[" ".join([rules, *bots])] = json.loads(answer.content)
    return views


def shared_files() -> Files:
    """What all languages share: styles, pictures, fonts, and the script that picks one."""
    paths = [path for path in asset_paths() if path == _CHOOSER or not is_script(path)]
    assets = {asset_url(path, ENGLISH).lstrip("/"): asset_content(path) for path in paths}
    return assets | {f"fonts/{name}": web_font(name) for name in FONTS}


def language_files(pages: Pages, language: str) -> dict[str, str]:
    """The scripts, and each page as a script for `choose-page.js`."""
    scripts = {
        asset_url(path, language).lstrip("/"): asset_content(path, language).decode()
        for path in filter(is_script, asset_paths())
    }
    return scripts | {
        f"{_page_name(path)}.{tag_of(language)}.js": (
            f"document.write({json.dumps(call_in_language(language, render))});\n"
        )
        for path, render in pages.items()
    }


def _page_name(path: str) -> str:
    return path if path.rpartition("/")[2] else f"{path}index"


def bundles(pages: Pages) -> Files:
    """Each language's files in one, which is how a device keeps them."""
    return {
        f"languages/{assets_folder(language)}.json": json.dumps(
            language_files(pages, language), ensure_ascii=False
        ).encode()
        for language in languages()
    }


def chooser_page(path: str) -> str:
    warnings = {tag_of(each): call_in_language(each, _needs_javascript) for each in languages()}
    context = {
        "script": "../" * path.count("/") + asset_url(_CHOOSER, ENGLISH).lstrip("/"),
        "name": _page_name(path).rpartition("/")[2],
        "warnings": warnings,
    }
    return render_text("chooser.html", context)


def _needs_javascript() -> str:
    return _("This page needs JavaScript. Please turn it on.")


def service_worker(pages: Pages, files: Files, spare: Collection[str] = ()) -> bytes:
    """The script changes with any file, which is how a browser learns of a new edition.

    A `spare` page is shown from the cache only when the server is out of reach.
    """
    listed = [
        {"path": path, "size": len(content), "sha256": sha256(content).hexdigest()}
        for path, content in files.items()
    ]
    edition = {
        "id": short_hash(json.dumps(listed).encode()),
        "files": listed,
        "pages": [
            {"path": path, "html": chooser_page(path), "spare": path in spare} for path in pages
        ],
    }
    return f"self.edition = {json.dumps(edition)};\n".encode() + asset_content(_SERVICE_WORKER)
