"""The league's speed, its time and memory for 30 and 300 entrants, and its intervals' coverage."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from paperfleet.arena.league.ratings import MEAN_RATING, POINTS_PER_LOGIT, rate
from paperfleet.arena.league.schedule import schedule

AS_CLASS = """
import random
from paperfleet import Bot
class Mine(Bot):
    def fire(self, view):
        return random.sample(view.uncalled(), view.allowance)
"""
AS_PROGRAM = """
import json, random, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "game":
        random.seed(message["seed"])
        print('{"ships": "random"}', flush=True)
    elif message["type"] == "turn":
        shots = random.sample(message["uncalled"], message["allowance"])
        print(json.dumps({"shots": shots}), flush=True)
"""
# It uses only what the last release has too, and leaves out the bots' start.
TIME_A_MATCH = """
import sys, time, psutil
from paperfleet.arena.entrants import read_entrants
from paperfleet.arena.match import Match, play_games
from paperfleet.game.rules import built_in
def cpu():
    bots = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(bot.cpu_times()[:2]) for bot in bots)
match = Match(built_in(sys.argv[2]), read_entrants([sys.argv[1]] * 2), 101)
play_games(match, [1])
before = cpu()
assert not any(result.faults for result in play_games(match, range(2, 102)))
print(100 / (cpu() - before))
"""


def speed(folder, baseline):
    (folder / "a_class.py").write_text(AS_CLASS)
    (folder / "program.py").write_text(AS_PROGRAM)
    runs = {"class": ("a_class.py", {}), "JSON lines": ("program.py", {})}
    if baseline:
        runs = {"baseline class": ("a_class.py", {"PYTHONPATH": baseline})} | runs
    for rules in "paper", "classic":
        rates = {name: [] for name in runs}
        for _ in range(3):
            for name, (file, environment) in runs.items():
                command = [sys.executable, "-c", TIME_A_MATCH, folder / file, rules]
                printed = subprocess.check_output(command, env=os.environ | environment)
                rates[name].append(float(printed))
        shown = ", ".join(f"{name} {median(found):.0f}" for name, found in rates.items())
        print(f"{rules}, games a CPU second: {shown}", flush=True)


def whole_league(folder, entrants, *options):
    """Each process is sampled, as the time of those in a sandbox is not passed up to us."""
    bots, out = folder / f"bots{entrants}", folder / f"out{entrants}"
    bots.mkdir()
    for number in range(entrants):
        (bots / f"bot{number}.py").write_text(AS_PROGRAM)
    command = [sys.executable, "-m", "paperfleet", "league", bots, "--out", out, *options]
    league = psutil.Popen([*command, "--sandbox", "--json"], stdout=subprocess.DEVNULL)
    began, seconds, memory, samples = time.monotonic(), {}, 0, 0
    while league.poll() is None:
        total, samples = 0, samples + 1
        with suppress(psutil.Error):
            for process in [league, *league.children(recursive=True)]:
                with suppress(psutil.Error):
                    seconds[process] = sum(process.cpu_times()[:2])
                    total += process.memory_full_info().pss if samples % 5 == 0 else 0
        memory = max(memory, total)
        time.sleep(1)
    assert league.returncode == 0
    games = len(list((out / "games").iterdir()))
    size = sum(path.stat().st_size for path in out.rglob("*") if path.is_file())
    print(
        f"{entrants} entrants, {games:,} games: {sum(seconds.values()):.0f} s of CPU, "
        f"{time.monotonic() - began:.0f} s by the clock, {memory / 1e6:.0f} MB of memory, "
        f"{size / 1e6:.0f} MB of results",
        flush=True,
    )


def coverage(entrants, seats, meetings, budget):
    rng, covered = np.random.default_rng(0), []
    tables = np.array(schedule(entrants, seats, meetings, budget, 0))
    while len(covered) < 3000:
        strengths = rng.normal(size=entrants)
        places = (-strengths[tables] - rng.gumbel(size=tables.shape)).argsort().argsort()
        estimates = rate(entrants, zip(tables.tolist(), places.tolist(), strict=True))
        truths = MEAN_RATING + POINTS_PER_LOGIT * (strengths - strengths.mean())
        covered += [e.low < truth < e.high for e, truth in zip(estimates, truths, strict=True)]
    print(f"{entrants} entrants, {seats} a table, {len(tables):,} games: {np.mean(covered):.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "leagues", "coverage"])
    parser.add_argument("--baseline", metavar="SRC", help="the src folder of another version")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if "speed" in arguments.parts:
            speed(Path(scratch), arguments.baseline)
        if "leagues" in arguments.parts:
            whole_league(Path(scratch), 30)
            whole_league(Path(scratch), 300, "--budget", "1200")
    if "coverage" in arguments.parts:
        for league in (6, 2, 4, None), (30, 2, 10, None), (30, 4, 10, None), (300, 2, 10, 3000):
            coverage(*league)
