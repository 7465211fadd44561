"""Bots that speak JSON lines, and all that one can do wrong. Each bad bot here is bounded."""

import json
import os
import pickle
import socket
import sys

import psutil
import pytest

from paperfleet.arena import players
from paperfleet.arena.entrants import BotFile, Program, read_entrant, read_entrants
from paperfleet.arena.faults import BotFaultError
from paperfleet.arena.league.checking import try_out
from paperfleet.arena.match import Match, play_games
from paperfleet.arena.messages import Opening
from paperfleet.arena.processes import usage
from paperfleet.arena.processes.sandbox import why_no_sandbox
from paperfleet.game.rules import CLASSIC, PAPER
from paperfleet.notation.reader import read_record
from paperfleet.notation.summary import game_to_json
from tests.support.league import (
    PATIENT,
    SMALL,
    as_executable,
    faults_of,
    player_of,
    write_program,
)
from tests.support.programs import missing, wait_for

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


@pytest.fixture
def ada(tmp_path):
    return tmp_path / "ada.py"


@pytest.fixture(scope="module")
def sandbox(not_quick):
    if sys.platform != "linux":
        pytest.skip("bubblewrap is for Linux")
    if reason := why_no_sandbox():
        missing(f"A sandbox ({reason})", "apt install bubblewrap")


@pytest.mark.parametrize(("rules", "seats"), [(CLASSIC, 2), (PAPER, 3)])
def test_a_program_is_told_all_that_its_seat_may_know(ada, tmp_path, rules, seats):
    log = tmp_path / "log"
    keep = f"sys.stdin = (open({str(log)!r}, 'a').write(line) and line for line in sys.stdin)"
    with player_of(write_program(ada, start=keep)) as player:
        first, _second = try_out("ada", player, rules, seats, 2)
    messages = [json.loads(line) for line in log.read_text().splitlines()]
    game, *turns, end = messages[: [message["type"] for message in messages].index("end") + 1]
    view = first.game.public
    assert (game["me"], game["players"]) == ("ada", list(view.players))
    assert game["rules"]["shared_grid"] == rules.shared_grid
    assert end == {"type": "end", "winners": list(view.winners)}
    sent = [played for turn in turns for played in turn["rounds"]]
    assert len(sent) > 5
    assert sent == game_to_json(view)["rounds"][: len(sent)]
    called = {c for r in sent if rules.shared_grid or r["player"] == "ada" for c in r["shots"]}
    assert turns[-1]["uncalled"] == [str(cell) for cell in rules.grid if str(cell) not in called]
    fleet = first.game.fleets["ada"]
    assert turns[0]["fleet"] == {ship: list(map(str, line)) for ship, line in fleet.items()}


@posix_only
def test_the_arena_takes_an_executable_which_may_place_its_own_fleet(ada):
    place = "print(json.dumps({'ships': {'ship 1': 'A1-A2', 'ship 2': ['C1', 'C2']}}), flush=True)"
    program = as_executable(write_program(ada, game=f"{place}\ncontinue"))
    match = Match(SMALL, read_entrants([str(program), "cadet"]), 2, move_seconds=PATIENT)
    assert [result.faults for result in play_games(match, [1, 2])] == [(), ()]
    with player_of(program) as player:
        assert (
            "Fleet ada: ship 1 A1-A2, ship 2 C1-C2"
            in next(try_out("ada", player, SMALL, 2, 1)).record
        )


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("class A:\n  def fire(self, view): return json.loads(input())", BotFile),
        ("class A:\n  def fire(self, view): json.dump({'type': 1}, engine.stdin)", BotFile),
        ("import paperfleet\nclass A(Mixin, paperfleet.Bot): asked = {'shots': input()}", BotFile),
        ("class A(BaseBot): ...\nfor line in sys.stdin: json.loads(line)['type']", Program),
        ('from sys import stdin\nfor line in stdin: print("{\\"shots\\": [1]}")', Program),
    ],
)
def test_a_class_is_told_from_a_program(ada, source, kind):
    ada.write_text(source)
    assert isinstance(read_entrant(str(ada)).bot, kind)


def test_a_program_may_exit_after_each_game(ada):
    one_game = (
        "import itertools\nsys.stdin = itertools.takewhile(lambda l: 'winners' not in l, sys.stdin)"
    )
    assert faults_of(write_program(ada, start=one_game), games=3) == []


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        ("1 / 0", "In round 1, ada crashed at line 9: ZeroDivisionError: division by zero"),
        ("sys.exit(3)", "crashed: its process ended with status 3"),
        ("print('thinking')", 'answered "thinking", which is not a JSON object'),
        ("print('[' * 50_000)", "not a JSON object"),
        ("os.write(1, b'\\xff\\x1b[2J\\n')", "not a JSON object"),
        ("print('{\"shot\": 1}')", 'which has no "shots"'),
        ("print('{\"shots\": 7}')", "fired illegally: 7 is not a list of cells"),
        ('print(\'{"shots": ["Z9"]}\')', "fired illegally: Z9 is off the grid"),
        ("print(json.dumps({'shots': [[0, 10**4300 - 1]]}))", "999] is not a cell"),
        ("print('x' * 300_000)", "flooded its output: a line passed"),
        ("print('x' * 3_000_000, file=sys.stderr)", "flooded its output: it printed over"),
        ("held = b'x' * 100_000_000", "used over 64 MB of memory"),
    ],
)
def test_a_fault_is_put_in_a_sentence(ada, turn, words):
    (fault,) = faults_of(write_program(ada, turn), megabytes=64)
    assert words in fault
    assert fault.isprintable()


