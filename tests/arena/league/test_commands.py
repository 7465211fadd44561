import csv
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest
from typer.testing import CliRunner

from paperfleet.arena.league.folder import Folder, open_folder
from paperfleet.cli.main import app
from paperfleet.notation.reader import read_record
from tests.support.league import PATIENT, run_league, write_program
from tests.support.programs import wait_for
from tests.support.records import refusal

CADETS = ("cadet", "cadet", "--no-sandbox")
FIXTURES = Path(__file__).parents[2] / "fixtures"


def records(out):
    return {path.name: path.read_text(encoding="utf-8") for path in (out / "games").iterdir()}


def test_a_class_is_rated_and_its_broken_bots_hurt_only_themselves(tmp_path, monkeypatch):
    bots, out = tmp_path / "class", tmp_path / "out"
    write_program(bots / "=Zoë;=1.py")
    (bots / "bo.py").write_text("x = 1\nclass (")
    (bots / "huge.js").write_text(" " * 2000)
    (bots / "notes.txt").write_text("Marks")
    monkeypatch.setattr("paperfleet.arena.entrants.MAX_SOURCE_BYTES", 1999)
    document, notes = run_league(bots, "cadet", "--out", out, "--games", 2, "--no-sandbox")
    assert "notes.txt" in notes
    assert "trusting the bots" in notes
    assert "guessed" not in notes
    assert "Before round 1, bo crashed at line 2: SyntaxError" in notes
    assert "huge.js is larger than the limit" in notes
    rows = {row["name"]: row for row in document["standings"]}
    assert {name: (row["games"], row["faults"]) for name, row in rows.items()} == {
        **dict.fromkeys(["=Zoë;=1", "cadet"], (6, 0)),
        **dict.fromkeys(["bo", "huge"], (6, 6)),
    }
    assert [(rows[name]["rank"], rows[name]["wins"]) for name in list(rows)[2:]] == [(3, 0)] * 2

    for game in json.loads((out / "results.json").read_text())["games"]:
        view = read_record((out / game["record"]).read_bytes()).game.public
        assert game["winners"] == (list(view.winners) if len(game["faults"]) < 2 else [])
    table = csv.DictReader((out / "standings.csv").read_text("utf-8-sig").splitlines())
    assert {row["name"] for row in table} == {"'=Zoë;'=1", "cadet", "bo", "huge"}
    assert document["seed"].bit_length() > 90
    published = [path for path in out.rglob("*.*") if ".league" not in path.parts]
    assert not any(str(document["seed"]).encode() in path.read_bytes() for path in published)


def test_the_seed_repeats_a_league_of_tables(tmp_path):
    league = (*CADETS, "cadet", "cadet", "cadet", "--players", 4, "--games", 3)
    first, _ = run_league(*league, "--out", tmp_path / "a")
    again, notes = run_league(*league, "--out", tmp_path / "b", "--seed", first["seed"])
    assert "can be guessed" in notes
    assert (again, records(tmp_path / "b")) == (first, records(tmp_path / "a"))
    for game in json.loads((tmp_path / "a/results.json").read_text())["games"]:
        view = read_record((tmp_path / "a" / game["record"]).read_bytes()).game.public
        assert dict(zip(game["players"], game["places"], strict=True)) == view.places


def test_a_changed_entrant_replays_only_its_own_games(tmp_path):
    ada, out = write_program(tmp_path / "ada.py"), tmp_path / "out"
    league = (ada, *CADETS, "--out", out, "--games", 2, "--rules", "classic")
    first, before = run_league(*league)[0], records(out)
    write_program(ada, start="# better")
    changed, notes = run_league(*league)
    assert changed["played"] == 4
    assert "will no longer show 4 of its games" in notes
    assert (len(records(out)), len(records(out).keys() & before)) == (6, 2)
    write_program(ada)
    assert (run_league(*league)[0], records(out)) == (first | {"played": 0}, before)
    assert "no longer" not in run_league(*league)[1]


def test_the_teacher_is_told_which_file_got_a_number(tmp_path):
    for name in "ada.js", "Ada.py", "cadet.py":
        (tmp_path / name).write_text("(")
    out = tmp_path / "out"
    _, notes = run_league(tmp_path, "cadet", "--out", out, "--games", 1, "--no-sandbox")
    assert [line for line in notes.splitlines() if "plays as" in line] == [
        f'{tmp_path / file} plays as "{name}", since another bot has its name.'
        for file, name in [("ada.js", "ada 2"), ("cadet.py", "cadet 2")]
    ]


def test_a_league_that_is_interrupted_says_how_to_carry_on(tmp_path, monkeypatch):
    monkeypatch.setattr(Folder, "add", Mock(side_effect=KeyboardInterrupt))
    done = CliRunner().invoke(app, ["league", *CADETS, "--out", str(tmp_path), "--jobs", "1"])
    assert done.exit_code == 130
    assert "the same command carries on" in done.stderr


