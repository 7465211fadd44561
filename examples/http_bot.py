"""A bot that plays on a paperfleet server, over HTTP.

    python examples/http_bot.py http://127.0.0.1:8000 K7M2QX    joins the room with that code
    python examples/http_bot.py http://127.0.0.1:8000           opens a game against cadet

To play a bot of your own, pass it to `play`.
"""

import argparse
import json
import sys
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

import paperfleet

RETRIES = 30
SILENCE_SECONDS = 60  # the server sends a heartbeat far more often


class Seat:
    """One player's place at one game."""

    def __init__(self, server: str, code: str | None, name: str) -> None:
        self.url, self.token = f"{server.rstrip('/')}/api/games", None
        if code:
            self.url += f"/{quote(code)}"
            self.token = self.send("POST", "/players", {"name": name})["token"]
        else:
            game = self.send("POST", "", {"rules": "paper", "name": name, "bots": ["cadet"]})
            self.url += f"/{game['code']}"
            self.token = game["token"]
        self.send("PUT", "/fleet", {"ships": "random"})
        if not code:
            self.send("POST", "/start")

    def open(self, method: str, path: str, body: dict | None = None):
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.url + path, data, headers, method=method)
        return urlopen(request, timeout=SILENCE_SECONDS)

    def send(self, method: str, path: str, body: dict | None = None) -> dict:
        with self.open(method, path, body) as answer:
            return json.load(answer)

    def states(self):
        """The game's state now, and after every change."""
        with self.open("GET", "/events") as stream:
            yield from (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))


def take_turn(seat: Seat, bot: paperfleet.Bot, name: str) -> None:
    with seat.open("GET", "/record") as notes:
        view = paperfleet.read_notes(notes.read(), me=name)
    if view.turn == name:
        number, shots = len(view.rounds) + 1, [str(cell) for cell in bot.fire(view)]
        seat.send("POST", "/rounds", {"round": number, "shots": shots})
        print(f"Round {number}: {' '.join(shots)}")


def play(seat: Seat, bot: paperfleet.Bot) -> list[str]:
    """Play to the end, through dropped connections and restarts. Returns the winners."""
    failures = 0
    while failures < RETRIES:
        try:
            for state in seat.states():
                failures = 0
                if "you" in state:
                    name = state["you"]["name"]
                if state["status"] == "finished":
                    return state["winners"]
                if state["turn"] == name:
                    take_turn(seat, bot, name)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500 and error.code != 429:
                raise
        failures += 1
        time.sleep(1)
    raise ConnectionError("it stopped answering")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a bot on a paperfleet server.")
    parser.add_argument("server", help="its address, like http://127.0.0.1:8000")
    parser.add_argument("code", nargs="?", help="a room to join")
    parser.add_argument("--name", default="Robot")
    parser.add_argument("--bot", default="admiral", help="cadet, captain, admiral or fleet-admiral")
    options = parser.parse_args()
    try:
        bot = paperfleet.load_bot(options.bot)
        winners = play(Seat(options.server, options.code, options.name), bot)
    except HTTPError as error:
        is_ours = error.headers.get_content_type() == "application/json"
        sys.exit(json.load(error)["error"]["message"] if is_ours else str(error))
    except (OSError, ValueError, paperfleet.PaperfleetError) as error:
        sys.exit(f"Can't play on {options.server}: {error}")
    print(f"{' and '.join(winners)} {'won' if len(winners) == 1 else 'tied'}.")


if __name__ == "__main__":
    main()
