"""Setting up and playing games over HTTP."""

import json
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from paperfleet.game.fleet import random_fleet
from paperfleet.game.grid import Grid
from paperfleet.notation.cells import fleet_to_json
from paperfleet.notation.house_rules import rules_from_json
from tests.support.programs import wait_for


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def refusal(response):
    """The status and the code, once the error's shape is checked."""
    error = response.json()["error"]
    assert error.keys() - {"line"} == {"code", "message"}
    assert error["message"]
    return response.status_code, error["code"]


@dataclass
class Party:
    """The people at one table. The first name is the host's."""

    http: object
    code: str
    tokens: dict

    @classmethod
    def gather(cls, http, names=("Red", "Blue"), **settings):
        made = ok(http.post("/api/games", json={"name": names[0], **settings}))
        party = cls(http, made["code"], {names[0]: made["token"]})
        for name in names[1:]:
            party.tokens[name] = ok(party.call("POST", "/players", name=name))["token"]
        return party

    @classmethod
    def start(cls, http, names=("Red", "Blue"), fleets=None, seed=0, **settings):
        party = cls.gather(http, names, **settings)
        rules, rng = rules_from_json(party.view()["rules"]), Random(seed)
        for name in names:
            ships = (fleets or {}).get(name) or fleet_to_json(random_fleet(rules, rng))
            ok(party.call("PUT", "/fleet", name, ships=ships))
        ok(party.call("POST", "/start", names[0]))
        return party

    def headers(self, who):
        return {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}

    def call(self, method, path="", who=None, /, **body):
        url = f"/api/games/{self.code}{path}"
        return self.http.request(method, url, headers=self.headers(who), json=body or None)

    def view(self, who=None):
        return ok(self.call("GET", "", who))

    def rematch(self, who):
        """The same people in the next game. They share their tokens with this party."""
        return Party(self.http, ok(self.call("POST", "/rematch", who))["code"], self.tokens)

    def link(self, who):
        return f"/g/{self.code}#{self.tokens[who]}"

    def fire(self, who, shots, round=None):
        number = round or len(self.view()["rounds"]) + 1
        return self.call("POST", "/rounds", who, round=number, shots=shots.split())

    def wait_for_a_person(self):
        """The view once no bot is to move."""

        def settled():
            if hasattr(self.http, "store"):  # on the site, it is the page that wakes a bot
                ok(self.http.post(f"/ui/games/{self.code}/bot-turn"))
            view = self.view()
            return (view["turn"] is None or view["turn"] in self.tokens) and view

        return wait_for(settled)

    def play_round(self):
        view = self.wait_for_a_person()
        if view["turn"] is None:
            return view
        return ok(self.fire(view["turn"], " ".join(first_salvo(view)), view["next_round"]))

    def play_out(self):
        while (view := self.play_round())["status"] == "playing":
            pass
        return view

    @contextmanager
    def events(self, who=None):
        """The events of a real server, one by one."""
        url = f"/api/games/{self.code}/events"
        with self.http.stream("GET", url, headers=self.headers(who)) as response:
            assert response.status_code == 200
            lines = response.iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))


def first_salvo(view):
    """A legal, full salvo for the player on turn: the first cells that are open."""
    shared = view["rules"]["base"] == "paper"
    rounds = [r for r in view["rounds"] if shared or r["player"] == view["turn"]]
    called = {cell for played in rounds for cell in played["shots"]}
    cells = map(str, Grid.parse(view["rules"]["grid"]))
    return [cell for cell in cells if cell not in called][: view["allowance"]]


def random_salvo(view, rng):
    return rng.sample(first_salvo(view | {"allowance": None}), view["allowance"])
