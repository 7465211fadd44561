"""Whatever is tried in any of its games, and whichever commits fail, a room stays one thing."""

import os
import sqlite3
from contextlib import contextmanager, nullcontext
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from paperfleet.rooms import store
from tests.support.table import ok

EXAMPLES = int(os.environ.get("ROOMS", 8))  # set it higher for a longer search
RULES = {"base": "paper", "grid": "5x5", "ships": [{"name": "sub", "length": 2, "shots": 1}]}
MOST_GAMES = 4

picks = st.integers(0, 11)
# Mostly the host, who may do most. Otherwise any token that there has been.
callers = st.one_of(st.none(), st.none(), picks)
fails = st.sampled_from([False, False, False, True])


class Servers:
    """They take turns to answer, so each must hear of the other's changes."""

    def __init__(self, clients):
        self.clients, self.turn = clients, count()
        for client in clients:
            client.app.state.services.turns._start = lambda code: None  # bots never fire

    def request(self, *call, **options):
        return self.clients[next(self.turn) % len(self.clients)].request(*call, **options)

    def stored(self):
        tables = store.rooms, store.games, store.moves, store.room_games, store.paper_results
        with self.clients[0].app.state.services.database.engine.connect() as connection:
            # Reading may note a game's result, and a sweep may claim a bot's turn.
            passing = {store.room_games.c.result, store.games.c.due_at}
            columns = [[c for c in table.c if c not in passing] for table in tables]
            return [set(connection.execute(select(*each))) for each in columns]

    @contextmanager
    def failing(self):
        """After the transaction's every write."""

        def fail(*_arguments):
            raise sqlite3.OperationalError("database or disk is full")

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(store, "_announce", fail)
            yield


class Engine:
    def __init__(self, local):
        self.request, self.entries = local.http.request, local.store

    def stored(self):
        return dict(self.entries)

    @contextmanager
    def failing(self):
        """The engine answers, and then the browser won't store its changes."""
        before = self.stored()
        yield
        self.entries.clear()
        self.entries.update(before)


