"""In another language a hunter reads no English, and the log and the cards stay as they are."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from paperfleet.errors import PaperfleetError
from paperfleet.game.rules import CLASSIC
from paperfleet.game.titles import ship_title
from paperfleet.geo.editions import reissue
from paperfleet.geo.hunt import actions
from paperfleet.geo.hunt.bodies import NewHunt, OutingOptions
from paperfleet.geo.hunt.log import read_log, write_entry, write_header
from paperfleet.geo.position import Position, write_distance
from paperfleet.geo.position_reader import read_pair, read_position
from paperfleet.geo.series.series_file import write_series
from paperfleet.geo.series.upkeep import retire
from paperfleet.geo.sums import deal_shares, totals
from paperfleet.i18n import in_language
from tests.support.hunt_page import HuntPage
from tests.support.hunts import field_notes, host, sample_series, series_gpx
from tests.support.pseudo import TAG, accented, assert_all_marked, assert_page_marked

FORMATS = "GPX CSV UTM Sum of check edition on cards"
EXAMPLES = "miss destroyer aircraft carrier cruiser Ships Formula Edition Battleship cell BCD FGH"
SUM = "Sum 1 of 2: N 4821937 W 10384756"

TROUBLED_LOGS = [
    "",
    "A1: miss\nzzz 12",
    "A1: zzz",
    "A1: N 40",
    "A1: miss A=3",
    "Formula: A=3",
    "Touching: zzz",
    "Edition zzz: 2",
    "Ships: zzz",
    "A1: miss\nA1: destroyer\nB1: miss\nB1: hit",
    "A1: destroyer\nB2: destroyer",
    "A1: destroyer\nA5: destroyer",
    "A1: destroyer\nA2: miss\nB1: miss",
    "A1: hit\nA2: miss\nB1: miss\nTouching: no",
    "A1: destroyer, A=3\nA1: destroyer, A=4",
    "A1: destroyer, A=3\nA2: destroyer, A=4",
    "A1: destroyer, 12 + zzz\nA2: destroyer, AB=1\nA3: destroyer, - 4",
    "A1: destroyer, N 40 12.345\nA2: destroyer, N 41 12.345",
    "A1: destroyer, N 40 12.345\nA2: destroyer, S 40 12.345",
    "A1: destroyer, N 40 12.345\nA2: destroyer, N 40 12.346",
    "A1: destroyer, N 40 12.345\nA2: destroyer, N 40 12.3456",
    "A1: destroyer, N 40 12.345\nA2: destroyer, N 40.12345",
    "A1: destroyer, N 40 12.34 W 111 39.450",
    "A1: destroyer, N 40 72.345 W 111 39.450",
    "A1: destroyer, N 40 12.345 O 111 39.450",
    "Formula final: N 40 12.(1/0)00\nFormula sub: N 40 12.(1-2)00",
    f"A1: destroyer, {SUM} check 1\nB1: sub, Sum 1\nC1: carrier, Sum 1 of 2: N 1 W 1",
    f"A1: destroyer, {SUM}\nA2: destroyer, A=3",
    "A1: destroyer, A=3 edition 2\nSank sub: A=1\nSank carrier: A=2",
    "A1: patrol boat, A=3\nA2: patrol boat, B=4\nC1: found\nD1: hit\nSank sub",
    f"A1: patrol boat, {SUM}\nA2: patrol boat, {SUM}",
    "Edition sub: 2\nA1: sub, A=3",
    "Edition sub: 2\nA1: sub, A=3\nSank sub",
    "A1: sub, A=3!\nFormula sub: N 40 12.34A W 111 39.450\nB1: carrier, A+B\nC1: patrol, A=3 B",
]


def said(call, *arguments):
    with pytest.raises(PaperfleetError) as refusal:
        call(*arguments)
    return refusal.value.message


@pytest.mark.parametrize("log", TROUBLED_LOGS)
def test_whatever_is_wrong_with_a_log_is_said_in_the_language(in_pseudo, log):
    from paperfleet.geo.hunt.report import warnings

    try:
        hunt = actions.start_from_log(log.encode())
    except PaperfleetError as error:
        assert_all_marked(error.message, f"zzz {EXAMPLES}")
        return
    sentences = [problem["message"] for problem in actions.view(hunt)["problems"]]
    sentences = sentences or dict(warnings(*actions.status_and_odds(read_log(log)))).values()
    assert_all_marked("\n".join(sentences), f"zzz AB {FORMATS}")


def test_so_are_positions_files_and_outings(in_pseudo):
    typed = ["1", "N 4_", "zzz", "95, 10", "10, 190", "N 1 61.0 E 1 1.0", "N -1.5 E 1.5"]
    typed += [
        "N 1.5 O 1.5",
        "1.5, 1.5 NW",
        "POINT (1 2)",
        "1², 2",
        "99T 500000 5000000",
        "12C 500000 5000000",
    ]
    hunt = actions.start(NewHunt())
    with_caches = hunt.changed(setup=actions.import_caches(hunt.setup, series_gpx())[0])
    sentences = [
        *(said(read_position, text) for text in typed),
        said(read_pair, "", "1"),
        said(read_pair, "1", "zzz"),
        said(actions.import_finds, hunt.setup, field_notes("GC9000")),
        said(actions.outing, hunt, OutingOptions(start="A1")),
        said(actions.outing, hunt, OutingOptions(start="1.5, 1.5")),
        said(actions.outing, with_caches, OutingOptions(start="1.5, 1.5")),
        said(actions.outing, with_caches, OutingOptions(start="A1", count=0)),
        hunt.setup.title,
    ]
    assert_all_marked("\n".join(sentences), f"zzz NW POINT {FORMATS}")
    assert write_distance(1234_560) == "1.234,56 ķḿ"


def test_a_ship_is_typed_by_its_title_and_kept_by_its_name(in_pseudo):
    fleet = ", ".join(f"{ship_title(ship.name)} {ship.length}" for ship in CLASSIC.ships)
    assert actions.start(NewHunt(ships=fleet)).setup.rules.ships == CLASSIC.ships
    (entry,) = read_log(f"A1: {ship_title('patrol boat')}, A=3").entries
    assert write_entry(entry) == "A1: patrol boat, A=3"


def test_a_log_and_a_card_are_the_same_in_every_language(pseudo_known):
    def written():
        log = "Ships: carrier 5, sub 3\nTouching: no\nFinal: none\nEdition sub: 2\nA1: miss\n"
        hunt = read_log(f"{log}B2: sub, A=3\nC3: missing\nSank sub: B=1\nFormula sub: N 40 1A.000")
        secret = totals(Position(40.2, -111.6), (False, True))
        cards = [str(share) for share in deal_shares(secret, 3, Random(1))]
        moved = reissue(cards, [*cards[:2], SUM])
        return [*write_header(hunt), *map(write_entry, hunt.entries), *moved]

    in_english = written()
    with in_language(TAG):
        assert written() == in_english


def test_a_whole_hunt_in_the_browser(pseudo_server, open_page):
    series = sample_series()
    retired = next(cell for cell in series.caches if not series.card_in(cell))
    hosted = host(pseudo_server.http, series)
    public_id = hosted["id"]
    page = open_page(f"{pseudo_server.url}/hunt", locale=TAG)
    hunt = HuntPage(page)
    names = " ".join(cache.name for cache in series.caches.values())

    def look():
        assert_page_marked(page, f"{series.title} {names} {FORMATS} Battleship")

    def tap(name, **blanks):
        look()
        scope = hunt.sheet if hunt.sheet.count() else page
        hunt.tap(accented(name).format(**blanks), scope)

    def save_card(label, card, verb, **blanks):
        hunt.sheet.get_by_label(accented(label)).fill(card)
        tap(verb, **blanks)
        expect(hunt.sheet).to_have_count(0)

    look()
    page.goto(f"{pseudo_server.url}/hunt?series={public_id}")
    tap("Start the hunt")
    expect(hunt.signal).to_have_text(accented("All saved"))
    body = {"version": 1, "series": write_series(retire(series, retired).series)}
    owner = {"Authorization": f"Bearer {hosted['token']}"}
    pseudo_server.http.patch(f"/ui/series/hosted/{public_id}", json=body, headers=owner)
    page.reload()
    expect(page.locator(".changes")).to_be_visible()
    hunt.cell(retired).click()
    tap("Hit")
    hunt.sheet.get_by_label(accented("Its card")).fill("A=3")
    look()
    page.keyboard.press("Escape")
    expect(hunt.sheet).to_have_count(0)
    tap("Throw it away")
    tap("Outing")
    page.get_by_label(accented("Start from")).fill("A1")
    tap("Plan it")
    expect(page.locator(".stops b")).to_have_count(10)
    tap("Grid")
    boat, cards = accented("patrol boat"), series.cards_for("patrol boat")
    for card in cards:
        hunt.cell(card.cell).click()
        tap("Hit")
        hunt.sheet.get_by_label(re.compile(boat, re.IGNORECASE)).check()
        save_card("Its card", card.log_line, "Save the hit")
    tap("Go to the {target}", target=boat)
    tap("Check")
    expect(page.locator(".toast").last).to_contain_text(accented("That's it!"))
    tap("I found its mystery")
    hunt.go_offline()
    last = series.card_in("patrol boat").log_line
    save_card("Its card for the final", last, "I sank the {ship}", ship=boat)
    expect(hunt.signal).to_contain_text(accented("No signal"))
    tap("More")
    log = hunt.download(accented("Save the log")).decode()
    assert log.splitlines() == [
        f"Hunt: {series.title}",
        "Grid: 10x10",
        "",
        f"{retired}: miss  # The owner retired this cache, and published its result.",
        *(card.log_line for card in cards),
        last,
    ]
    tap("Delete this hunt")
    look()
