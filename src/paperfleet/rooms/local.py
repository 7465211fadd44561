"""The routes of a game, for a browser with no server. The people at its table share the device.

Only settings are read with pydantic, so that a game starts and plays without loading it.
"""

import time
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import actions, hosting, lobby, play, standings
from paperfleet.rooms import local_games as games
from paperfleet.rooms.bot_jobs import choose_salvo
from paperfleet.rooms.local_games import find_access, host_access
from paperfleet.rooms.table import Table
from paperfleet.rooms.views import record_filename, record_text, view_json
from paperfleet.routing.answers import Download
from paperfleet.routing.local_routes import Request, Routes
from paperfleet.routing.tokens import hash_token, new_token

_GAME = "/api/games/{code}"

routes = Routes()


@routes.post("/api/rules")
def read_rules_file(request: Request) -> object:
    return actions.read_rules_file(request.value("toml", str))


@routes.post("/api/games")
def create_game(request: Request) -> dict[str, str]:
    from paperfleet.rooms.bodies import NewGame

    body, token = request.body(NewGame), new_token()
    table = actions.create_table(body.name, hash_token(token), body.bots or (), body.changes())
    return {"code": games.create(request.store, table).code, "token": token}


@routes.put("/ui/games/{code}")
def open_game(request: Request) -> bytes:
    """Make a game whose code and token the page chose while the engine was loading."""
    if not request.token:
        raise PaperfleetError("no_token", "A new game needs its host's token.")
    if not games.exists(request.store, code := request.params["code"]):
        name, bots = request.value("name", str), request.value("bots", list)
        changes = actions.SettingChanges(
            rules=request.value("rules", str), bot_pause=request.value("bot_pause", float)
        )
        table = actions.create_table(name, hash_token(request.token), bots, changes)
        games.create(request.store, table, code)
    return get_view(request)


@routes.get(_GAME)
def get_view(request: Request) -> bytes:
    access = find_access(request)
    return view_json(access.table, access.seat)


@routes.patch(_GAME)
def change_settings(request: Request) -> bytes:
    from paperfleet.rooms.bodies import GameSettings

    access = host_access(request)
    return access.save(actions.change_settings(access.table, request.body(GameSettings).changes()))


@routes.delete(_GAME)
def delete_game(request: Request) -> None:
    games.delete(request.store, host_access(request).table)


@routes.post(f"{_GAME}/players")
def join_game(request: Request) -> dict[str, str]:
    access, token = find_access(request), new_token()
    access.save(lobby.join(access.table, request.value("name", str), hash_token(token)))
    return {"token": token}


@routes.post(f"{_GAME}/bots")
def add_bot(request: Request) -> bytes:
    access = host_access(request)
    return access.save(lobby.add_bot(access.table, request.value("bot", str)))


@routes.put(f"{_GAME}/seats")
def order_seats(request: Request) -> bytes:
    access = host_access(request)
    return access.save(lobby.reorder(access.table, request.value("order", list)))


@routes.patch(f"{_GAME}/seats/{{seat}}")
def rename_player(request: Request) -> bytes:
    access, seat, name = find_access(request), request.number("seat"), request.value("name", str)
    return access.save(actions.rename_player(access.table, access.player.id, seat, name))


@routes.delete(f"{_GAME}/seats/{{seat}}")
def remove_seat(request: Request) -> None:
    access = find_access(request)
    access.save(actions.remove_seat(access.table, access.player.id, request.number("seat")))


@routes.post(f"{_GAME}/seats/{{seat}}/sit-in")
def sit_in(request: Request) -> bytes:
    """For someone who joined a rematch that was then deleted."""
    access = find_access(request)
    return access.save(hosting.sit_in(access.table, access.player.id, request.number("seat")))


@routes.post(f"{_GAME}/seats/{{seat}}/bot")
def hand_seat_to_bot(request: Request) -> bytes:
    access = host_access(request)
    bot = request.value("bot", str)
    return access.save(play.hand_to_bot(access.table, request.number("seat"), bot))


@routes.put(f"{_GAME}/fleet")
def place_fleet(request: Request) -> bytes:
    access = find_access(request)
    is_random = request.value("ships", object) == "random"
    rules = access.table.rules
    fleet = actions.choose_fleet(rules, "random" if is_random else request.value("ships", dict))
    return access.save(lobby.place(access.table, access.player.id, fleet))


@routes.delete(f"{_GAME}/fleet")
def withdraw_fleet(request: Request) -> bytes:
    access = find_access(request)
    return access.save(lobby.withdraw(access.table, access.player.id))


@routes.get(f"{_GAME}/fleet/random")
def suggest_fleet(request: Request) -> dict[str, dict[str, str]]:
    return {"ships": actions.suggest_fleet(find_access(request).table.rules)}


@routes.post(f"{_GAME}/start")
def start_game(request: Request) -> bytes:
    access = host_access(request)
    return access.save(lobby.start(access.table))


@routes.post(f"{_GAME}/rounds")
def fire_salvo(request: Request) -> bytes:
    access = find_access(request)
    number, shots = request.value("round", int), request.value("shots", list)
    return access.save(actions.fire_salvo(access.table, access.player.id, number, shots))


@routes.post("/ui/games/{code}/bot-turn")
def take_bot_turn(request: Request) -> dict[str, float | None]:
    """Fire for the bot whose turn it is, or say how many seconds its pause has left."""
    access = find_access(request)
    table, seat = access.table, access.table.on_turn
    if not (seat and seat.bot):
        _prepare_solver(table)
        return {"wait": None}
    # A pause that seems longer than it can be means that the device's clock was put back.
    if 0 < (wait := (table.due_at or 0) - time.time()) <= table.options.bot_pause:
        return {"wait": wait}
    shots = choose_salvo(seat.bot, seat.seed, table.view(seat))
    access.save(play.fire(table, seat.id, table.rounds_played + 1, shots))
    return {"wait": 0}


def _prepare_solver(table: Table) -> None:
    """Do its one-off work while a person is thinking, if a bot is going to need it."""
    if not table.finished and any(seat.bot not in (None, "cadet") for seat in table.seats):
        from paperfleet.solver import prepare

        prepare(table.rules)


@routes.post(f"{_GAME}/resign")
def resign(request: Request) -> bytes:
    access = find_access(request)
    return access.save(play.resign(access.table, access.player.id))


@routes.post(f"{_GAME}/rematch")
def rematch(request: Request) -> dict[str, str]:
    access = games.player_access(request)
    code = access.table.rematch
    if not (code and games.exists(request.store, code)):
        code = games.create(request.store, lobby.rematch(access.table)).code
        access.save(replace(access.table, rematch=code))
    return {"code": code}


@routes.get(f"{_GAME}/room")
def get_room(request: Request) -> object:
    tables = games.games_of_room(request.store, request.params["code"])
    return {"room": tables[0].room, "games": [table.code for table in tables]}


@routes.get(f"{_GAME}/standings")
def get_standings(request: Request) -> object:
    tables = games.games_of_room(request.store, find_access(request).table.code)
    results = [result for table in tables if (result := standings.result_of(table))]
    return standings.standings_json(results, standings.names_now(tables))


@routes.get(f"{_GAME}/record")
def get_record(request: Request) -> Download:
    access = find_access(request)
    record = record_text(access.table, access.seat)
    return Download(record, record_filename(access.table), "text/plain")
