"""Time each reader on a file, and on one ten times the size: python benchmarks/readers/run.py

A reader whose cost grows in step with its file has the same two ratios.
"""

import time
import zipfile
from dataclasses import replace
from io import BytesIO
from random import Random

from paperfleet.game.engine import Game
from paperfleet.game.fleet import random_fleet
from paperfleet.game.grid import Grid
from paperfleet.game.rules import PAPER
from paperfleet.geo.cache import Cache
from paperfleet.geo.files.gpx import write_caches
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.field_notes import read_field_notes
from paperfleet.geo.hunt.log import read_log
from paperfleet.geo.position import Position
from paperfleet.mail.replies.message import parse_message
from paperfleet.mail.replies.orders import Context
from paperfleet.mail.replies.reader import read_reply
from paperfleet.notation.reader import read_record
from paperfleet.notation.writer import write_record

LARGEST = Grid(26, 26)
REPEATS = 9


def caches(count):
    rng = Random(1)
    return [
        Cache(f"GC{1000 + n}", f"Cache {n}", Position(40 + rng.random(), -111 - rng.random()))
        for n in range(count)
    ]


def gpx(count):
    return write_caches("Series", caches(count), {})


def zipped(count):
    with zipfile.ZipFile(buffer := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("1.gpx", gpx(count))
    return buffer.getvalue()


def spreadsheet(count):
    return "\n".join(["Name,Position", *(f"{c.name},{c.position}" for c in caches(count))]).encode()


def field_notes(count):
    return "\n".join(
        f'{c.code},2026-05-01T10:00Z,Found it,"Thanks"' for c in caches(count)
    ).encode()


def hunt_log(count):
    return "\n".join(["Grid: 26x26", *(f"{cell}: miss" for cell in list(LARGEST)[:count])]).encode()


def record(rounds):
    rules, rng, players = replace(PAPER, grid=LARGEST), Random(1), ["Red", "Blue", "Green"]
    game = Game.start(rules, players, {player: random_fleet(rules, rng) for player in players})
    for _ in range(rounds):
        game = game.fire(game.public.turn, [rng.choice(game.public.uncalled())])
    return write_record(game.public, game.fleets).encode()


def plain_reply(lines):
    return b"Subject: Re: round 2\n\nC3, C8\n\nOn Monday, Ann wrote:\n" + b"> Round 1: A1\n" * lines


def html_reply(lines):
    history = b"<p>Round 1: A1</p>" * lines
    return b"Content-Type: text/html\n\n<p>C3, C8</p><blockquote>" + history + b"</blockquote>"


def read_mail(data):
    return read_reply(parse_message(data), Context(PAPER))


READERS = [
    ("GPX", read_caches, gpx, 100, "caches"),
    ("Pocket Query", read_caches, zipped, 100, "caches"),
    ("CSV", read_caches, spreadsheet, 100, "caches"),
    ("field notes", read_field_notes, field_notes, 100, "finds"),
    ("hunt log", read_log, hunt_log, 60, "entries"),
    ("record", read_record, record, 40, "rounds"),
    ("plain mail", read_mail, plain_reply, 200, "lines"),
    ("HTML mail", read_mail, html_reply, 200, "lines"),
]


def seconds(read, data):
    times = []
    for _ in range(REPEATS):
        start = time.thread_time()
        read(data)
        times.append(time.thread_time() - start)
    return min(times)


def main():
    print(f"{'':<28}{'time':>10}{'ten times':>12}{'bytes':>8}{'cost':>8}")
    for name, read, make, count, unit in READERS:
        usual, large = make(count), make(10 * count)
        short, long = seconds(read, usual), seconds(read, large)
        print(
            f"{f'{name}, {count} {unit}':<28}{short * 1e3:>7.1f} ms{long * 1e3:>9.1f} ms"
            f"{len(large) / len(usual):>7.1f}x{long / short:>7.1f}x"
        )


if __name__ == "__main__":
    main()
