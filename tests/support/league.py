"""Small bots in files, and leagues of them, for the arena's and the league's tests."""

import json
import sys
from contextlib import closing
from textwrap import dedent, indent

from typer.testing import CliRunner

from paperfleet.arena.entrants import read_entrant
from paperfleet.arena.league.checking import try_out
from paperfleet.arena.players import Limits, make_player
from paperfleet.arena.processes.launching import Confinement
from paperfleet.cli.main import app
from tests.support.positions import house_rules

PATIENT = 120  # seconds
SMALL = house_rules("4x4", [2, 2], shots=1)


def write_program(path, turn="", start="", game=""):
    """A bot that speaks JSON lines. It runs `turn` and `game` before its usual answers."""
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        "import json, os, subprocess, sys, time\n"
        f"{dedent(start)}\n"
        "for line in sys.stdin:\n"
        "    message = json.loads(line)\n"
        "    if message['type'] == 'game':\n"
        f"{indent(dedent(game), ' ' * 8)}\n"
        "        print(json.dumps({'ships': 'random'}), flush=True)\n"
        "    if message['type'] == 'turn':\n"
        f"{indent(dedent(turn), ' ' * 8)}\n"
        "        print(json.dumps({'shots': message['uncalled'][:1]}), flush=True)\n",
        encoding="utf-8",
    )
    return path


def as_executable(path):
    executable = path.with_suffix("")
    executable.write_text(f"#!{sys.executable}\n{path.read_text()}", newline="\r\n")
    return executable


def player_of(path, seconds=PATIENT, megabytes=1024, sandbox=False, hidden=()):
    limits = Limits(seconds, Confinement(megabytes, sandbox, tuple(map(str, hidden))))
    return closing(make_player(read_entrant(str(path)), limits))


def faults_of(path, games=1, rules=SMALL, **limits):
    """Of the first game that has any, against cadet."""
    with player_of(path, **limits) as player:
        *_, last = try_out("ada", player, rules, 2, games)
    return [str(fault) for fault in last.faults]


def run_league(*args):
    """In this process, to save starting one. Gives the document, and the notes."""
    options = ["--jobs", 1, "--move-seconds", PATIENT, "--grid", "7x7", "--json"]
    done = CliRunner().invoke(app, [*map(str, ["league", *options, *args])], catch_exceptions=False)
    return json.loads(done.stdout), done.stderr
