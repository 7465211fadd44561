import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.command import paperfleet_json
from tests.support.programs import wait_for
from tests.support.table import Party, ok

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_short_bot_beats_cadet():
    options = ("--games", 4, "--jobs", 1, "--move-seconds", 120)
    document = paperfleet_json("arena", f"{EXAMPLES / 'mybot.py'}:MyBot", "cadet", *options)
    assert document["faults"] == []
    assert document["bots"][0]["wins"] >= 3


@contextmanager
def http_bot(*args):
    command = [sys.executable, EXAMPLES / "http_bot.py", *args, "--bot", "cadet"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | {"no_proxy": "*"}, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_the_http_bot_plays_a_game_of_its_own(server):
    with http_bot(server.url) as bot:
        output, _ = bot.communicate()
    assert bot.returncode == 0, output
    assert output.startswith("Round 1: ")
    assert output.endswith((" won.\n", " tied.\n"))


def test_the_http_bot_joins_a_room_and_plays_through_a_restart(start_server):
    server = start_server()
    party = Party.gather(server.http, ["Red"], rules="salvo")
    ok(party.call("PUT", "/fleet", "Red", ships="random"))
    with http_bot(server.url, party.code, "--name", "R2 & Zoë") as bot:
        wait_for(lambda: [player["placed"] for player in party.view()["players"]] == [True, True])
        ok(party.call("POST", "/start", "Red"))
        party.play_round()
        server.restart()
        view = party.play_out()
        output, _ = bot.communicate()
    assert output.endswith(f"{view['winners'][0]} won.\n")


def test_the_http_bot_passes_on_the_servers_refusal(server):
    with http_bot(server.url, "222222") as bot:
        output, _ = bot.communicate()
    assert bot.returncode == 1
    assert output.strip() == server.http.get("/api/games/222222").json()["error"]["message"]
