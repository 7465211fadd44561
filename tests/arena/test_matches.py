from collections import Counter
from contextlib import closing
from textwrap import dedent, indent

import psutil
import pytest

from paperfleet.arena.entrants import read_entrants
from paperfleet.arena.faults import BotFaultError
from paperfleet.arena.fleets import deal
from paperfleet.arena.match import Match, play_games, record_of
from paperfleet.arena.messages import Opening
from paperfleet.arena.parallel import run_on_cores, run_on_dask
from paperfleet.arena.players import Limits, PythonPlayer, check_loads
from paperfleet.arena.scores import shots_needed, standings
from paperfleet.game.lines import room_for
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.notation.reader import read_record
from tests.support.positions import house_rules, random_game
from tests.support.programs import wait_for
from tests.support.records import refusal

PATIENT = 120  # seconds, so that a loaded machine is never taken for a hanging bot
FIRST_CELL = "return view.uncalled()[:1]"


@pytest.fixture
def bot_file(tmp_path):
    def write(fire=FIRST_CELL, more=""):
        path = tmp_path / "mine.py"
        head = "import os, random, sys\nfrom paperfleet import Bot, Cell\nclass Mine(Bot):\n"
        methods = f"def fire(self, view):\n{indent(dedent(fire), '    ')}\n{more}\n"
        path.write_text(head + indent(methods, "    "))
        return f"{path}:Mine"

    return write


def match_of(*bots, rules=CLASSIC, games=2, **more):
    return Match(rules, read_entrants(bots), games, move_seconds=PATIENT, **more)


def play(match):
    return play_games(match, range(1, match.games + 1))


def test_a_set_of_games_has_the_same_fleets_with_the_seats_moved_on():
    match = match_of("cadet", "cadet", "cadet", rules=PAPER)
    games = [read_record(record_of(match, number)).game for number in (1, 2, 3, 4)]
    assert [game.public.players[0] for game in games] == ["cadet", "cadet 2", "cadet 3", "cadet"]
    fleets = [list(game.fleets.values()) for game in games]
    assert fleets[0] == fleets[1] == fleets[2] != fleets[3]


def test_pairing_gives_a_bot_exactly_half_against_itself():
    match = match_of("cadet", "cadet", rules=PAPER, games=20)
    assert [standing.score.mean for standing in standings(match, play(match))] == [0.5, 0.5]


@pytest.mark.parametrize("bots", [["cadet"], ["cadet", "cadet"]])
def test_a_record_tells_of_the_game_that_was_counted(bots):
    match = match_of(*bots, rules=SALVO, games=3)
    for result in play(match):
        view = read_record(record_of(match, result.number)).game.public
        assert view.winners == result.winners
        fired = sum(len(played.shots) for played in view.rounds if played.player == "cadet")
        assert fired == result.shots["cadet"]


def test_the_target_never_sinks_even_the_slowest_lone_bot(bot_file):
    match = match_of(bot_file(), rules=house_rules("2x2", [2, 2], shots=1), games=4)
    assert {(result.winners, result.shots["Mine"]) for result in play(match)} == {(("Mine",), 4)}


def test_results_are_the_same_on_one_core_on_two_and_on_dask(bot_file):
    pytest.importorskip("distributed")
    unruly = """
        if random.random() < 0.02:
            raise ValueError("now and then")
        return random.sample(list({str(cell) for cell in view.uncalled()}), view.allowance)
    """
    match = match_of(bot_file(unruly), "cadet", rules=SALVO, games=12)
    expected = play(match)
    assert 0 < sum(bool(result.faults) for result in expected) < 12
    for running in run_on_cores(match, 2), run_on_dask(match, "local", 2):
        assert sorted(running, key=lambda result: result.number) == expected


def test_a_hosted_bot_is_shown_the_same_views_as_any_other(tmp_path):
    path = tmp_path / "copy.py"
    path.write_text("from paperfleet.bots.cadet import Cadet\nclass cadet(Cadet): pass")
    hosted, built_in = (match_of(bot, "cadet", rules=PAPER) for bot in (f"{path}:cadet", "cadet"))
    assert play(hosted) == play(built_in)


@pytest.mark.parametrize(
    ("fire", "message"),
    [
        ("return 1 / 0", "In round 1, Mine crashed at line 5: ZeroDivisionError: division by zero"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("os._exit(3)", "crashed: its process ended"),
        ("return input()", "EOFError"),
        ("return self.fire(view)", "RecursionError"),
        ("pass", "fired illegally: None is not a list of cells"),
        ("return []", "fired illegally: Call at least one cell"),
        ("return [Cell(0.5, 1)]", "is not a cell"),
        ("return ['K11']", "K11 is off the grid"),
        ("return ['A1']", "In round 3, Mine fired illegally: A1 was already called in round 1"),
        ("while True: yield 'A1'", "has one shot but called"),
    ],
)
def test_a_fault_loses_that_game_and_the_match_goes_on(bot_file, fire, message):
    first, second = play(match_of(bot_file(fire), "cadet"))
    assert first.winners == second.winners == ("cadet",)
    assert message in str(first.faults[0])
    assert len(second.faults) == 1


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("def place(self, rules): return {}", "placed illegally: The fleet is not complete"),
        ("def place(self, rules): return 7", "placed illegally: 7 is not a fleet"),
        ("def __init__(self): raise KeyError('x')", "Before round 1, Mine crashed at line 6"),
    ],
)
def test_a_fault_before_the_game_is_in_a_record_that_can_be_read(bot_file, more, message):
    record = record_of(match_of(bot_file(more=more), "cadet"), 1)
    assert message in record
    assert read_record(record).game.public.winners == ("cadet",)


