"""Cards in caches, published listings and old letters outlive a release, and are still read.

So a translation that fails here can't be reworded, unless its reader also keeps the old words.
"""

import json
from pathlib import Path

import pytest

from paperfleet.game.grid import Grid
from paperfleet.game.rules import Ship
from paperfleet.geo.cache import Cache, cell_in
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.finds import finds_among
from paperfleet.geo.hunt.log import read_log, write_entry
from paperfleet.geo.series.details import SIZES, Details
from paperfleet.geo.series.model import rules_for
from paperfleet.mail.keywords import Word
from paperfleet.mail.replies.vocabulary import vocabulary
from paperfleet.text import fold, plain
from tests.support.series import HOME

PRINTED = json.loads((Path(__file__).parents[1] / "fixtures/printed-words-1.json").read_bytes())
SHIPS = "aircraft carrier", "battleship", "cruiser", "destroyer", "submarine", "patrol boat"
pytestmark = pytest.mark.parametrize("printed", PRINTED.values(), ids=PRINTED)


def test_a_whole_card_gives_its_line(printed):
    header = "Ships: " + ", ".join(f"{ship} 2" for ship in SHIPS)
    for card, line in printed["cards"].items():
        assert [*map(write_entry, read_log(f"{header}\n{card}").entries)] == [line], card


def test_a_cache_is_known_by_its_name(printed):
    rules = rules_for(Grid(6, 6), tuple(Ship(ship, 2) for ship in SHIPS))
    found = [Cache(name, name, HOME, cell=cell_in(name), found=True) for name in printed["caches"]]
    lines = [*map(write_entry, finds_among(found, rules, []).entries)]
    assert lines == ["A1: found", *(f"Sank {ship}" for ship in SHIPS), "Found final"]


def test_our_part_of_a_listing_is_told_from_the_owners(printed):
    for opening in printed["openings"]:
        assert Details(description=f"A view.\n\n{opening}").tidied().description == "A view."


def test_a_spreadsheet_that_was_handed_out_is_read(printed):
    rows = [f"A1;40,2;-111,6;{size};2;3;Low;A view." for size in printed["sizes"]]
    caches = read_caches("\n".join([";".join(printed["headings"]), *rows]).encode())
    assert {(str(cache.cell), *cache.position) for cache in caches} == {("A1", 40.2, -111.6)}
    given = {"difficulty": 2, "terrain": 3, "hint": "Low", "description": "A view."}
    assert [*map(Details.of, caches)] == [Details(container=size, **given) for size in SIZES]


def test_a_reply_to_an_old_letter_is_read(printed):
    known, taught = vocabulary(), printed["keywords"]
    found = (heading.search(plain(printed["subject"])) for heading in known.headings.values())
    assert {match[1] for match in found if match} == {"K7M2QX"}
    assert [known.commands.get(fold(taught[word.name])) for word in Word] == list(Word)
    assert any(fold(taught["FIRE"]) in words for words in known.keywords.values())
    assert known.say.match(f"{taught['SAY']}: ahoy")
