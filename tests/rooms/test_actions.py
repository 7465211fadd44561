"""A table's whole life with no server, as in a browser."""

import json
import subprocess
import sys

import orjson
import pytest

from paperfleet.rooms import actions, lobby, play, views
from paperfleet.rooms.bot_jobs import choose_salvo
from paperfleet.rooms.membership import room_of
from paperfleet.rooms.serialising import StoredGame, from_stored, to_stored


def test_nothing_that_a_browser_needs_imports_a_library_of_the_server():
    modules = "actions, bot_jobs, lobby, play, serialising, table, views"
    program = f"import sys; from paperfleet.rooms import {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    unwanted = {"fastapi", "starlette", "sqlalchemy", "orjson", "typer", "pydantic", "numpy"}
    assert unwanted.isdisjoint(loaded)


@pytest.mark.parametrize("rules", ["paper", "classic", "salvo"])
def test_a_game_is_played_stored_and_shown_with_plain_functions(rules):
    def reopened(table):
        again = from_stored(StoredGame(*json.loads(json.dumps(to_stored(table)))), room_of(table))
        for seat in (None, *table.seats):
            assert views.view_json(again, seat) == views.view_json(table, seat, orjson.dumps)
        return again

    table = actions.create_table('Łucja "}', "hash", ["cadet"], {"rules": rules})
    table = reopened(actions.change_settings(table, {"grid": "10x10", "hints": True}))
    table = reopened(
        lobby.start(lobby.place(table, 1, actions.choose_fleet(table.rules, "random")))
    )
    for number in 1, 2:
        seat = table.on_turn
        shots = [str(cell) for cell in choose_salvo("cadet", number, table.view(seat))]
        table = reopened(actions.fire_salvo(table, seat.id, number, shots))
    table = reopened(play.resign(table, 1))

    view = json.loads(views.view_json(table, None))
    assert (view["winners"], len(view["rounds"]), view["rules"]["grid"]) == (["Cadet"], 2, "10x10")
    assert "Łucja" in views.record_text(table, None)
    assert json.loads(views.view_json(reopened(lobby.rematch(table)), None))["status"] == "lobby"
