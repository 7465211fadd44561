"""Who may call the routes of games. `tests/server/test_roles.py` explains the names."""

from tests.support.table import Party

GAME, UI = "/api/games/{code}", "/ui/games/{code}"

HOST = {"host"}
PLAYERS = {"host", "player", "other player"}
VISITORS = PLAYERS | {"spectator"}
THEIR_OWN = {"player"}  # the seat and the address in each path are this player's

GUARDED = {
    f"GET {GAME}": (VISITORS, None),
    f"GET {GAME}/events": (VISITORS, None),
    f"GET {GAME}/record": (VISITORS, None),
    f"GET {GAME}/fleet/random": (VISITORS, None),
    f"POST {GAME}/players": (VISITORS, {"name": "Gold"}),
    f"POST {GAME}/second-table": (VISITORS, {"name": "Gold"}),
    f"GET {GAME}/election": (VISITORS, None),
    f"POST {GAME}/seats/{{seat}}/vote": (PLAYERS, None),
    f"DELETE {GAME}/seats/{{seat}}/bot": (HOST, None),
    f"PUT {GAME}/fleet": (PLAYERS, {"ships": "random"}),
    f"POST {GAME}/rounds": (PLAYERS, {"round": 1, "shots": ["A1"]}),
    f"POST {GAME}/resign": (PLAYERS, None),
    f"POST {GAME}/rematch": (PLAYERS, None),
    f"PATCH {GAME}/seats/{{seat}}": (THEIR_OWN, {"name": "Gold"}),
    f"DELETE {GAME}/seats/{{seat}}": (THEIR_OWN | HOST, None),
    f"PATCH {GAME}": (HOST, {"hints": True}),
    f"DELETE {GAME}": (HOST, None),
    f"POST {GAME}/start": (HOST, None),
    f"POST {GAME}/bots": (HOST, {"bot": "cadet"}),
    f"PUT {GAME}/seats": (HOST, {"order": [3, 2, 1]}),
    f"POST {GAME}/seats/{{seat}}/link": (HOST, None),
    f"POST {GAME}/seats/{{seat}}/bot": (HOST, None),
    f"POST {GAME}/seats/{{seat}}/host": (HOST, None),
    f"POST {GAME}/seats/{{seat}}/sit-out": (THEIR_OWN | HOST, None),
    f"POST {GAME}/seats/{{seat}}/sit-in": (THEIR_OWN | HOST, None),
    f"POST {GAME}/pencil-players": (HOST, {"name": "Gran"}),
    f"PUT {GAME}/seats/{{seat}}/fleet": (HOST, {"ships": "random"}),
    f"POST {GAME}/seats/{{seat}}/rounds": (HOST, {"round": 1, "shots": ["A1"]}),
    f"DELETE {GAME}/fleet": (PLAYERS, None),
    f"POST {GAME}/remarks": (PLAYERS, {"text": "Take that!"}),
    f"POST {GAME}/stand-in": (PLAYERS, None),
    f"POST {GAME}/leave": (PLAYERS, None),
    f"PUT {UI}": (PLAYERS, {"name": "Red"}),
    f"POST {UI}/bot-turn": (VISITORS, None),
    f"GET {UI}/presence": (PLAYERS, None),
    f"POST {UI}/presence": (PLAYERS, None),
    f"GET {GAME}/standings": (VISITORS, None),
    f"PUT {GAME}/results/{{result}}": (HOST, {"players": ["Red", "Blue"], "winners": ["Red"]}),
    f"DELETE {GAME}/results/{{result}}": (HOST, None),
}
OPEN = {"GET /g/{code}", "POST /api/games", "POST /api/rules", f"GET {GAME}/room"}


def set_up(world):
    party = Party.gather(world.client, ["Red", "Blue", "Green"])
    world.places |= {"code": party.code, "seat": 2, "result": "first"}
    world.tokens |= {
        "host": party.tokens["Red"],
        "player": party.tokens["Blue"],
        "other player": party.tokens["Green"],
        "other host": Party.gather(world.client, ["Red"]).tokens["Red"],
    }
    return party
