"""A database of each released format opens whole, on either engine, and can be played on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory

from paperfleet.server.store import migrations
from paperfleet.server.store.copying import move
from paperfleet.server.store.location import Location
from tests.support.mailroom import text_of
from tests.support.post import Post
from tests.support.table import Party, ok

SAMPLES = sorted((Path(__file__).parents[2] / "fixtures").glob("database-*.sql"))


def cut_to(answer, known):
    """An answer without the keys that it has gained since."""
    if isinstance(answer, dict) and isinstance(known, dict):
        return {key: cut_to(answer[key], known[key]) for key in answer if key in known}
    if isinstance(answer, list) and isinstance(known, list) and len(answer) == len(known):
        return list(map(cut_to, answer, known))
    return answer


def test_the_newest_format_has_a_sample():
    newest = ScriptDirectory(str(Path(migrations.__file__).parent)).get_current_head()
    assert SAMPLES[-1].stem == f"database-{newest}"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_a_sample_opens_and_plays_on(sample, make_client, database_url, tmp_path):
    file = tmp_path / "sample.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(sample.read_text(encoding="utf-8"))
    if moved := database_url.startswith("postgresql"):
        move(Location.parse(file), Location.parse(database_url))
    client = make_client(database_url if moved else file, workers=False)
    known = json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))

    for call in known["calls"]:
        headers = {"Authorization": f"Bearer {call['token']}"} if call["token"] else {}
        answer = client.request(call["method"], call["path"], headers=headers, json=call["body"])
        assert cut_to(ok(answer), call["answer"]) == call["answer"]

    assert len(Party(client, **known["games"]["classic"]).play_round()["rounds"]) == 4
    post = Post(client, party=Party(client, known["games"]["by mail"]["code"], {}))
    post.hand_in(known["reply"].encode())  # its salvo is short, so it is read back
    post.answer(next(each for each in post.letters() if "YES to fire" in text_of(each)), "YES")
    assert post.party.view()["rounds"][1]["hits"] == {"Red": {"battleship": 2}}