def test_a_league_stored_in_the_first_format_carries_on_with_all_its_games(tmp_path):
    stored = json.loads((FIXTURES / "league-1.json").read_text(encoding="utf-8"))
    (bots := tmp_path / "class").mkdir()
    for name, source in stored["files"].items():
        (bots / name).write_bytes(source.encode())
    (private := tmp_path / "out/.league").mkdir(parents=True)
    with closing(sqlite3.connect(private / "league.db")) as database:
        database.executescript((FIXTURES / "league-1.sql").read_text(encoding="utf-8"))
    document, _ = run_league(bots, "--out", private.parent, *stored["options"])
    assert document == stored["document"] | {"played": 0}
    assert records(private.parent) == stored["records"]
    assert len(list(tmp_path.glob("out/replays/*.js"))) == len(stored["records"])


def test_faults_stand_until_they_are_retried(tmp_path):
    ada = write_program(tmp_path / "ada.py", start=f"open({str(tmp_path / 'needed')!r})")
    league = (ada, *CADETS, "--out", tmp_path / "out", "--games", 1)
    run_league(*league)
    (tmp_path / "needed").touch()
    for options, played, faults in ([], 0, 2), (["--retry-faults"], 2, 0), ([], 0, 0):
        document, _ = run_league(*league, *options)
        assert document["played"] == played
        assert sum(row["faults"] for row in document["standings"]) == faults


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")
def test_a_killed_league_leaves_nothing_running_and_carries_on(tmp_path):
    go, stuck, out = tmp_path / "go", tmp_path / "stuck", tmp_path / "out"
    wait = f"""
        if not os.path.exists({str(go)!r}):
            open({str(stuck)!r}, "w").close()
            time.sleep(100)
    """
    league = (write_program(tmp_path / "zed.py", wait), *CADETS, "--games", 2, "--seed", 1)
    options = ("--out", out, "--jobs", 2, "--move-seconds", PATIENT, "--grid", "7x7")
    command = [sys.executable, "-m", "paperfleet", "league", *map(str, (*league, *options))]
    with subprocess.Popen(command) as process:
        try:
            wait_for(lambda: stuck.exists() and any(out.glob("games/*.txt")))
            family = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()
    wait_for(lambda: not any(map(is_alive, family)), seconds=60)
    go.touch()
    resumed, _ = run_league(*league, "--out", out)
    whole, _ = run_league(*league, "--out", tmp_path / "whole")
    assert 4 <= resumed["played"] < 6
    assert (resumed["standings"], records(out)) == (whole["standings"], records(tmp_path / "whole"))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_dask_plays_the_same_league(tmp_path):
    pytest.importorskip("distributed")
    league = (write_program(tmp_path / "ada.py"), *CADETS, "--games", 2, "--seed", 1)
    here, _ = run_league(*league, "--out", tmp_path / "a")
    assert run_league(*league, "--out", tmp_path / "b", "--dask", "local")[0] == here


def test_what_would_lose_or_mix_results_is_refused(tmp_path, monkeypatch):
    def refused(*options):
        return refusal(run_league, *CADETS, "--games", 1, "--out", *options).message

    (tmp_path / "index.html").write_text("Our school")
    assert "is not a league's" in refused(tmp_path)
    assert "is a file" in refused(tmp_path / "index.html")
    assert "is for two players" in refused(tmp_path / "out", "--rules", "classic", "--players", 3)
    assert "Can't read absent.py" in refused(tmp_path / "out", "absent.py")
    (tmp_path / "ada.sh").write_text("read line")
    assert "a first line like #!/bin/sh" in refused(tmp_path / "out", tmp_path / "ada.sh")
    with open_folder(tmp_path / "out") as folder:
        folder.seed(1)
        assert "Another league is running" in refused(tmp_path / "out")
    assert "has another seed" in refused(tmp_path / "out", "--seed", 2)
    monkeypatch.setenv("PATH", "")
    assert "bubblewrap is not installed" in refused(tmp_path / "out", "--sandbox")


def test_a_student_sees_the_fault_the_message_and_what_was_printed(tmp_path):
    ada = write_program(tmp_path / "ada.py", "print('aiming', file=sys.stderr); message['cells']")
    command = ["check-bot", str(ada), "--move-seconds", str(PATIENT)]
    error = CliRunner().invoke(app, command).exception
    assert error.message.startswith("In round 1, ada crashed at line 9: KeyError: 'cells'")
    assert '{"type": "turn", "allowance": 7' in error.message
    assert "    aiming\n" in error.message
    write_program(ada)
    assert "ada made no fault" in CliRunner().invoke(app, command).stdout