class Room(RuleBasedStateMachine):
    def __init__(self, edition):
        super().__init__()
        self.edition, self.names = edition, (f"Player {number}" for number in count(1))
        self.games, self.tokens, self.revoked = [], {}, []  # tokens are by seat

    def send(self, method, code, path="", token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self.edition.request(
            method, f"/api/games/{code}{path}", headers=headers, json=body or None
        )

    def views(self):
        return [ok(self.send("GET", code)) for code in self.games]

    def attempt(self, method, path, game=-1, caller=None, fail=False, host_only=True, **body):
        """The answer, if it was done. Otherwise None, and nothing has changed."""
        everyone = [*self.tokens.values(), *self.revoked]
        token = self.tokens[self.host] if caller is None else everyone[caller % len(everyone)]
        call = method, self.games[game % len(self.games)], path, token
        before = self.edition.stored(), self.views()
        with self.edition.failing() if fail else nullcontext():
            answer = self.send(*call, **body)
        assert answer.status_code < 500 or (fail and answer.status_code == 503), answer.text
        if fail or not answer.is_success:
            assert (self.edition.stored(), self.views()) == before
            return None
        assert token == self.tokens[self.host] if host_only else token not in self.revoked
        return answer

    def revoke(self, seat):
        if seat in self.tokens:
            self.revoked.append(self.tokens.pop(seat))

    def follow_host_who_went(self, seat):
        if seat == self.host:
            [self.host] = hosts_in(ok(self.send("GET", self.games[-1])))
            assert self.host != seat

    def a_seat(self, pick):
        return pick % self.seats_made + 1

    @initialize(games=st.integers(0, 2))
    def gather(self, games):
        body = {"name": next(self.names), "rules": RULES}
        made = ok(self.edition.request("POST", "/api/games", json=body))
        self.games, self.tokens = [made["code"]], {1: made["token"]}
        self.host = self.seats_made = 1
        for _ in range(2):
            self.join(fail=False)
        for _ in range(games):
            self.finish()
            self.rematch(game=-1, caller=None, fail=False)

    @precondition(lambda self: len(self.tokens) < 5)
    @rule(fail=fails)
    def join(self, fail):
        if answer := self.attempt("POST", "/players", fail=fail, name=next(self.names)):
            self.seats_made += 1
            self.tokens[self.seats_made] = answer.json()["token"]

    @rule()
    def start(self):
        for seat, token in self.tokens.items():
            row, column = "ABCDE"[seat % 5], seat // 5 % 4 + 1
            ships = {"sub": f"{row}{column}-{row}{column + 1}"}
            self.send("PUT", self.games[-1], "/fleet", token, ships=ships)
        self.attempt("POST", "/start")

    @rule()
    def finish(self):
        self.start()
        for token in self.tokens.values():
            self.send("POST", self.games[-1], "/resign", token)

    @precondition(lambda self: len(self.games) < MOST_GAMES)
    @rule(game=st.just(-1) | picks, caller=callers, fail=fails)
    def rematch(self, game, caller, fail):
        if answer := self.attempt("POST", "/rematch", game, caller, fail, host_only=False):
            if game % len(self.games) == len(self.games) - 1:
                self.games.append(answer.json()["code"])
            assert answer.json()["code"] in self.games

    @rule(seat=picks, game=picks, caller=callers, fail=fails)
    def new_link(self, seat, game, caller, fail):
        seat = self.a_seat(seat)
        if answer := self.attempt("POST", f"/seats/{seat}/link", game, caller, fail):
            self.revoke(seat)
            self.tokens[seat] = answer.json()["token"]

    @rule(seat=picks, game=picks, caller=callers, fail=fails)
    def pass_the_role_on(self, seat, game, caller, fail):
        if self.attempt("POST", f"/seats/{self.a_seat(seat)}/host", game, caller, fail):
            self.host = self.a_seat(seat)

    @rule(seat=picks, fail=fails)
    def remove(self, seat, fail):
        if self.attempt("DELETE", f"/seats/{(seat := self.a_seat(seat))}", fail=fail):
            self.revoke(seat)
            self.follow_host_who_went(seat)

    @rule(seat=picks, caller=callers, fail=fails)
    def hand_to_a_bot(self, seat, caller, fail):
        seat = self.a_seat(seat)
        if self.attempt("POST", f"/seats/{seat}/bot", -1, caller, fail, bot="cadet"):
            self.revoke(seat)
            self.follow_host_who_went(seat)

    @precondition(lambda self: len(self.games) > 1)
    @rule(game=picks, caller=callers, fail=fails)
    def delete(self, game, caller, fail):
        if self.attempt("DELETE", "", game, caller, fail):
            assert self.send("GET", self.games.pop(game % len(self.games))).status_code == 404

    @rule(game=picks, caller=callers, fail=fails)
    def enter_a_result(self, game, caller, fail):
        result = {"players": ["Gran", next(self.names)], "winners": ["Gran"]}
        self.attempt("PUT", f"/results/{game % 2}", game, caller, fail, **result)

    @rule(game=picks, caller=callers, fail=fails)
    def remark(self, game, caller, fail):
        self.attempt("POST", "/remarks", game, caller, fail, host_only=False, text="Hello")

    @rule(game=picks, fail=fails)
    def the_host_leaves(self, game, fail):
        if self.attempt("POST", "/leave", game, fail=fail):
            self.follow_host_who_went(self.host)

    @rule(fail=fails)
    def someone_else_takes_the_hosts_seat(self, fail):
        other = {"name": next(self.names), "same_person": False}
        if self.attempt("PATCH", f"/seats/{self.host}", fail=fail, **other):
            self.seats_made += 1
            self.tokens[self.seats_made], self.host = self.tokens.pop(self.host), self.seats_made

    @invariant()
    def every_game_has_the_one_host_and_leads_to_the_next(self):
        views = self.views()
        assert [hosts_in(view) for view in views] == [[self.host]] * len(views)
        assert [view["rematch"] for view in views] == [*self.games[1:], None]
        assert ok(self.send("GET", self.games[0], "/room"))["games"] == self.games

    @invariant()
    def a_token_opens_every_game_or_none(self):
        assert self.host in self.tokens
        for code in self.games:
            for seat, token in self.tokens.items():
                assert ok(self.send("GET", code, "", token))["member"]["seat"] == seat
            for token in self.revoked:
                assert self.send("GET", code, "", token).status_code == 401


def hosts_in(view):
    return [person["seat"] for person in view["players"] + view["sitting_out"] if person["host"]]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["site", "sqlite", "postgresql"])
def test_a_room_has_one_host_and_no_revoked_token_and_a_refusal_changes_nothing(kind, request):
    if kind == "site":
        edition = Engine(request.getfixturevalue("local"))
    else:
        shared = kind == "postgresql" and request.getfixturevalue("postgres").new_database()
        make = request.getfixturevalue("make_client")
        edition = Servers([make(shared, workers=False) for _ in range(2 if shared else 1)])
    chosen = settings(max_examples=EXAMPLES, stateful_step_count=20)
    run_state_machine_as_test(lambda: Room(edition), settings=chosen)