def test_bots_that_all_fail_all_lose(bot_file):
    broken = bot_file(more="def place(self, rules): pass")
    assert play(match_of(broken, broken, games=1))[0].winners == ()


def test_a_lone_bots_fault_counts_as_the_whole_grid(bot_file):
    match = match_of(bot_file("pass"))
    assert shots_needed(match, play(match)) == [100, 100]


@pytest.mark.parametrize("hang", ["while True: pass", "sum(range(10**15))"])
def test_a_bot_that_hangs_is_ended_and_started_anew(bot_file, hang):
    (entrant,) = read_entrants([bot_file(f"if self.seed == 1:\n    {hang}\n{FIRST_CELL}")])
    view, before = random_game(CLASSIC, 0, 0).view("Red"), psutil.Process().children()
    with closing(PythonPlayer(entrant.bot, Limits(PATIENT))) as player:
        player.start(Opening(CLASSIC, view.players, "Red", 1))
        player.limits = Limits(0.05)
        with pytest.raises(BotFaultError, match=r"took over 0\.05 s to fire"):
            player.fire(view)
        assert set(psutil.Process().children()) <= set(before)
        player.limits = Limits(PATIENT)
        player.start(Opening(CLASSIC, view.players, "Red", 2))
        assert player.fire(view) == [(0, 0)]


def test_a_bots_process_serves_the_next_batch_and_then_ends(bot_file):
    match = match_of(bot_file("raise ValueError(os.getpid())"))
    pids = {int(play(match)[0].faults[0].message.split()[-1]) for _ in range(5)}
    assert len(pids) < 5
    wait_for(lambda: not any(map(psutil.pid_exists, pids)))


def test_a_plain_class_may_answer_in_any_of_the_usual_ways(tmp_path):
    (tmp_path / "helper.py").write_text("WAYS = [lambda c: c, str, lambda c: [[c.row, c.col]]]")
    source = """
        from helper import WAYS
        class Plain:
            def fire(self, view):
                print("thinking")
                return WAYS[len(view.rounds) % 3](view.uncalled()[0])
    """
    (tmp_path / "plain.py").write_text(dedent(source), encoding="utf-16")
    (result,) = play(match_of(str(tmp_path / "plain.py"), games=1))
    assert (result.winners, result.faults) == (("plain",), ())


@pytest.mark.parametrize(
    "init",
    [
        "def __init__(self, depth=3): super().__init__(); assert depth == 3",
        "def __init__(self, seed): self.rng = random.Random(seed)",
    ],
)
def test_a_bot_with_its_own_init_still_places_by_the_seed(bot_file, init):
    hosted, built_in = (match_of(bot, "cadet") for bot in (bot_file(more=init), "cadet"))
    fleets = [list(read_record(record_of(m, 1)).game.fleets.values()) for m in (hosted, built_in)]
    assert fleets[0] == fleets[1]


def test_a_fleet_may_be_given_by_its_ends(bot_file):
    place = "def place(self, rules): return {'ship 1': 'A-1 - A-3', 'ship 2': [(2, 0), (3, 0)]}"
    match = match_of(bot_file(more=place), "cadet", rules=house_rules("4x4", [3, 2]))
    assert "Fleet Mine: ship 1 A1-A3, ship 2 C1-D1" in record_of(match, 1)


@pytest.mark.parametrize(
    ("source", "suffix", "message"),
    [
        ("x = 1\nclass (", ":A", "bot.py crashed at line 2: SyntaxError"),
        ("import no_such_thing", ":A", "ModuleNotFoundError"),
        ("", ":A", "has no class with a fire"),
        ("class B: fire = print", ":A", "has no bot called A. After the colon, write B."),
        ("class A: fire = print\nclass B(A): pass", "", "write A or B."),
    ],
)
def test_a_file_that_holds_no_working_bot_is_refused(tmp_path, source, suffix, message):
    (tmp_path / "bot.py").write_text(source)
    error = refusal(check_loads, *read_entrants([f"{tmp_path / 'bot.py'}{suffix}"]))
    assert error.code == "bad_bot"
    assert message in error.message


@pytest.mark.parametrize(
    ("bots", "settings", "code"),
    [
        (["commodore"], {}, "unknown_bot"),
        (["absent.py:A"], {}, "unreadable"),
        (["cadet"], {"rules": PAPER}, "too_few_players"),
        (["cadet"] * 3, {}, "too_large"),
        (["cadet"], {"games": 0}, "usage"),
        (["cadet"], {"games": 10**9}, "too_large"),
        (["cadet"], {"fleets": "corners"}, "usage"),
        (
            ["cadet"],
            {"fleets": "touching", "rules": house_rules("9x9", [2, 2], touching=False)},
            "bad_rules",
        ),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(bots, settings, code):
    assert refusal(lambda: match_of(*bots, **settings)).code == code


@pytest.mark.parametrize("seed", range(5))
def test_awkward_fleets_are_what_they_are_called(seed):
    cells = [cell for line in deal("edges", CLASSIC, seed).values() for cell in line]
    assert all({0, 9} & set(cell) for cell in cells)
    lines = deal("touching", CLASSIC, seed).values()
    near = Counter(cell for line in lines for cell in room_for(line, touching=False))
    assert all(any(near[cell] > 1 for cell in line) for line in lines)
