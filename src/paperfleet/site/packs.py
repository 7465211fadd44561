"""Which files go to the browser, in which packs. A pack is a zip that Python imports from."""

from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import paperfleet
from paperfleet.errors import PaperfleetError
from paperfleet.i18n.catalogues import catalogue_files, compiled
from paperfleet.site.engine.languages import IN_PACK, language_pack

Files = dict[str, bytes]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pack:
    wheels: str
    without: str = ""  # patterns of paths
    unpack: bool = False


# In the order in which a browser downloads them: playing needs no printing.
LIBRARIES = {
    "pydantic": Pack(
        "pydantic pydantic-core annotated-types typing-extensions typing-inspection",
        without="pydantic/v1/* pydantic/mypy.py",
    ),
    "numpy": Pack(
        "numpy",
        without="*_tests.cpython* */_examples/* numpy/_pyinstaller/* numpy/f2py/* numpy/fft/* "
        "numpy/ma/* numpy/polynomial/* numpy/testing/* numpy/conftest.py "
        "numpy/linalg/lapack_lite.*",
    ),
    "small": Pack("cachetools defusedxml geographiclib segno utm", without="geographiclib/test/*"),
    "decoding": Pack("charset-normalizer", without="charset_normalizer/cli/*"),
    "trails": Pack("fitdecode", without="fitdecode/cmd/*"),
    "printing": Pack(
        "reportlab anyascii arabic-reshaper python-bidi six",
        without="reportlab/fonts/* reportlab/graphics/samples/*",
        unpack=True,
    ),
}
_IN_NO_PACK = "*/tests/* *.pyi *.pxd *.h *.c *.a *.pc */RECORD */METADATA */sboms/*"
_NOT_IN_STANDARD_LIBRARY = (
    "_pyrepl/* multiprocessing/* unittest/* wsgiref/* xmlrpc/* http/cookie* http/server.py "
    "logging/config.py logging/handlers.py _pydatetime.py _pyio.py bdb.py doctest.py ftplib.py "
    "imaplib.py mailbox.py optparse.py pdb.py pickletools.py poplib.py pydoc.py smtplib.py "
    "cProfile.py compileall.py modulefinder.py plistlib.py profile.py pstats.py pyclbr.py "
    "socketserver.py tabnanny.py timeit.py trace.py wave.py zipapp.py"
)
_NOT_OF_OURS = (
    "*/commands.py paperfleet/site/[!_e]* paperfleet/site/edition.py "
    "*/commands/* */store.py paperfleet/admin/* "
    "paperfleet/app.py paperfleet/arena/* paperfleet/browser/* paperfleet/cli/* paperfleet/mail/* "
    "paperfleet/server/* paperfleet/study/* paperfleet/terminal/*"
)
# Reading a message of any other file in every language downloads each language's pack.
_READ_IN_EVERY_LANGUAGE = (
    "game/titles.py",
    "geo/compass.py",
    "geo/editions.py",
    "geo/files/columns.py",
    "geo/hunt/card_words.py",
    "geo/hunt/log_words.py",
    "geo/titles.py",
    "i18n/__init__.py",
)
_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold")
# Whatever changes the packs of libraries, so that a cached copy is made anew.
RECIPE = repr((LIBRARIES, _IN_NO_PACK, _NOT_IN_STANDARD_LIBRARY, _FONTS))


def library_files(name: str, wheels: Mapping[str, Path]) -> Files:
    pack = LIBRARIES[name]
    files: Files = {}
    for wheel in pack.wheels.split():
        files |= unzipped(wheels[wheel].read_bytes())
    files = _without(files, f"{_IN_NO_PACK} {pack.without}")
    return files | _printing_needs() if name == "printing" else files


def _printing_needs() -> Files:
    """The fonts, where `printing.fonts` looks. ReportLab imports Pillow, but only for bitmaps."""
    spec = find_spec("matplotlib")
    if not (spec and spec.origin):
        raise PaperfleetError("unavailable", "The fonts are missing. Run: pip install matplotlib")
    names = ["LICENSE_DEJAVU", *(f"{font}.ttf" for font in _FONTS)]
    paths = [f"matplotlib/mpl-data/fonts/ttf/{name}" for name in names]
    fonts = {path: (Path(spec.origin).parents[1] / path).read_bytes() for path in paths}
    return fonts | {"matplotlib/__init__.py": b"", "PIL/__init__.py": b"Image = None\n"}


def standard_library_files(archive: bytes) -> Files:
    return _without(unzipped(archive), _NOT_IN_STANDARD_LIBRARY)


def own_files() -> Files:
    """With the few words that a hunter's entries are read by, in every language."""
    words = {
        f"paperfleet/locale/{language}.mo": compiled(language, _READ_IN_EVERY_LANGUAGE)
        for language in catalogue_files()
    }
    return {name: path.read_bytes() for name, path in _own_sources().items()} | words


def language_packs() -> Files:
    """Each has one language's messages, less those that only pages and letters have."""
    sources = {name.removeprefix("paperfleet/") for name in _own_sources()}
    return {
        f"{language_pack(language)}.zip": zipped({IN_PACK: compiled(language, sources)})
        for language in catalogue_files()
    }


def _own_sources() -> dict[str, Path]:
    package = Path(paperfleet.__file__).parent
    paths = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*.py")}
    return _without(paths, _NOT_OF_OURS)


def _without(files: dict[str, T], patterns: str) -> dict[str, T]:
    unwanted = patterns.split()
    return {
        path: content
        for path, content in files.items()
        if not any(fnmatchcase(path, pattern) for pattern in unwanted)
    }


def top_modules(archive: bytes) -> list[str]:
    with ZipFile(BytesIO(archive)) as opened:
        modules = [path for path in opened.namelist() if path.endswith(".pyc")]
    return sorted({Path(path.partition("/")[0]).stem for path in modules})


def unzipped(archive: bytes) -> Files:
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    """The same files give the same bytes, so a phone needn't download them again."""
    archive = BytesIO()
    with ZipFile(archive, "w") as opened:
        for path in sorted(files):
            opened.writestr(ZipInfo(path), files[path], ZIP_DEFLATED, compresslevel=9)
    return archive.getvalue()
