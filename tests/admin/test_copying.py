import os
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event

from tests.support.command import paperfleet_json
from tests.support.programs import wait_for
from tests.support.table import Party, ok


def test_a_backup_taken_during_play_restores(make_client, database_url, tmp_path):
    party = Party.start(make_client(database_url), grid="26x26")
    rounds = party.play_round()["rounds"]
    out = tmp_path / "backup.db"
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(paperfleet_json, "backup", out, "--database", database_url)
        while not backup.done():
            party.play_round()
    assert backup.result() == {"file": str(out), "games": 1}

    restored = Party(make_client(out), party.code, party.tokens)
    kept = restored.view("Red")["rounds"]
    assert rounds == kept[:1]
    assert kept == party.view()["rounds"][: len(kept)]
    assert restored.play_out()["winners"]


def test_a_backup_harms_nothing(make_client, tmp_path):
    def error(*args):
        return paperfleet_json("backup", *args)["error"]["code"]

    live, old = tmp_path / "live.db", tmp_path / "old.db"
    make_client(live)
    old.write_text("last week")
    before = set(tmp_path.iterdir())
    assert error(old, "--database", live) == "exists"
    assert error(live, "--database", live, "--force") == "usage"
    assert error(old, "--database", tmp_path / "misspelt.db", "--force") == "bad_database"
    assert error(tmp_path / "no/folder.db", "--database", live) == "unwritable"
    assert (old.read_text(), set(tmp_path.iterdir())) == ("last week", before)


@pytest.mark.slow
def test_a_delete_does_not_wait_for_a_backup_and_is_scrubbed_after_it(make_client, tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in (live, tmp_path / "live.db-wal"))

    client = make_client(live := tmp_path / "live.db")
    party, database = (
        Party.start(client, ["Wilhelmina", "Blue"]),
        client.app.state.services.database,
    )
    statements = []
    event.listen(database.engine, "checkout", lambda c, *_: c.set_trace_callback(statements.append))
    with closing(sqlite3.connect(live)) as backup:
        backup.executescript("BEGIN; SELECT * FROM games")
        ok(party.call("DELETE", "", "Wilhelmina"))
        checkpoint = statements.index("PRAGMA wal_checkpoint(TRUNCATE)")
        assert "PRAGMA busy_timeout=10" in statements[:checkpoint]
        assert (tmp_path / "live.db-wal").stat().st_size
    wait_for(lambda: not (tmp_path / "live.db-wal").stat().st_size)
    assert b"Wilhelmina" not in on_disk()


def test_a_backup_clears_up_after_killed_ones_and_nothing_else(make_client, tmp_path):
    make_client(live := tmp_path / "live.db")
    (folder := tmp_path / "backups").mkdir()
    with subprocess.Popen(["true"]) as ended:
        pass
    dead = {
        f".monday.db.{ended.pid}.part{ending}": b"SQLite format 3\0" for ending in ("", "-journal")
    }
    kept = {f".under-way.db.{os.getpid()}.part": b"", f".film.{ended.pid}.part": b"not ours"}
    for name, content in (dead | kept).items():
        (folder / name).write_bytes(content)
    paperfleet_json("backup", folder / "tuesday.db", "--database", live)
    assert {file.name for file in folder.iterdir()} == {*kept, "tuesday.db"}


def test_games_move_from_sqlite_to_postgresql(start_server, make_client, postgres):
    server, target = start_server(), postgres.new_database()
    party = Party.start(server.http, ["Zoë", "Blue"])
    party.play_round()
    view, move = party.view("Zoë"), ("move", target, "--database", server.database)
    assert paperfleet_json(*move)["error"]["code"] == "database_in_use"
    server.stop()
    assert paperfleet_json(*move)["games"] == 1
    assert paperfleet_json(*move)["error"]["code"] == "not_empty"

    moved = Party(make_client(target), party.code, party.tokens)
    assert moved.view("Zoë") == view
    assert moved.play_out()["winners"]
