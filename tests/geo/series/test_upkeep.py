import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.assembly import assemble
from paperfleet.geo.position import Position, distance, travel
from paperfleet.geo.series import upkeep
from paperfleet.geo.series.listings import listings, series_gpx
from paperfleet.geo.series.public import publish
from paperfleet.geo.series.reports import report
from paperfleet.geo.series.series_file import read_series, write_series
from paperfleet.geo.series.spoilers import find_spoilers
from tests.support.series import SMALL, listed_gpx, series_of

FIXTURES = Path(__file__).parents[2] / "fixtures"
STORED = (FIXTURES / "series-1.json").read_text()


@pytest.mark.parametrize(
    ("name", "split"), [("series-1.json", "digits"), ("series-sums-1.json", "sums")]
)
def test_a_series_of_version_1_opens_with_its_cards_word_for_word(name, split):
    stored = (FIXTURES / name).read_text()
    series = read_series(stored.encode("utf-16"))
    assert [card.as_json() for card in series.cards] == json.loads(stored)["cards"]
    assert (series.title, series.split, series.retired) == ("Łąka Park", split, {Cell(0, 1)})
    assert read_series(write_series(series)) == series


def edited(change):
    document = json.loads(STORED)
    change(document)
    return json.dumps(document)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (edited(lambda d: d.update(version=5, anything="new")), "newer paperfleet"),
        (STORED[:-40], "cut off"),
        ("[" * 100_000, "damaged"),
        ("{}", "not a series"),
        (edited(lambda d: d["caches"].pop()), "one cache for each cell"),
        (edited(lambda d: d["cards"].pop()), "not where its ships are"),
        (edited(lambda d: d["mysteries"].pop(0)), "one mystery for each ship"),
        (edited(lambda d: d["mysteries"][0].update(secret="40.2, -111.6")), "lead to"),
        (edited(lambda d: d["caches"][0].update(lat="north")), "caches.0.lat"),
        (edited(lambda d: d.update(split="sums")), "not written as sums"),
        (" " * 3_000_000, "at most"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_damaged_or_newer_series_is_refused(text, cause):
    with pytest.raises(PaperfleetError, match=cause):
        read_series(text)


_VALUES = st.sampled_from(
    [None, True, -1, 0, 1e308, "", "A1", "final", "mystery", "\ud800", [], {}]
)


@settings(max_examples=150)
@given(st.lists(st.integers(0, 99), min_size=1, max_size=3), _VALUES | st.text(max_size=5))
@pytest.mark.slow
def test_any_edit_gives_a_series_that_works_or_our_error(path, value):
    def change(node):
        for step in path:
            parent, key = (
                node,
                list(node)[step % len(node)] if isinstance(node, dict) else step % len(node),
            )
            if not isinstance(node := node[key], dict | list):
                break
        parent[key] = value

    with suppress(PaperfleetError):
        series = read_series(edited(change))
        assert write_series(series).encode() and report(series, [])


def moved(series, north, east=0, posted=None):
    old = series.mysteries["destroyer"].secret.ticks
    position = Position.from_ticks(old[0] + north, old[1] + east)
    change = upkeep.move(series, "destroyer", position, posted, Random(1))
    cards = change.series.cards_for("destroyer")
    assert assemble([card.text for card in cards]).position.ticks == position.ticks
    assert set(change.cards) == set(change.series.cards) - set(series.cards) <= set(cards)
    assert change.series.fleet == series.fleet
    return change


def test_a_small_move_changes_only_the_card_with_that_digit():
    series = series_of(SMALL)
    last = series.mysteries["destroyer"].secret.ticks[0] % 10
    change = moved(series, 1 if last < 9 else -1)
    assert len(change.cards) == 1 and change.to_print == [str(change.cards[0].cell)]
    assert replace(publish(change.series), editions={}, events=()) == publish(series)
    assert moved(series, 0).series == series


def test_with_sums_any_move_changes_one_card_and_a_published_one_first():
    series = series_of(SMALL, split="sums")
    assert len(moved(series, 3000, 3000).cards) == 1
    cell = series.fleet["destroyer"][-1]
    change = moved(upkeep.retire(series, cell).series, 100)
    assert [card.cell for card in change.cards] == [cell] and not change.to_print


@pytest.mark.parametrize("split", ["digits", "sums"])
def test_a_far_move_gets_a_new_posted_position(split):
    change = moved(series_of(SMALL, split=split), -2_600_000)  # over the equator
    mystery = change.series.mysteries["destroyer"]
    assert distance(mystery.secret, mystery.posted) < 3200
    assert f"Change its posted coordinates to {mystery.posted}." in change.steps


def test_a_new_posted_position_alone_changes_no_card():
    series = series_of(SMALL)
    posted = travel(series.mysteries["destroyer"].secret, 0, 1000)
    assert not moved(series, 0, posted=posted).cards


def test_a_retired_cache_is_published_and_no_other():
    series = series_of(SMALL)
    card = series.cards[0]
    miss = next(cell for cell in series.caches if not series.card_in(cell))
    after = upkeep.retire(upkeep.retire(series, card.cell).series, miss).series
    text = listings(publish(after))[-1].text
    assert card.log_line in text and f"{miss}: miss" in text
    assert not any(other.text in text for other in series.cards[1:])
    assert {card.cell, miss}.isdisjoint(c.cell for c in read_caches(series_gpx(publish(after))))
    assert upkeep.retire(after, miss, False).series.retired == {card.cell}


def test_listed_codes_are_taken_up_and_no_card_changes():
    series = series_of(SMALL)
    download = read_caches(listed_gpx(series, {}))
    download[1] = replace(download[1], position=travel(download[1].position, 0, 30.5))
    download[2] = replace(download[2], position=Position(50, 7))  # A3 of someone else's series
    change = upkeep.refresh(series, download)
    public = publish(change.series)
    assert [cache.code[:4] for cache in public.caches[:3]] == [
        "GC9A",
        "GC9A",
        public.caches[2].code[:4],
    ]
    assert public.caches[2] == publish(series).caches[2]
    assert public.mysteries["final"].code == "GC9A018"
    assert change.steps[1:] == ["A2 has moved 30 m."] and change.series.cards == series.cards


def spoilers_in(logs, series):
    return find_spoilers(series, read_caches(listed_gpx(series, logs)))[0]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Our first hit of the day. TFTC", "hit"),
        ("Quick find. HIT!", "hit"),
        ("That's the destroyer found", "hit"),
        ("We hit your battleship", "hit"),
        ("Copied the card and moved on", "hit"),
        ("Treffer! Danke", "hit"),
        ("Card said N 40 1_.__3", "card"),
        ("Another miss, but a nice walk", "miss"),
        ("Kein Treffer, schade", "miss"),
        ("We hit the trail early for the Battleship series. You can't miss it!", None),
        ("Not saying whether it was a hit or a miss.", None),
        ("This one was a big hit with the kids", None),
        ("Hit or miss? Not telling. Found 12 of the Battleship caches", None),
    ],
)
def test_logs_that_seem_to_tell(text, says):
    series = read_series(STORED)
    found = spoilers_in({str(series.cards[-3].cell): [text]}, series)
    assert [(one.says, one.true, one.words) for one in found] == [
        (says, says != "miss", text)
    ] * bool(says)


def test_true_spoilers_come_first_and_a_mystery_may_say_sunk():
    series = series_of(SMALL)
    hit = str(series.cards[-3].cell)
    miss = next(str(cell) for cell in series.caches if not series.card_in(cell))
    logs = {miss: ["A hit!"], hit: ["A hit!"], "destroyer": ["Sank the destroyer!"]}
    assert [(one.place, one.true) for one in spoilers_in(logs, series)] == [
        (hit, True),
        (miss, False),
    ]
    with pytest.raises(PaperfleetError, match="no logs"):
        spoilers_in({}, series)
