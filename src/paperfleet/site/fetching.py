"""Fetches packages through npm and wheels through pip, at pinned versions and hashes."""

import base64
import hashlib
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from paperfleet.errors import PaperfleetError


@dataclass(frozen=True, slots=True)
class NpmPackage:
    spec: str
    sha512: str

    @property
    def filename(self) -> str:
        return re.sub("[@/]", "-", self.spec.removeprefix("@")) + ".tgz"

    def is_in(self, archive: Path) -> bool:
        digest = hashlib.sha512(archive.read_bytes()).digest() if archive.is_file() else b""
        return digest == base64.b64decode(self.sha512)


PYODIDE = NpmPackage(
    "pyodide@314.0.7",
    "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A==",
)
ABI = "2026_0"  # of that Pyodide, as is the version of Python
_TARGET = ["--python-version", "3.14", "--platform", f"pyemscripten_{ABI}_wasm32"]
WHEELS = Path(__file__).with_name("wheels.txt")
_PIN = re.compile(r"^([\w-]+)==\S+ --hash=sha256:(\w+)$", re.MULTILINE)


def fetch_package(package: NpmPackage, downloads: Path) -> Path:
    archive = downloads / package.filename
    if package.is_in(archive):
        return archive
    command = [node_program("npm"), "pack", package.spec, "--ignore-scripts", "--fetch-retries=1"]
    _download("npm", package.spec, command, downloads)
    if not package.is_in(archive):
        archive.unlink(missing_ok=True)
        raise PaperfleetError(
            "unavailable",
            f"What npm fetched is not {package.spec}: its hash differs. "
            "Check npm's registry setting.",
        )
    return archive


def fetch_wheels(downloads: Path) -> dict[str, Path]:
    """Each library's wheel, by the library's name."""
    pins = dict(_PIN.findall(WHEELS.read_text()))
    if not set(pins.values()) <= _wheels_by_hash(downloads).keys():
        options = ["--no-deps", "--require-hashes", "--only-binary=:all:", "--retries=1", *_TARGET]
        command = [*_pip(), "download", "--quiet", *options, "-r", str(WHEELS)]
        _download("pip", "NumPy and the other libraries", command, downloads)
    wheels = _wheels_by_hash(downloads)
    return {name: wheels[digest] for name, digest in pins.items()}


def _wheels_by_hash(folder: Path) -> dict[str, Path]:
    return {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in folder.glob("*.whl")}


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if program := shutil.which("pip") or shutil.which("pip3"):
        return [program]
    raise PaperfleetError(
        "unavailable", "pip is missing, and it fetches the libraries. Run: python -m ensurepip"
    )


def node_program(name: str) -> str:
    if program := shutil.which(name):
        return program
    raise PaperfleetError(
        "unavailable",
        f"{name} is missing, and the browser's Python needs it to be fetched and prepared. "
        "Install Node.js 18 or later with npm, from nodejs.org or your system's packages.",
    )


def _download(tool: str, what: str, command: Sequence[str], downloads: Path) -> None:
    """Only whole files reach `downloads`."""
    downloads.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=downloads) as draft:
        done = subprocess.run(command, cwd=draft, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise PaperfleetError(
                "unavailable",
                f"{tool} could not fetch {what}. The first run needs a network. "
                f"{tool} said:\n{last_lines(done.stderr)}",
            )
        for file in Path(draft).iterdir():
            file.replace(downloads / file.name)


def last_lines(output: str) -> str:
    lines = [line for line in output.splitlines() if line.strip()]
    return "\n".join(f"  {line[:200]}" for line in lines[-8:])
