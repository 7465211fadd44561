"""`paperfleet admin`, beside a running server, on both databases."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from paperfleet.cli.main import app
from paperfleet.errors import PaperfleetError
from paperfleet.server.store.database import sole_use
from tests.support.command import paperfleet
from tests.support.hunts import host, sample_series
from tests.support.mailroom import text_of
from tests.support.post import Post
from tests.support.programs import wait_for
from tests.support.table import Party, ok, refusal

FUTURE = "2999-01-01"


@pytest.fixture
def admin(database_url, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another machine"))

    def run(*args, as_json=True):
        flags = ["--database", database_url, *["--json"] * as_json]
        done = CliRunner().invoke(app, ["admin", *args, *flags], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if as_json else done.stdout

    return run


@pytest.fixture
def client(make_client, database_url):
    return make_client(database_url, workers=False)


def ids(listed):
    return {item["id"] for kind in ("games", "series", "hunts") for item in listed[kind]}


def hunt_from(client, log):
    return ok(client.post("/ui/hunts/from-log", content=log))["token"]


def sync(client, token):
    return client.post("/ui/hunts/sync", json={}, headers={"Authorization": f"Bearer {token}"})


def test_a_new_link_is_announced_and_a_deletion_ends_the_streams(start_server, database_url, admin):
    party = Party.start(start_server(database=database_url).http, ["Red", "Zoë"])
    with party.events("Zoë") as red_hears, party.events("Red") as lost_phone:
        next(red_hears), next(lost_phone)
        where = "--database", database_url, "--url", "https://games.example.org/"
        made = json.loads(paperfleet("admin", "link", party.code.lower(), "red", *where).stdout)
        assert refusal(party.call("GET", "", "Red")) == (401, "bad_token")
        party.tokens["Red"] = made["token"]
        assert made["link"] == f"https://games.example.org{party.link('Red')}"
        assert party.view("Red")["you"]["host"]
        told = next(event for event in red_hears if event.get("notices"))["notices"][-1]["text"]
        assert told.startswith("The server's owner made a new link for Red.")
        assert not any(event.get("notices") for event in lost_phone)
        ok(party.fire("Red", "A1"))

        assert ids(admin("delete", party.code)) == {party.code}
        assert refusal(party.call("GET", "", "Zoë")) == (404, "unknown_game")
        list(red_hears)  # it ends


def test_a_link_holds_in_the_rematch_too(client, admin):
    party = Party.start(client)
    ok(party.call("POST", "/resign", "Blue"))
    rematch = Party(client, ok(party.call("POST", "/rematch", "Red"))["code"], party.tokens)
    token = admin("link", party.code, "Blue")["token"]
    assert refusal(rematch.call("GET", "", "Blue")) == (401, "bad_token")
    party.tokens["Blue"] = token
    assert party.view("Blue")["you"]["name"] == rematch.view("Blue")["you"]["name"] == "Blue"


@pytest.mark.slow
def test_mail_follows_a_link_and_goes_with_its_game(client, admin, tmp_path):
    post = Post(client)
    post.start_with_gran()
    admin("link", post.party.code, "Gran")
    assert "new link" in text_of(post.letter())
    admin("delete", post.party.code)
    assert post.letters() == []  # with no mailbox, a deleted game's last letter is not saved
    wait_for(lambda: not list(tmp_path.glob("unsent-mail/*")))
    wait_for(lambda: not any(b"gran@" in file.read_bytes() for file in tmp_path.glob("*.db*")))


@pytest.mark.slow
def test_everything_is_listed_and_can_be_deleted(client, admin):
    assert admin("list", as_json=False) == "In all: nothing.\n"
    began = datetime.now().astimezone().replace(microsecond=0)
    party, series = Party.start(client), host(client, sample_series())
    tokens = [hunt_from(client, f"Hunt: Lake {n}\nC6: miss\n") for n in range(2)]
    before = admin("list")
    assert [item["name"] for item in before["hunts"]] == ["Lake 1", "Lake 0"]
    assert [item["name"] for item in before["games"] + before["series"]] == [
        "Red, Blue",
        "Lakeside",
    ]
    assert all(datetime.fromisoformat(kind[0]["last_used"]) >= began for kind in before.values())
    party.play_round()
    assert admin("list")["games"][0]["bytes"] > before["games"][0]["bytes"] > 500
    assert "In all: 1 game, 1 series and 2 hunts, " in admin("list", as_json=False)

    for typed in series["id"], before["hunts"][0]["id"], tokens[0]:
        admin("delete", typed)
    assert ids(admin("list")) == {party.code}
    assert [sync(client, token).status_code for token in tokens] == [404, 404]
    for args, words in [
        (("delete", series["id"]), "No game, series or hunt"),
        (("delete", ""), "No game, series or hunt"),
        (("link", party.code, "Mauve"), "The players are Red and Blue"),
        (("link", "AAAAAA", "Red"), "no game with that code"),
        (("prune", "--before", "1/2/2026"), "a date like"),
    ]:
        with pytest.raises(PaperfleetError, match=words):
            admin(*args)


def test_a_prune_takes_only_what_is_finished_and_old(client, admin):
    over, played_on, _, _ = (Party.start(client) for _ in range(4))
    Party.gather(client), host(client, sample_series())
    for party in over, played_on:
        ok(party.call("POST", "/resign", "Blue"))
    never_begun = ok(over.call("POST", "/rematch", "Red"))["code"]
    rematch = Party(client, ok(played_on.call("POST", "/rematch", "Red"))["code"], played_on.tokens)
    for name in rematch.tokens:
        ok(rematch.call("PUT", "/fleet", name, ships="random"))
    ok(rematch.call("POST", "/start", "Red"))
    won, under_way = hunt_from(client, "Hunt: Won\nWon\n"), hunt_from(client, "C6: miss\n")
    everything = ids(admin("list"))

    assert ids(admin("prune", "--before", "2001-01-01")) == set()
    doomed = admin("prune", "--before", FUTURE, "--dry-run")
    assert {game["id"] for game in doomed["games"]} == {over.code, never_begun}
    assert ([hunt["name"] for hunt in doomed["hunts"]], doomed["series"]) == (["Won"], [])
    assert ids(admin("list")) == everything
    assert ids(admin("prune", "--before", FUTURE)) == ids(doomed)
    assert ids(admin("list")) == everything - ids(doomed)
    assert refusal(over.call("GET")) == (404, "unknown_game")
    assert (sync(client, won).status_code, sync(client, under_way).status_code) == (404, 200)


def test_it_makes_no_database_and_upgrades_none_under_an_older_server(tmp_path):
    def listed():
        args = ["admin", "list", "--json", "--database", str(file)]
        return json.loads(CliRunner().invoke(app, args, catch_exceptions=False).stdout)

    file = tmp_path / "old.db"
    with pytest.raises(PaperfleetError, match="There is no database"):
        listed()
    assert not file.exists()
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(
            (Path(__file__).parents[1] / "fixtures/database-0004.sql").read_text()
        )
    with sole_use(file), pytest.raises(PaperfleetError, match="older version"):
        listed()
    assert all(listed().values())