def test_a_bot_that_swells_while_it_is_kept_waiting_is_ended(ada, tmp_path):
    start = f"open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))"
    swell = "    if message['type'] == 'end':\n        held = b'x' * 100_000_000\n"
    ada.write_text(write_program(ada, start=start).read_text() + swell)
    with player_of(ada, megabytes=64) as player:
        (played,) = try_out("ada", player, SMALL, 2, 1)
        assert played.faults == ()
        wait_for(lambda: not psutil.pid_exists(int((tmp_path / "pid").read_text())))


def test_what_a_class_writes_to_the_referee_stays_one_line_of_text(ada, tmp_path):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    forged = json.dumps({"fault": "is fine\ncadet resigns"}).encode()
    for written, words in (pickle.dumps(Touch()), "not a JSON"), (forged, "fine cadet resigns"):
        fire = f"sys._getframe(2).f_locals['outgoing'].write({written!r} + b'\\n')"
        ada.write_text(f"import sys\nclass A:\n  def fire(self, view): {fire}")
        (fault,) = faults_of(ada)
        assert words in fault
    assert not (tmp_path / "touched").exists()


@pytest.mark.parametrize("turn", ["time.sleep(200)", "sum(range(10**11))"])
def test_a_slow_start_is_free_and_a_slow_move_is_not(ada, turn):
    write_program(ada, turn, start="time.sleep(0.5)")
    assert faults_of(ada, seconds=0.2) == ["In round 1, ada took over 0.2 s to fire."]


def test_time_spent_waiting_for_a_core_is_not_charged(monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr(usage, "time", type("Clock", (), {"monotonic": lambda: next(ticks) / 10}))
    stopwatch = usage.Stopwatch()
    for tick in range(101):
        stopwatch.sample(cpu_seconds=tick // 10 * 0.05, held_up=True)
    assert (stopwatch.elapsed, stopwatch.charged) == pytest.approx((10, 0.5))
    for _ in range(10):
        stopwatch.sample(cpu_seconds=0.5, held_up=False)
    assert stopwatch.charged == pytest.approx(1.5)


def test_a_program_that_never_answers_is_waited_for_once(ada, monkeypatch):
    monkeypatch.setattr(players, "LEAGUE_START_SECONDS", 0.1)
    with player_of(write_program(ada, start="time.sleep(200)"), seconds=0.1) as player:
        for _ in range(2):
            with pytest.raises(BotFaultError, match="Does it end each line"):
                player.start(Opening(SMALL, ("ada", "bo"), "ada", 1))
            monkeypatch.setattr(players, "BotProcess", None)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands orphans to the keeper")
@pytest.mark.parametrize("then", ["pass", "os._exit(1)"])
def test_children_forfeit_the_game_and_are_ended_even_if_they_slip_away(ada, tmp_path, then):
    turn = f"""
        if not os.path.exists({str(tmp_path / "pid")!r}):
            command = "sleep 100 & echo $! > {tmp_path / "pid"}"
            subprocess.run(command, shell=True, start_new_session=True)
            {then}
    """
    with player_of(write_program(ada, turn)) as player:
        (played,) = try_out("ada", player, SMALL, 2, 1)
    assert ("left child processes" if then == "pass" else "crashed") in played.faults[0].message
    assert read_record(played.record).game.public.winners == ("cadet",)
    wait_for(lambda: not psutil.pid_exists(int((tmp_path / "pid").read_text())))


def test_the_sandbox_hides_files_listeners_processes_and_variables(
    sandbox, ada, tmp_path, monkeypatch
):
    (secret := tmp_path / "results.txt").write_text("fleets")
    monkeypatch.setenv("LEAGUE_TEST_SECRET", "1")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        start = f"""
            import socket
            def works(attempt):
                try:
                    attempt()
                except (OSError, KeyError):
                    return False
                return True
            attempts = dict(
                read=lambda: open({str(secret)!r}),
                write=lambda: open({str(tmp_path / "new")!r}, "w"),
                connect=lambda: socket.create_connection({listener.getsockname()!r}),
                process=lambda: os.stat("/proc/{os.getpid()}"),
                variable=lambda: os.environ["LEAGUE_TEST_SECRET"],
                itself=lambda: open(__file__),
                scratch=lambda: __import__("tempfile").TemporaryFile(),
            )
            raise ValueError(" ".join(name for name in attempts if works(attempts[name])))
        """
        write_program(ada, start=start)
        (trusted,), (walled,) = faults_of(ada), faults_of(ada, sandbox=True)
    assert trusted.endswith("ValueError: read write connect process variable itself scratch")
    assert walled.endswith("ValueError: itself scratch")


def test_the_sandbox_covers_results_that_lie_within_a_runtime(sandbox, ada, tmp_path, monkeypatch):
    (results := tmp_path / "runtime/results").mkdir(parents=True)
    files = [results / "seed", results.parent / "rival.py", results.parent / "library.py"]
    for file in files:
        file.write_text(file.stem)
    monkeypatch.setattr("site.ENABLE_USER_SITE", True)
    monkeypatch.setattr("site.getusersitepackages", lambda: str(results.parent))
    read = f"subprocess.run(['cat', *{list(map(str, files))}], capture_output=True).stdout"
    write_program(ada, start=f"raise ValueError({read})")
    (fault,) = faults_of(ada, sandbox=True, hidden=[results, files[1]])
    assert fault.endswith("ValueError: b'library'")


def test_a_class_plays_in_the_sandbox(sandbox, ada):
    ada.write_text("from paperfleet.bots.cadet import Cadet\nclass Mine(Cadet): pass")
    assert faults_of(ada, games=2, sandbox=True) == []
