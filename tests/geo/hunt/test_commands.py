"""`paperfleet geo hunt`, `finds` and `outing`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from paperfleet.cli.main import app
from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.files.gpx import write_caches
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.actions import import_trails, status_and_odds
from paperfleet.geo.hunt.commands import _advice
from paperfleet.geo.hunt.entries import Entry, Hunt
from paperfleet.geo.hunt.prompts import ask_about
from tests.support.hunts import HOME, field_notes, series_caches, series_gpx, trail_gpx

SAMPLE = Path(__file__).parents[2] / "fixtures" / "hunt-log-1.txt"


def geo(*args):
    return CliRunner().invoke(app, ["geo", *map(str, args)], catch_exceptions=False).stdout


@pytest.fixture
def series(tmp_path):
    (tmp_path / "series.gpx").write_bytes(series_gpx(found=["GC9034"]))
    return tmp_path / "series.gpx"


def test_hunt(tmp_path):
    result = json.loads(geo("hunt", SAMPLE, "--json", "--gpx", tmp_path / "solved.gpx"))
    destroyer = {"hits": 3, "position": {"lat": 40.20575, "lon": -111.6575}, "sunk": False}
    assert result["ships"]["destroyer"].items() >= destroyer.items()
    assert [ship["sunk"] for ship in result["ships"].values()] == [False] * 4 + [True]
    assert (result["final"], result["won"], result["next"][:2]) == (None, False, ["D5", "F5"])
    (saved,) = read_caches((tmp_path / "solved.gpx").read_bytes())
    assert (saved.name, saved.position) == ("destroyer pf1607", (40.20575, -111.6575))
    printed = geo("hunt", SAMPLE)
    assert "located  3 of 3  N 40° 12.345 W 111° 39.450" in printed
    assert "Go and find the destroyer's mystery." in printed


@pytest.mark.parametrize(
    ("log", "code"),
    [("A1: sub\nC3: sub", "impossible_reports"), ("A1: sub, A=1\nA2: sub, A=2", "contradiction")],
)
def test_a_log_that_cannot_be_right_is_an_error(tmp_path, log, code):
    (tmp_path / "log.txt").write_text(log)
    with pytest.raises(PaperfleetError, match="A1 and") as refusal:
        geo("hunt", tmp_path / "log.txt", "--json")
    assert (refusal.value.code, refusal.value.line) == (code, 2)


def test_finds_are_added_once_and_leave_the_rest_of_the_log_alone(tmp_path, series):
    log, notes = tmp_path / "log.txt", tmp_path / "visits.txt"
    log.write_bytes(b"# ours\r\na1 miss")
    notes.write_bytes(field_notes("GC9000", "GC9001", "GC1"))
    command = "finds", notes, "--log", log, "--caches", series, "--json"
    assert json.loads(geo(*command)) == {"added": ["A2"], "others": 1}
    assert json.loads(geo(*command))["added"] == []
    assert log.read_bytes() == b"# ours\r\na1 miss\r\nA2: found\r\n"


def test_asking_goes_on_until_the_answer_can_be_read(monkeypatch, capsys):
    answers = iter(["raft", "sub, digit 3 is 7", "sub, A=7", ""])
    monkeypatch.setattr(typer, "prompt", lambda *_, **__: next(answers))
    find = Entry("found", Cell.parse("C6"))
    assert ask_about(find, Hunt()) == Entry("hit", find.cell, "submarine", "A=7")
    assert len(capsys.readouterr().out.splitlines()) == 2
    assert ask_about(find, Hunt()) == find


def test_outing(tmp_path, series):
    route, sketch = tmp_path / "day.gpx", tmp_path / "day.svg"
    command = "outing", series, "--from", HOME, "--log", SAMPLE, "--count", 50
    plan = json.loads(geo(*command, "--gpx", route, "--map", sketch, "--json"))
    cells = [stop["cell"] for stop in plan["stops"]]
    assert [str(cache.cell) for cache in read_caches(route.read_bytes())] == cells
    assert "F5" in cells
    assert {"D5", "C6", "B2"}.isdisjoint(cells)  # found in the GPX, a miss, and missing
    assert sketch.read_text().count("data-cell") == 50
    assert "50. " in geo(*command, "--one-way")
    with pytest.raises(PaperfleetError, match="overwrite"):
        geo(*command, "--gpx", series)


def test_a_chance_short_of_certain_is_not_printed_as_certain():
    status, odds = status_and_odds(Hunt())
    chances = {Cell.parse("A1"): 0.996, Cell.parse("A2"): 0.004}
    assert _advice(status, replace(odds, chances=chances)) == (
        "Try next: A1 (over 99%), A2 (under 1%)."
    )


def test_an_outing_leaves_out_closed_caches_and_draws_trails(tmp_path):
    closed = {"E6": "disabled", "E4": "archived"}
    caches = [replace(cache, status=closed.get(str(cache.cell), "")) for cache in series_caches()]
    (tmp_path / "series.gpx").write_bytes(write_caches("Lakeside", caches))
    (tmp_path / "log.txt").write_text("E5: destroyer")
    (tmp_path / "trails.gpx").write_bytes(trail_gpx())
    command = "outing", tmp_path / "series.gpx", "--from", "E5", "--log", tmp_path / "log.txt"
    plan = json.loads(geo(*command, "--favour", "odds", "--json"))
    assert {one["cell"]: one["status"] for one in plan["left_out"]} == closed
    assert {stop["cell"] for stop in plan["stops"]} & {"D5", *closed} == {"D5"}
    printed = geo(*command, "--trails", tmp_path / "trails.gpx", "--map", tmp_path / "map.svg")
    assert "Left out as disabled: E6.\nLeft out as archived: E4." in printed
    assert 'class="trail"' in (tmp_path / "map.svg").read_text(encoding="utf-8")


def test_a_hunter_is_told_what_was_left_out_of_their_trails(tmp_path):
    walk = [[8.9 + (step > 20) / 10, 47.3 + step / 5000] for step in range(40)]
    file = json.dumps({"type": "LineString", "coordinates": walk}).encode()
    [note] = import_trails(file)["notes"]
    assert note.startswith("The trails jump 7.")
    (tmp_path / "walk.json").write_bytes(file)
    (tmp_path / "series.gpx").write_bytes(write_caches("Lakeside", series_caches()))
    command = "outing", tmp_path / "series.gpx", "--from", "E5", "--count", "1"
    command += "--trails", tmp_path / "walk.json", "--map", tmp_path / "map.svg"
    assert note in geo(*command)
    assert {"code": "trail_jump", "message": note} in json.loads(geo(*command, "--json"))[
        "warnings"
    ]


def test_ships_that_may_not_touch_leave_no_odds_beside_one(tmp_path):
    (tmp_path / "log.txt").write_text("Touching: no\nB2: patrol boat\nB3: patrol boat")
    odds = json.loads(geo("hunt", tmp_path / "log.txt", "--json"))["odds"]
    assert {"A1", "A2", "B4", "C3", "B5"} & odds.keys() == {"B5"}


def test_odds_that_are_estimates_say_so(tmp_path):
    ships = ", ".join(f"ship {number} 3" for number in range(1, 10))
    (tmp_path / "log.txt").write_text(f"Grid: 12x12\nShips: {ships}\nTouching: no\nA1: miss")
    assert "(about " in geo("hunt", tmp_path / "log.txt")
