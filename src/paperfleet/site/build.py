"""The static edition: its files, and writing them to a folder whole or not at all."""

import json
import os
import re
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import call_in_language, current_language
from paperfleet.i18n.catalogues import ENGLISH, languages, tag_of
from paperfleet.routing.catalogue import pages_of
from paperfleet.routing.declaring import Page
from paperfleet.server.headers import PAGE_POLICY
from paperfleet.server.routes import describe_app
from paperfleet.server.templating import render_text
from paperfleet.site import edition, peers
from paperfleet.site.packs import Files
from paperfleet.site.runtime import short_hash

_WORKER = "service-worker.js"
_LIST = ".paperfleet-site"  # what the last build wrote at the top of its folder
_LINK = re.compile(r'\b(href|src|action)="/(?!/)([^"?#]*)')


def site_files(runtime: Files, network: peers.Network) -> Files:
    library = {name: file for name, file in runtime.items() if name.startswith(peers.FOLDER)}
    engine_files = {name: runtime[name] for name in runtime if name not in library}
    engine = edition.describe_engine(edition.opening_files() | engine_files)
    library_folder = f"engine/{short_hash(b''.join(library.values()))}/"
    relays = network.relays or peers.public_relays(runtime)
    settings = {
        "library": library_folder + peers.FOLDER + peers.ENTRY,
        "relays": relays,
        "ice": network.ice,
        "level": edition.engine_level(),
    }
    sources = " ".join(["connect-src 'self'", *dict.fromkeys(map(peers.relay_origin, relays))])
    at_a_table = {
        "peers": json.dumps(settings),
        "policy": PAGE_POLICY.replace("connect-src 'self'", sources),
    }
    # A file server has no blanks, so the game page is at /g/, and reads its code from the link.
    shown = [
        replace(page, path="/g", context={**page.context, **at_a_table})
        if page.path == "/g/{code}"
        else page
        for page in pages_of("site")
    ]
    pages: edition.Pages = {
        f"{page.path.rstrip('/')}/".lstrip("/"): partial(_render, page, engine) for page in shown
    }
    kept = edition.shared_files() | edition.bundles(pages)
    kept |= {_manifest_name(each): call_in_language(each, _manifest) for each in languages()}
    kept |= {library_folder + name: content for name, content in library.items()} | engine.files
    # A first visit, and a guest at another phone's table, load these one by one.
    texts = {f"{path}index.html": edition.chooser_page(path) for path in pages}
    for language in languages():
        texts |= edition.language_files(pages, language)
    return {
        **{path: text.encode() for path, text in texts.items()},
        **kept,
        _WORKER: edition.service_worker(pages, kept),
        ".nojekyll": b"",
    }


def _manifest_name(language: str) -> str:
    return f"manifest{'' if language == ENGLISH else f'.{tag_of(language)}'}.webmanifest"


def _manifest() -> bytes:
    # An installed app is what Safari never erases, and on iOS only a standalone one counts.
    return json.dumps(describe_app() | {"display": "standalone"}).encode()


def _render(page: Page, engine: edition.Engine) -> str:
    """Links become relative, so that the site works under any path."""
    to_root = "../" * page.path.rstrip("/").count("/") or "./"

    def relative(link: re.Match[str]) -> str:
        attribute, path = link.groups()
        if path == _manifest_name(ENGLISH):
            path = _manifest_name(current_language())
        is_page = path and not path.endswith("/") and "." not in path
        return f'{attribute}="{to_root}{path}{"/" if is_page else ""}'

    on_site = {"static": True, "kept": True, "engine": engine.description_path}
    html = render_text(page.template, {**on_site, "policy": PAGE_POLICY, **page.context})
    return _LINK.sub(relative, html)


def check_replaceable(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise PaperfleetError("unwritable", f"{folder} is a file. Give a folder's name.")
    visible = [path for path in folder.glob("*") if not path.name.startswith(".")]
    if visible and not (folder / _LIST).is_file():
        raise PaperfleetError(
            "unwritable",
            f"{folder} already holds other files, such as {min(visible).name}. "
            "Give a new or empty folder.",
        )


def write_site(folder: Path, files: Files) -> None:
    """It replaces an earlier build. What the owner added beside that, such as a CNAME, stays."""
    check_replaceable(folder)
    is_new, draft = not folder.exists(), _draft_for(folder)
    names = sorted({path.partition("/")[0] for path in files})
    for name in set(names) - set(_written_before(folder)):
        if not name.startswith(".") and (folder / name).exists():
            message = f"This edition needs the name {folder / name}. Move yours, then try again."
            raise PaperfleetError("unwritable", message)
    for killed in (draft, *folder.glob(".draft-*")):
        shutil.rmtree(killed, ignore_errors=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in (files | {_LIST: "\n".join(names).encode()}).items():
            (file := draft / "new" / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        _swap_in(draft, folder)
    except BaseException as error:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, OSError):
            message = f"Can't write {folder}: {error.strerror}."
            raise PaperfleetError("unwritable", message) from None
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _draft_for(folder: Path) -> Path:
    """Beside the folder, so that a killed build publishes nothing, if files can move from there."""
    place = folder.resolve()
    is_shut_in = place.exists() and (place.is_mount() or not os.access(place.parent, os.W_OK))
    return place / ".draft-new" if is_shut_in else place.with_name(f".{place.name}.draft")


def _written_before(folder: Path) -> list[str]:
    return (folder / _LIST).read_text().splitlines() if (folder / _LIST).is_file() else []


def _swap_in(draft: Path, folder: Path) -> None:
    new, old = draft / "new", draft / "old"
    old.mkdir()
    listed, incoming = _written_before(folder), [path.name for path in new.iterdir()]
    outgoing = [path.name for path in folder.iterdir() if path.name in (*listed, *incoming)]
    moves = [(folder / name, old / name) for name in outgoing]
    moves += [(new / name, folder / name) for name in incoming]
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise
