"""The walls that bubblewrap puts around a bot: it has its own file, a runtime, and no more."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import paperfleet
from paperfleet.errors import PaperfleetError

BOT_FOLDER = "/bot"
_SCRATCH_BYTES = 64 * 2**20
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_SYSTEM_SETTINGS = ("alternatives", "ld.so.cache", "java*", "ssl/openssl.cnf")
_PACKAGE = Path(paperfleet.__file__).parent


def why_no_sandbox() -> str | None:
    """None if a program can be started in the sandbox here."""
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed (on Debian: apt install bubblewrap)"
    command = in_sandbox([sys.executable, "-S", "-c", ""], _PACKAGE, ())
    tried = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return f"bubblewrap doesn't work here ({tried.stderr.strip()})" if tried.returncode else None


def in_sandbox(command: Sequence[str], folder: Path, hidden: Sequence[str]) -> list[str]:
    """`folder` is seen as BOT_FOLDER. `hidden` paths are covered if they lie within a runtime."""
    shown = _runtime_paths()
    if not (bubblewrap := shutil.which("bwrap")):  # no fault of the bot's
        raise PaperfleetError("unavailable", "A worker has no sandbox. Install bubblewrap on each.")
    walls = [bubblewrap, "--unshare-all", "--die-with-parent"]
    walls += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    walls += ["--size", str(_SCRATCH_BYTES), "--tmpfs", "/tmp"]
    for path in shown:
        walls += ["--ro-bind", str(path), str(path)]
    for path in shown:
        within = f"{(real := path.resolve())}/"
        for secret in (Path(each) for each in hidden if each.startswith(within)):
            if secret.exists():
                seen = str(path / secret.relative_to(real))
                empty_folder = ["--tmpfs", seen, "--remount-ro", seen]
                walls += empty_folder if secret.is_dir() else ["--ro-bind", os.devnull, seen]
    walls += ["--ro-bind", str(folder), BOT_FOLDER, "--chdir", BOT_FOLDER]
    return [*walls, "--remount-ro", "/dev", "--remount-ro", "/", "--", *command]


def sandbox_environment() -> dict[str, str]:
    """None of the user's own variables, which may hold secrets."""
    programs = [Path(sys.executable), *_other_runtimes()]
    folders = [*(str(program.parent) for program in programs), "/usr/local/bin", "/usr/bin", "/bin"]
    return {
        "PATH": os.pathsep.join(folders),
        "HOME": "/tmp",
        "LANG": "C.UTF-8",
        "PYTHONPATH": str(_PACKAGE.parent),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONPYCACHEPREFIX": sys.pycache_prefix or "",
        # Numba won't read a cache that it can't write, and would compile at every start.
        "NUMBA_DISABLE_JIT": "1",
    }


def _other_runtimes() -> list[Path]:
    return [Path(found).resolve() for name in ("node", "java") if (found := shutil.which(name))]


def _runtime_paths() -> list[Path]:
    python = [Path(sys.prefix), Path(sys.base_prefix), _PACKAGE]
    if site.ENABLE_USER_SITE:
        python.append(Path(site.getusersitepackages()))
    if sys.pycache_prefix:
        python += [Path(sys.pycache_prefix, *path.parts[1:]) for path in python]
    paths = [*map(Path, _SYSTEM), *python]
    paths += [path for pattern in _SYSTEM_SETTINGS for path in Path("/etc").glob(pattern)]
    for program in _other_runtimes():
        home = program.parent.parent
        paths += [program, home / "lib", home / "conf"] if program.name == "java" else [program]
    present = {path for path in paths if path.exists()}
    return sorted(path for path in present if present.isdisjoint(path.parents))
