"""Whatever has happened, and whoever is gone for good, the others can finish and play again."""

import asyncio
import os
from contextlib import closing

import httpx2
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from paperfleet.app import ServerServices, create_app
from paperfleet.rooms import actions
from paperfleet.server.services import Settings
from paperfleet.server.store.database import Database
from paperfleet.server.store.location import Location
from tests.support.table import first_salvo, ok

NAMES = ["Red", "Blue", "Green", "Gold"]
SHORT_GAME = {"base": "paper", "grid": "5x5", "ships": [{"name": "sub", "length": 2, "shots": 7}]}
ROWS = dict(zip([*NAMES, "Gran"], "ABCDE", strict=True))
LONG_ENOUGH = {"live": {"seconds": 121}, "slow": {"days": 3.1}}
EXAMPLES = int(os.environ.get("FAMILIES", 20))  # set it higher for a longer search

anyone = st.sampled_from(NAMES)
a_seat = st.integers(1, 6)


class Server:
    """The real routes and database. The test fires for the bots, so that a run can be repeated."""

    def __init__(self, folder, runner, database):
        self.folder, self.runner, self.database = folder, runner, database
        self.app = create_app(self.new_services())
        transport = httpx2.ASGITransport(self.app)
        self.http = httpx2.AsyncClient(transport=transport, base_url="http://test")

    def new_services(self):
        return ServerServices(Settings(self.folder, rate_limits=False), self.database)

    def restart(self):
        self.app.state.services = self.new_services()

    def send(self, method, path, token=None, /, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = self.runner.run(
            self.http.request(method, path, headers=headers, json=body or None)
        )
        assert answer.status_code < 500, answer.text
        return answer

    def fire_for_a_bot(self, view):
        def fire(table):
            return actions.fire_salvo(
                table, table.on_turn.id, view["next_round"], first_salvo(view)
            )

        self.runner.run(self.app.state.services.games.change(view["code"], fire))


class Family(RuleBasedStateMachine):
    """Anyone tries anything, and is often refused. Everyone knows only the room's first code."""

    def __init__(self, server, clock):
        super().__init__()
        self.server, self.clock, self.tokens = server, clock, {}
        self.known = None  # the room's games

    @initialize(
        pace=st.sampled_from(list(LONG_ENOUGH)),
        gone=anyone,
        games=st.integers(0, 2),
        go=st.booleans(),
    )
    def gather(self, pace, gone, games, go):
        self.pace, self.gone = pace, gone
        days = 1 if pace == "slow" else None
        made = ok(
            self.server.send("POST", "/api/games", name="Red", rules=SHORT_GAME, days_per_turn=days)
        )
        self.room, self.tokens["Red"] = made["code"], made["token"]
        self.join("Blue")
        self.join("Green")
        for _ in range(games):
            self.start()
            self.play_to_the_end()
            self.rematch("Blue")
        if go:
            self.start()

    def games(self):
        if self.known is None:
            self.known = ok(self.server.send("GET", f"/api/games/{self.room}/room"))["games"]
        return self.known

    def call(self, who, method, path="", back=0, /, **body):
        """In the present game, or `back` games before it."""
        games = self.games()
        code = games[max(0, len(games) - 1 - back)]
        if path == "/rematch" or (method, path) == ("DELETE", ""):
            self.known = None
        return self.server.send(method, f"/api/games/{code}{path}", self.tokens.get(who), **body)

    def view(self):
        return ok(self.call(None, "GET"))

    def people(self):
        view = self.view()
        return view["players"] + view["sitting_out"]

    def host(self):
        return next(person["name"] for person in self.people() if person["host"])

    @rule(who=anyone)
    def join(self, who):
        if (answer := self.call(None, "POST", "/players", name=who)).is_success:
            self.tokens[who] = answer.json()["token"]

    @rule(who=anyone, what=st.sampled_from(["/leave", "/resign", "/stand-in"]))
    def act_alone(self, who, what):
        self.call(who, "POST", what)

    @rule(
        who=st.none() | anyone,
        seat=a_seat,
        what=st.sampled_from(["/bot", "/host", "/sit-out", "/sit-in", "remove"]),
    )
    def act_on_a_seat(self, who, seat, what):
        method, path = ("DELETE", "") if what == "remove" else ("POST", what)
        host, name = self.host(), self.name_of(seat)
        answer = self.call(who or host, method, f"/seats/{seat}{path}")
        is_final = what == "remove" or (what == "/bot" and who in (None, host))
        if answer.is_success and is_final and not self.call(name, "GET", "?unattended").is_success:
            self.tokens.pop(name, None)

    def name_of(self, seat):
        return next((person["name"] for person in self.people() if person["seat"] == seat), None)

    @rule(seat=a_seat, back=st.integers(0, 1))
    def new_link(self, seat, back):
        if (name := self.name_of(seat)) in ROWS:
            answer = self.call(self.host(), "POST", f"/seats/{seat}/link", back)
            if answer.is_success:
                self.tokens[name] = answer.json()["token"]
                assert ok(self.call(name, "GET"))["member"]["name"] == name

    @rule(with_pencil=st.booleans())
    def add_a_seat(self, with_pencil):
        if with_pencil:
            self.call(self.host(), "POST", "/pencil-players", name="Gran")
        else:
            self.call(self.host(), "POST", "/bots", bot="cadet")

    @precondition(lambda self: self.tokens and len(self.games()) > 1)
    @rule(back=st.integers(0, 2))
    def delete(self, back):
        self.call(self.host(), "DELETE", "", back)

    @rule(who=anyone)
    def rematch(self, who):
        self.call(who, "POST", "/rematch")

    @rule(seat=a_seat, what=st.sampled_from(["/bot", "/host", "/sit-out", "remove"]))
    def open_a_rematch_and_think_better_of_it(self, seat, what):
        self.play_to_the_end()
        self.rematch(self.host())
        self.join("Gold")
        self.new_link(2, back=0)
        self.act_on_a_seat(None, seat, what)
        if len(self.games()) > 1:
            self.delete(back=0)

    @rule()
    def restart(self):
        self.server.restart()

    @rule(who=anyone)
    def stand_in_after_a_wait(self, who):
        self.clock.wait(**LONG_ENOUGH[self.pace])
        self.call(who, "POST", "/stand-in")

    @rule()
    def start(self):
        host = self.host()
        for player in self.view()["players"]:
            self.place(player, host)
        self.call(host, "POST", "/start")

    def place(self, player, in_charge):
        row = ROWS.get(player["name"], "E")
        ships = {"sub": f"{row}4-{row}5"}
        if player["pencil"]:
            return self.call(in_charge, "PUT", f"/seats/{player['seat']}/fleet", ships=ships)
        return player["bot"] or self.call(player["name"], "PUT", "/fleet", ships=ships)

    @rule()
    def play_a_round(self):
        if (view := self.view())["turn"]:
            self.fire(view, self.host())

    @rule()
    def play_to_the_end(self):
        while (view := self.view())["turn"]:
            self.fire(view, self.host())
            if self.view()["version"] == view["version"]:
                break

    def fire(self, view, in_charge):
        player = next(player for player in view["players"] if player["name"] == view["turn"])
        salvo = {"round": view["next_round"], "shots": first_salvo(view)}
        if player["bot"]:
            self.server.fire_for_a_bot(view)
        elif player["pencil"]:
            self.call(in_charge, "POST", f"/seats/{player['seat']}/rounds", **salvo)
        else:
            self.call(player["name"], "POST", "/rounds", **salvo)

    def teardown(self):
        if self.tokens:
            self.tokens.pop(self.gone, None)
            if self.someone_in_charge():
                self.finish()
                ok(self.call(self.someone_in_charge(), "POST", "/rematch"))
                self.begin()

    def someone_in_charge(self):
        """Time passes, and those who remain look in. None if nobody remains."""
        self.clock.wait(**LONG_ENOUGH[self.pace])
        here = list(self.tokens)
        for name in here:
            assert ok(self.call(name, "GET"))["member"]["name"] == name
        view = self.view()
        for name in (self.host(), view["stand_in"]):
            if name in here:
                return name
        if here:
            ok(self.call(here[0], "POST", "/stand-in"))
        return here[0] if here else None

    def begin(self):
        in_charge = self.someone_in_charge()
        for player in self.view()["players"]:
            if player["name"] == self.gone and not player["bot"]:
                ok(self.call(in_charge, "POST", f"/seats/{player['seat']}/sit-out"))
            else:
                self.place(player, in_charge)
        while len(self.view()["players"]) < 2:
            ok(self.call(in_charge, "POST", "/bots", bot="cadet"))
        assert ok(self.call(in_charge, "POST", "/start"))["status"] == "playing"

    def finish(self):
        if self.view()["status"] == "lobby":
            self.begin()
        while (view := self.view())["turn"]:
            in_charge = self.someone_in_charge()
            player = next(player for player in view["players"] if player["name"] == view["turn"])
            if player["name"] == self.gone and not player["bot"]:
                ok(self.call(in_charge, "POST", f"/seats/{player['seat']}/bot"))
            else:
                self.fire(self.view(), in_charge)
            assert self.view()["version"] > view["version"]


@pytest.mark.slow
def test_those_who_remain_can_finish_and_start_the_next_game(tmp_path, clock):
    location = Location.parse(tmp_path / "games.db")
    with asyncio.Runner() as runner, closing(Database(location)) as database:
        server = Server(tmp_path, runner, database)
        chosen = settings(max_examples=EXAMPLES, stateful_step_count=15)
        run_state_machine_as_test(lambda: Family(server, clock), settings=chosen)
