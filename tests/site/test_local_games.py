"""Games and the coach as the engine answers them, without a browser."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from paperfleet.site.edition import engine_routes
from paperfleet.site.engine.answering import Router
from tests.support.routes import route_names
from tests.support.table import first_salvo

SAVED = Path(__file__).parents[1] / "fixtures/device-copy-1.json"


class Game:
    def __init__(self, local, people=1, **settings):
        made = local.post("/api/games", {"name": "Player 1", **settings}).json()
        self.local, self.code, self.host = local, made["code"], made["token"]
        self.path, self.ui = f"/api/games/{self.code}", f"/ui/games/{self.code}"
        self.tokens = {"Player 1": self.host}
        for name in (f"Player {number}" for number in range(2, people + 1)):
            self.tokens[name] = local.post(f"{self.path}/players", {"name": name}).json()["token"]

    def start(self):
        for token in self.tokens.values():
            assert self.local.put(f"{self.path}/fleet", {"ships": "random"}, token).status == 200
        assert self.local.post(f"{self.path}/start", token=self.host).status == 200
        return self

    def view(self, token=None):
        return self.local.get(self.path, token=token).json()

    def take_turn(self):
        view = self.view()
        if view["turn"] not in self.tokens:
            return self.local.post(f"{self.ui}/bot-turn")
        salvo = {"round": view["next_round"], "shots": first_salvo(view)}
        return self.local.post(f"{self.path}/rounds", salvo, self.tokens[view["turn"]])

    def play_out(self):
        while self.view()["status"] == "playing":
            answer = self.take_turn()
            assert answer.status == 200, answer.json()
        return self.view(self.host)


@pytest.mark.parametrize(
    ("rules", "bot"), [("paper", "captain"), ("classic", "admiral"), ("salvo", "cadet")]
)
def test_a_game_against_a_bot_with_a_hint_a_record_and_a_review(local, rules, bot):
    game = Game(local, rules=rules, bots=[bot]).start()
    hint = local.get(f"{game.ui}/hint", token=game.host).json()
    assert len(hint["salvo"]) == game.view()["allowance"]
    assert local.get(f"{game.ui}/review").json()["error"]["code"] == "not_finished"
    assert "fleets" not in game.view(game.host)

    end = game.play_out()
    assert end["winners"]
    assert bot.title() in local.get(f"{game.path}/record").content.decode()
    assert len(local.get(f"{game.ui}/review").json()["rounds"]) == len(end["rounds"])
    assert local.get(f"{game.ui}/review/1").json()["salvo"]


def test_twelve_people_each_see_their_own_fleet_alone_and_play_again(local):
    game = Game(local, people=12).start()
    assert local.post(f"{game.path}/players", {"name": "Late"}).status == 409
    assert "you" not in game.view()
    assert [game.view(token)["you"]["name"] for token in game.tokens.values()] == [*game.tokens]
    winners = game.play_out()["winners"]

    codes = {
        local.post(f"{game.path}/rematch", token=t).json()["code"] for t in game.tokens.values()
    }
    [again] = codes
    assert local.get(f"/api/games/{again}", token=game.host).json()["status"] == "lobby"
    assert winners[0] in local.get(f"/api/games/{again}/standings").content.decode()
    assert local.delete(f"/api/games/{again}", token=game.host).status == 204
    assert local.post(f"{game.path}/rematch", token=game.host).json()["code"] != again


def test_a_room_leads_to_its_present_game_whichever_is_deleted(local, monkeypatch):
    game = Game(local, rules="classic", bots=["cadet"])
    codes = [game.code]
    for clock in (3000.0, 2000.0, 1000.0):  # it is put back each time
        monkeypatch.setattr("time.time", lambda clock=clock: clock)
        local.post(f"{game.start().path}/resign", token=game.host)
        codes.append(local.post(f"{game.path}/rematch", token=game.host).json()["code"])
        game.path = f"/api/games/{codes[-1]}"
    room, [first, second, third, fourth] = f"/api/games/{game.code}/room", codes
    assert local.get(room).json()["games"][-1] == fourth

    def delete(code):
        assert local.delete(f"/api/games/{code}", token=game.host).status == 204

    delete(second)
    assert local.get(f"/api/games/{first}").json()["rematch"] == third
    delete(first)
    delete(fourth)
    assert local.get(room).json() == {"room": first, "games": [third]}
    assert local.get(f"/api/games/{third}").json()["rematch"] is None
    delete(third)
    assert (local.get(room).status, local.store) == (404, {})


def test_someone_who_joined_a_deleted_rematch_can_play_the_next(local):
    game = Game(local, bots=["cadet"]).start()
    local.post(f"{game.path}/resign", token=game.host)

    def rematch():
        return "/api/games/" + local.post(f"{game.path}/rematch", token=game.host).json()["code"]

    deleted = rematch()
    late = local.post(f"{deleted}/players", {"name": "Late"}).json()["token"]
    local.delete(deleted, token=game.host)
    again = rematch()
    players = local.get(again, token=late).json()["players"]
    assert [player["name"] for player in players] == ["Player 1", "Cadet", "Late"]


def test_the_site_has_every_route_of_a_game_but_those_that_need_a_server():
    hosted, ours = ({n for n in route_names(e) if "/games" in n} for e in ("server", "site"))
    assert ours - hosted == {"PUT /ui/games/{code}", "POST /ui/games/{code}/bot-turn"}
    assert {name for name in hosted - ours if "/mail" not in name and "/alerts" not in name} == {
        "GET /api/games/{code}/events",
        "POST /api/games/{code}/second-table",
    }


def test_a_stale_tab_cannot_play_a_round_again(local):
    game = Game(local, rules="classic", bots=["cadet"]).start()
    for shot, status in (("A1", 200), ("A1", 200), ("B2", 409)):
        salvo = {"round": 1, "shots": [shot]}
        assert local.post(f"{game.path}/rounds", salvo, game.host).status == status
    assert [each["shots"] for each in game.view()["rounds"]] == [["A1"]]


def test_a_bot_keeps_its_pause_even_if_the_clock_is_put_back(local, monkeypatch):
    game = Game(local, rules="classic", bots=["cadet"], bot_pause=10).start()
    game.take_turn()
    assert 0 < local.post(f"{game.ui}/bot-turn").json()["wait"] <= 10
    assert len(game.view()["rounds"]) == 1
    monkeypatch.setattr("time.time", lambda: 1.0)
    local.post(f"{game.ui}/bot-turn")
    assert len(game.view()["rounds"]) == 2


def test_opening_a_game_twice_makes_it_once(local):
    body = {"name": "Red", "rules": "salvo", "bots": ["cadet"], "bot_pause": 1}
    local.put("/ui/games/AB12", body, "secret")
    local.put("/api/games/AB12/fleet", {"ships": "random"}, "secret")
    assert local.put("/ui/games/AB12", body, "secret").json()["you"]["fleet"]
    assert local.put("/ui/games/AB12", body, "another").status == 401


def test_a_game_from_a_newer_edition_is_refused_and_left_alone(local):
    game = Game(local)
    key = f"game:{game.code}"
    local.store[key] = json.dumps(json.loads(local.store[key]) | {"version": 3})
    newer = dict(local.store)
    assert "newer" in local.delete(game.path, token=game.host).json()["error"]["message"]
    assert local.store == newer


def test_a_stored_game_of_version_1_opens(local):
    copy = json.loads(SAVED.read_text())
    local.store |= copy["engine"]
    [seat] = json.loads(copy["pages"]["seats"])["data"]
    view = local.get(f"/api/games/{seat['code']}", token=seat["token"]).json()
    assert (view["turn"], len(view["rounds"])) == ("Zoë", 2)
    assert view["you"]["fleet"]["sub"] == "D1-D2"


def test_blocked_storage_stops_only_what_needs_it():
    router, rules = Router(engine_routes()), json.dumps({"toml": 'base = "paper"'}).encode()
    assert router.answer("POST", "/api/rules", None, rules, None).status == 200
    assert router.answer("POST", "/api/games", None, b'{"name": "Red"}', None).status == 507
    assert b"needs_server" in router.answer("POST", "/ui/link", None, b"{}", {}).content


def test_a_game_against_the_cadet_loads_no_library():
    script = """
import json, sys
from paperfleet.site.engine.answering import Router
router, store = Router(json.loads(sys.argv[1])), {}
for method, path, body in [
    ("PUT", "/ui/games/A", {"name": "Zoë", "rules": "classic", "bots": ["cadet"], "bot_pause": 0}),
    ("PUT", "/api/games/A/fleet", {"ships": "random"}),
    ("POST", "/api/games/A/start", {}),
    ("POST", "/api/games/A/rounds", {"round": 1, "shots": ["A1"]}),
    ("POST", "/ui/games/A/bot-turn", {}),
]:
    content = json.dumps(body, ensure_ascii=False).encode()
    answer = router.answer(method, path, "token", content, store)
    assert answer.changes, answer
    store |= answer.changes
assert not {"numpy", "pydantic", "asyncio", "charset_normalizer", "cachetools"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script, json.dumps(engine_routes())], check=True)
