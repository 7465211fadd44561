"""Rules that also exist in the browser. both-languages.test.js reads the same fixtures."""

import json
from pathlib import Path

import pytest

from paperfleet.coach.places import places_left
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.grid import MAX_SIDE, Cell, Grid
from paperfleet.game.marks import marks_on
from paperfleet.game.reports import agrees
from paperfleet.game.rules import BUILT_IN
from paperfleet.geo.hunt.assembly import assemble
from paperfleet.geo.hunt.entries import Entry
from paperfleet.geo.hunt.log import write_entry
from paperfleet.notation.cells import fleet_from_json, fleet_to_json, read_shots
from paperfleet.notation.house_rules import MAX_RULES_BYTES, rules_from_json
from paperfleet.notation.spoken import read_report, write_report
from paperfleet.notation.summary import round_to_json
from paperfleet.routing.tokens import read_code
from paperfleet.text import count_of, percent

FIXTURES = Path(__file__).parents[1] / "fixtures/both-languages"


def cases(name):
    return pytest.mark.parametrize("case", json.loads((FIXTURES / f"{name}.json").read_bytes()))


@cases("typed-shots")
def test_typed_shots(case):
    try:
        read = {"cells": [str(cell) for cell in map(Grid(12, 12).check, read_shots(case["text"]))]}
    except PaperfleetError as error:
        read = {"problem": error.message}
    assert {"text": case["text"], **read} == case


@cases("typed-fleets")
def test_typed_fleets(case):
    ships = [{"name": "cruiser", "length": 3}, {"name": "sub", "length": 2}]
    rules = rules_from_json({"grid": "6x8", "ships": ships, **case["rules"]})
    try:
        fleet = fleet_to_json(fleet_from_json(rules, case["typed"]))
    except PaperfleetError:
        fleet = None
    assert fleet == case["fleet"]


@cases("crowded-rules")
def test_crowded_rules(case):
    ships = [{"name": f"ship {n}", "length": size} for n, size in enumerate(case["lengths"])]
    try:
        fits = bool(rules_from_json({**case["rules"], "ships": ships}).one_layout())
    except PaperfleetError:
        fits = False
    assert fits == case["fits"]


@cases("games")
def test_shots_left_damage_boxes_marks_and_reports(case):
    rules = rules_from_json(case["rules"])
    fleets = {name: fleet_from_json(rules, ships) for name, ships in case["fleets"].items()}
    game = Game.start(rules, list(fleets), fleets)
    for played, expected in zip(case["rounds"], case["Blue after each round"], strict=True):
        game = game.fire(played["player"], [*map(Cell.parse, played["shots"])])
        view = game.public
        assert round_to_json(view.rounds[-1], rules.reports) == played
        assert view.shots_of("Blue") == expected["shots"]
        if rules.reports == "count":
            hits = [r.number for r, report in view.evidence("Blue") for _ in range(report.count)]
            assert {"fleet": hits} == expected["boxes"]
        else:
            assert view.damage("Blue") == expected["boxes"]
        marks = marks_on(view, "Blue").items()
        assert [str(cell) for cell, mark in marks if mark.result == "hit"] == expected["sure hits"]
        if report := view.rounds[-1].reports.get("Blue"):
            # The page words a sinking in its own way, which a record must read as the same report.
            heard = read_report(rules, expected["says"])
            assert (heard.sunk, agrees(heard, report)) == (report.sunk, True)
            assert report.sunk or expected["says"] == f"{write_report(report)}."


@cases("wrecks")
def test_a_wreck_is_a_sunk_ship_that_the_solver_leaves_one_place(case):
    rules = rules_from_json(case["rules"])
    fleets = {name: fleet_from_json(rules, ships) for name, ships in case["fleets"].items()}
    game = Game.start(rules, list(fleets), fleets)
    for played in case["rounds"]:
        game = game.fire(played["player"], [*map(Cell.parse, played["shots"])])
    sunk = [ship for played in case["rounds"] for ship in played["sunk"].get("Blue", [])]
    left = {ship: places_left(game.public)["Blue"][ship]["places"] for ship in sunk}
    wrecks = {ship: places[0] for ship, places in left.items() if len(places) == 1}
    assert wrecks == case["Blue's wrecks"]


@cases("chances")
def test_chances(case):
    assert percent(case["chance"], case["exact"]) == case["words"]


@cases("counts")
def test_counts(case):
    assert count_of(case["count"], "hit") == case["words"]


@cases("room-codes")
def test_room_codes(case):
    assert read_code(case["text"]) == case["code"]


@cases("limits")
def test_limits(case):
    games = {base: [rules.title, rules.max_players] for base, rules in BUILT_IN.items()}
    assert case == {"games": games, "longest side": MAX_SIDE, "rules bytes": MAX_RULES_BYTES}


@cases("hunt-cards")
def test_hunt_cards(case):
    assembly = assemble(case["cards"])
    assert (assembly.position and str(assembly.position)) == case["position"]
    assert (assembly.progress, bool(assembly.faults)) == (case["progress"], case["faulty"])


@cases("hunt-entries")
def test_hunt_entries(case):
    cell = case["entry"].get("cell")
    entry = Entry(**case["entry"] | {"cell": cell and Cell.parse(cell)})
    assert [entry.place, entry.label, write_entry(entry)] == [
        case[key] for key in ("place", "label", "line")
    ]
