import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import random_fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import BUILT_IN, PAPER
from paperfleet.game.view import NO_DAMAGE, Report
from paperfleet.i18n import in_language
from paperfleet.notation.house_rules import read_rules
from paperfleet.notation.reader import read_record
from paperfleet.notation.reveals import seal_lines
from paperfleet.notation.seals import KEY
from paperfleet.rooms import actions, hosting, lobby, pencil, play, views
from paperfleet.rooms.membership import room_of
from paperfleet.rooms.serialising import from_stored, to_stored
from paperfleet.rooms.streams import Streams
from paperfleet.rooms.table import Options
from paperfleet.wording.reports import describe_call, describe_report
from paperfleet.wording.rules import summarise_rules
from tests.support.pseudo import TAG, assert_all_marked

NAMES = "Red Blue Gran cadet"
HEADER = "Game: paper\nPlayers: Red, Blue\n"


def eventful_table():
    """It has a notice of every kind."""
    table = actions.create_table("Red", "r", [], {"hints": True, "remarks": False})
    table = pencil.add(lobby.join(table, "Blue", "b"), "Gran")
    fleets = [random_fleet(PAPER, Random(seed)) for seed in range(3)]
    table = lobby.place(lobby.place(table, 1, fleets[0]), 2, fleets[1])
    table = lobby.start(pencil.place(table, 1, 3, fleets[2]))
    table = play.fire(table, 1, 1, fleets[1]["sub"])
    table = play.change_options(table, Options(days_per_turn=0.5, deadline=True))
    table = hosting.hand_to_bot(hosting.stand_in(table, 2, [1]), 2, 1, "cadet", [1])
    table = play.new_link(hosting.come_back(table, 1), 2, "b2")
    return play.resign(play.hand_to_bot(table, 1, "cadet", "late"), 3)


def test_records_and_seals_are_the_same_in_any_language(pseudo_known):
    def written():
        table = eventful_table()
        seal = seal_lines("Red", table.seat(1).fleet, KEY.write(5))
        return views.record_text(table, table.seat(2)), seal

    english = written()
    assert "hits on my sub" in english[0] and "Red missed the deadline" in english[0]
    with in_language(TAG):
        assert written() == english


def test_notices_stored_in_one_language_are_read_in_another(pseudo_known):
    stored = to_stored(table := eventful_table()), room_of(table)
    assert "Each turn may take 0.5 days." in str([n.text for n in from_stored(*stored).notices])
    with in_language(TAG):
        for notice in from_stored(*stored).notices:
            assert_all_marked(notice.text, NAMES)


def test_an_old_notice_keeps_its_text(in_pseudo):
    stored, room = to_stored(table := eventful_table()), room_of(table)
    old = {"id": 1, "kind": "host", "text": "{Red} is now the host.", "after_round": 0}
    setup = json.dumps(json.loads(stored.setup) | {"notices": [old]})
    table = from_stored(to_stored(from_stored(stored._replace(setup=setup), room)), room)
    assert json.loads(views.view_json(table, None))["notices"] == [old]


@pytest.mark.anyio
async def test_two_watchers_of_one_game_get_their_own_languages(pseudo_known):
    table, streams = eventful_table(), Streams(limit_addresses=False)
    watchers = [streams.open(table, None, "here")]
    with in_language(TAG):
        watchers.append(streams.open(table, None, "here"))
        for watcher in watchers:
            await watcher.take()
        streams.publish(replace(table.with_notice("host", player="Blue"), version=1))
    english, other = [json.loads((await each.take()).removeprefix(b"data: ")) for each in watchers]
    streams.end_all()
    assert english["notices"][-1]["text"] == "Blue is now the host."
    assert english["rules_summary"].startswith("Hide your ships")
    assert_all_marked(f"{other['notices'][-1]['text']}\n{other['rules_summary']}", NAMES)


def test_every_summary_is_marked(in_pseudo):
    choices = BUILT_IN.values(), (None, 1, 3), ("ship", "count", "cell"), (True, False)
    for game, shots, reports, flag in product(*choices):
        rules = replace(game, shots=shots, reports=reports, touching=flag)
        assert_all_marked("\n".join(summarise_rules(rules, on_paper=flag)))


@pytest.mark.parametrize("whose", ["my", "your", "their"])
def test_reports_and_calls_are_marked(in_pseudo, whose):
    by_cell = Report(1, {"sub": 1}, (), {Cell(0, 0): "sub"})
    by_ship = Report(3, {"cruiser": 1, "sub": 2}, ("sub",))
    for report in NO_DAMAGE, by_cell, by_ship, Report(2, sunk=("sub",)):
        assert_all_marked(describe_report(report, whose))
    played = eventful_table().started.public.rounds[0]
    assert_all_marked(describe_call(played) + "\n" + describe_call(played, "Red"), NAMES)


@pytest.mark.parametrize(
    ("read", "text", "formats"),
    [
        (read_record, "", "Game paper"),
        (read_record, "Game: classic\nPlayers: Red, Blue, Gran", ""),
        (read_record, HEADER + "Round 1, Blue: A1", ""),
        (read_record, HEADER + "Round 1, two shots: A1", ""),
        (read_record, HEADER + "Round 1: A1, A2, A3\nBlue: Three hits on my sub", ""),
        (read_record, HEADER + "Fleet Red: sub A1-A2", ""),
        (read_record, HEADER + "Fleet Red: sub A1-A3", ""),
        (read_record, HEADER + "Seal Red: 123", ""),
        (read_rules, "touching = 5", "touching true false"),
        (read_rules, 'grid = "3x3"', ""),
    ],
)
def test_errors_are_marked(in_pseudo, read, text, formats):
    with pytest.raises(PaperfleetError) as refusal:
        read(text)
    assert_all_marked(str(refusal.value), f"{NAMES} {formats}")
