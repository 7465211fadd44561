"""The runtime: Pyodide, the libraries and this package, made ready for a browser and cached."""

import os
import tarfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path, PurePosixPath

from platformdirs import user_cache_path

from paperfleet.routing.command_line import write_file
from paperfleet.site import packs, peers
from paperfleet.site.bytecode import compile_packs
from paperfleet.site.fetching import PYODIDE, WHEELS, NpmPackage, fetch_package, fetch_wheels
from paperfleet.site.packs import Files, unzipped, zipped

# Named .js, as some hosts don't know that .mjs is JavaScript.
_INTERPRETER = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_OWN_PACKS_KEPT = 12


def cache_folder() -> Path:
    chosen = os.environ.get("PAPERFLEET_RUNTIME")
    return Path(chosen) if chosen else user_cache_path("paperfleet", appauthor=False) / "runtime"


def prepare(say: Callable[[str], None]) -> Files:
    """The runtime's files. Whatever isn't cached yet is fetched and compiled."""
    if not _libraries_path().is_file():
        say("Fetching Pyodide and the libraries. This is done once.")
        pyodide, wheels = _npm_files(PYODIDE), fetch_wheels(cache_folder() / "downloads")
        say("Compiling them.")
        write_file(_libraries_path(), zipped(_libraries(pyodide, wheels)))
    sources = packs.own_files()
    if not (own := _own_path(sources)).is_file():
        say("Compiling paperfleet.")
        compiled = compile_packs(_npm_files(PYODIDE), {"paperfleet": sources})["paperfleet"]
        _drop_old_own_packs()
        write_file(own, zipped(compiled))
    return unzipped(_libraries_path().read_bytes()) | {"paperfleet.zip": own.read_bytes()}


def prepare_for_site(say: Callable[[str], None]) -> Files:
    """With Trystero, which a server has no use for."""
    files = prepare(say)
    packages = {folder: _npm_files(package) for folder, package in peers.PACKAGES.items()}
    return files | peers.library_files(packages)


def cached() -> Files | None:
    """The runtime's files, if they were ever fetched. It needs no network and no Node.

    After an upgrade, this package goes uncompiled: it starts more slowly, but it works.
    """
    if not _libraries_path().is_file():
        return None
    own = _own_path(sources := packs.own_files())
    archive = own.read_bytes() if own.is_file() else zipped(sources)
    return unzipped(_libraries_path().read_bytes()) | {"paperfleet.zip": archive}


def is_outdated() -> bool:
    """Whether only an earlier version's libraries were fetched."""
    return any(cache_folder().glob("libraries-*.zip")) and not _libraries_path().is_file()


def _libraries_path() -> Path:
    recipe = PYODIDE.spec + WHEELS.read_text() + packs.RECIPE
    return cache_folder() / f"libraries-{short_hash(recipe.encode())}.zip"


def _own_path(sources: Files) -> Path:
    everything = b"\0".join(path.encode() + sources[path] for path in sorted(sources))
    return cache_folder() / f"paperfleet-{short_hash(PYODIDE.spec.encode() + everything)}.zip"


def short_hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def _drop_old_own_packs() -> None:
    by_age = sorted(cache_folder().glob("paperfleet-*.zip"), key=lambda path: -path.stat().st_mtime)
    for path in by_age[_OWN_PACKS_KEPT:]:
        path.unlink(missing_ok=True)


def _npm_files(package: NpmPackage) -> Files:
    with tarfile.open(fetch_package(package, cache_folder() / "downloads")) as archive:
        files = ((member.name, archive.extractfile(member)) for member in archive)
        return {PurePosixPath(name).name: file.read() for name, file in files if file}


def _libraries(pyodide: Files, wheels: dict[str, Path]) -> Files:
    sources = {name: packs.library_files(name, wheels) for name in packs.LIBRARIES}
    sources["stdlib"] = packs.standard_library_files(pyodide["python_stdlib.zip"])
    compiled = compile_packs(pyodide, sources)
    interpreter = {name: pyodide[original] for name, original in _INTERPRETER.items()}
    return interpreter | {f"{name}.zip": zipped(files) for name, files in compiled.items()}
