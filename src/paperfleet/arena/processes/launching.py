"""The command, folder and environment that an author's file is run with."""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from paperfleet.arena.entrants import BotFile, Program
from paperfleet.arena.faults import BotFaultError
from paperfleet.arena.processes.sandbox import BOT_FOLDER, in_sandbox, sandbox_environment

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_ES_MODULE = re.compile(rb"""^(import\s+[\w{*"']|export\s|(for )?await\s)""", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Confinement:
    """A league's limits, beyond the time for a move. The arena has none."""

    megabytes: int
    sandbox: bool
    hidden: tuple[str, ...] = ()  # real paths that no bot may see


@dataclass(frozen=True, slots=True)
class Launch:
    command: list[str]
    environment: dict[str, str]
    working_folder: Path | None
    file: str  # the bot's path, as its process sees it


def prepare_launch(bot: BotFile | Program, folder: Path, confinement: Confinement | None) -> Launch:
    """Copy the bot into the empty `folder`, so that what runs is what was read, on any machine."""
    name = Path(bot.path).name
    if name.lower().endswith(".js"):  # Node goes by the suffix, and older ones by nothing else
        name = name[:-2] + ("mjs" if _ES_MODULE.search(bot.content) else "js")
    (folder / name).write_bytes(bot.content)
    (folder / name).chmod(0o700)
    walled = confinement is not None and confinement.sandbox
    file = f"{BOT_FOLDER}/{name}" if walled else str(folder / name)
    if isinstance(bot, BotFile):
        # -P keeps files in the current folder from standing in for the standard library.
        command = [sys.executable, "-P", "-u", "-m", "paperfleet.arena.bot_process"]
        file = file if confinement else bot.path  # in the arena it may import its neighbours
    else:
        command = _command(file, confinement)
    environment = sandbox_environment() if walled else dict(os.environ)
    environment["PYTHONHASHSEED"] = "0"  # so that sets repeat their order
    if confinement is None:
        return Launch(command, environment, None, file)
    if walled:
        command = in_sandbox(command, folder, confinement.hidden)
    return Launch(command, environment | _ONE_THREAD, folder, file)


def _command(file: str, confinement: Confinement | None) -> list[str]:
    suffix = Path(file).suffix.lower()
    if suffix == ".py":
        return [sys.executable, "-P", "-u", file]
    if suffix == ".java":
        # Java fills its heap before it collects, so the heap must fit within the limit.
        heap = [f"-Xmx{confinement.megabytes * 2 // 3}m"] if confinement else []
        return [_runtime("java", "a JDK"), "-XX:+UseSerialGC", "-XX:-UsePerfData", *heap, file]
    return [_runtime("node", "Node.js"), file] if suffix in (".js", ".mjs", ".cjs") else [file]


def _runtime(program: str, title: str) -> str:
    if found := shutil.which(program):
        return str(Path(found).resolve())
    raise BotFaultError(f"needs {title}, and this machine has no {program} command.")
