"""The static edition: its files, and writing them to a folder whole or not at all."""

import json
import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

from paperfleet.errors import PaperfleetError
from paperfleet.routing.catalogue import pages_of
from paperfleet.routing.declaring import Page
from paperfleet.server.headers import PAGE_POLICY
from paperfleet.server.routes import describe_app
from paperfleet.server.templating import render_text
from paperfleet.site.edition import Engine, describe_engine, service_worker, shared_files
from paperfleet.site.packs import Files

_WORKER = "service-worker.js"
_LIST = ".paperfleet-site"  # what the last build wrote at the top of its folder
_LINK = re.compile(r'\b(href|src|action)="/(?!/)([^"?#]*)')


def site_files(runtime: Files) -> Files:
    engine = describe_engine(runtime)
    # A file server has no blanks, so the game page is at /g/, and reads its code from the link.
    shown = [replace(page, path=page.path.partition("/{")[0]) for page in pages_of("site")]
    pages = {f"{page.path}/".lstrip("/"): _render(page, engine) for page in shown}
    # An installed app is what Safari never erases, and on iOS only a standalone one counts.
    manifest = describe_app() | {"display": "standalone"}
    files = shared_files() | {"manifest.webmanifest": json.dumps(manifest).encode()}
    return {
        **{f"{path}index.html": content for path, content in pages.items()},
        **files,
        **engine.files,
        _WORKER: service_worker(pages, files, engine),
        ".nojekyll": b"",
    }


def _render(page: Page, engine: Engine) -> bytes:
    """Links become relative, so that the site works under any path."""
    to_root = "../" * page.path.rstrip("/").count("/") or "./"

    def relative(link: re.Match[str]) -> str:
        attribute, path = link.groups()
        is_page = path and not path.endswith("/") and "." not in path
        return f'{attribute}="{to_root}{path}{"/" if is_page else ""}'

    edition = {"static": True, "kept": True, "engine": engine.description_path}
    html = render_text(page.template, {**edition, "policy": PAGE_POLICY, **page.context})
    return _LINK.sub(relative, html).encode()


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
    is_new, draft = not folder.exists(), folder / f".draft-{os.getpid()}"
    names = sorted({path.partition("/")[0] for path in files})
    for name in set(names) - set(_written_before(folder)):
        if not name.startswith(".") and (folder / name).exists():
            message = f"This edition needs the name {folder / name}. Move yours, then try again."
            raise PaperfleetError("unwritable", message)
    try:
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
