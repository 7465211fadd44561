"""The hunter's page, on a phone, with and without a signal."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from paperfleet.game.grid import Cell
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.actions import status_and_odds
from paperfleet.geo.hunt.assembly import assemble
from paperfleet.geo.hunt.log import read_log
from paperfleet.geo.hunt.status import assess
from paperfleet.geo.position import Position, travel
from paperfleet.geo.series.series_file import write_series
from paperfleet.geo.series.upkeep import move, retire
from paperfleet.geo.sums import deal_shares, totals
from tests.support.browser import assert_accessible
from tests.support.hunt_page import HuntPage
from tests.support.hunts import field_notes, host, sample_series, series_gpx, trail_gpx
from tests.support.site import wait_until_offline_ready

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def open_hunt(server, open_page):
    def open_at(token=None, **options):
        token = token or server.http.post("/ui/hunts", json={}).json()["token"]
        hunt = HuntPage(open_page(f"{server.url}/hunt#{token}", **options)).saved()
        hunt.token = token
        return hunt

    return open_at


def test_from_the_first_find_to_the_win_with_a_spell_offline(server, open_page):
    series = sample_series()
    public_id = host(server.http, series)["id"]
    page = open_page(f"{server.url}/hunt?series={public_id}")
    hunt = HuntPage(page)
    assert not page.evaluate("isSecureContext")
    assert_accessible(page)
    hunt.tap("Start the hunt")
    hunt.saved().miss(next(cell for cell in series.caches if not series.card_in(cell)))
    for number, ship in enumerate(series.fleet):
        hunt.tap("Grid")
        if number == 1:
            hunt.saved().go_offline()
        if number == 3:
            expect(hunt.signal).to_have_text("No signal: 9 on this phone")
            assert_accessible(page)
            hunt.come_online()
        for card in series.cards_for(ship):
            expect(hunt.target(ship)).not_to_contain_text("Located")
            hunt.hit(card.cell, ship, card.text)
        hunt.tap(f"Go to the {ship}")
        secret = series.mysteries[ship].secret
        expect(hunt.target(ship).locator(".coordinates")).to_have_text(str(secret))
        if number == 0:
            hunt.tap("Check", hunt.target(ship))
            expect(page.locator(".toast").last).to_contain_text("That's it!")
        if number == 1:
            (waypoint,) = read_caches(hunt.download("GPX", hunt.target(ship)))
            assert waypoint.position.ticks == secret.ticks
            assert_accessible(page)
        hunt.tap("I found its mystery", hunt.target(ship))
        hunt.sheet.get_by_label("Its card").fill(series.card_in(ship).log_line)
        hunt.tap(f"I sank the {ship}")
        expect(hunt.target(ship).locator(".badge")).to_have_text("Sunk")
    expect(hunt.target("final")).to_contain_text(str(series.mysteries["final"].secret))
    hunt.tap("I found the final")
    hunt.tap("I found the final", hunt.sheet)
    expect(page.locator(".won")).to_contain_text(str(series.mysteries["final"].secret))
    page.get_by_label("Your caching name").fill("Red")
    assert_accessible(page)
    hunt.tap("Sign the board")
    expect(page.locator(".won")).to_contain_text("Red is on the board")
    assert "Red" in server.http.get(f"/series/{public_id}").text

    page.evaluate("document.querySelector('.skip-link').click()")
    hunt.saved()
    page.evaluate("localStorage.clear()")  # so that the log below is the server's
    page.reload()
    hunt.saved().tap("More")
    standing = assess(read_log(hunt.download("Save the log")))
    assert (standing.won, standing.problems, len(standing.cells)) == (True, (), 18)
    assert standing.final.position.ticks == series.mysteries["final"].secret.ticks


def test_in_a_secure_context_it_opens_with_the_server_gone(start_server, open_page):
    server = start_server()
    page = open_page(f"{server.url}/hunt", secure=True, dark=True)
    hunt = HuntPage(page)
    page.get_by_label("Name of the series").fill("<b>Łąka</b>")
    hunt.tap("Start the hunt")
    hunt.saved().hit("E5", "destroyer", "N 40 1_.__3 W 111 3_._4_")
    hunt.saved()
    wait_until_offline_ready(page)
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto("about:blank")
    page.goto(f"{server.url}/hunt")
    page.get_by_role("link", name="<b>Łąka</b>").click()
    expect(hunt.cell("E5")).to_have_accessible_name("E5, hit, destroyer")
    hunt.miss("E4")
    hunt.miss("D5")
    page.reload()
    expect(hunt.signal).to_have_text("No signal: 2 on this phone")
    expect(page.locator(".tries b")).to_contain_text([re.compile("E6|F5")])
    assert_accessible(page)


def test_two_who_edit_offline_lose_nothing(open_hunt):
    ann = open_hunt()
    ann.miss("A1")
    bob = open_hunt(ann.saved().token, phone=False)
    for hunter, ship, cell in (ann, "destroyer", "J1"), (bob, "submarine", "J2"):
        hunter.go_offline()
        hunter.hit("A1", ship, f"A={len(ship)} {ship}")
        hunter.miss(cell)
        hunter.miss("C3")
    ann.come_online()
    bob.come_online()
    ann.page.reload()
    for hunter in ann, bob:
        expect(hunter.problems).to_contain_text("A1 is down as the destroyer and as the submarine")
        expect(hunter.page.locator("[data-state=miss]")).to_have_count(3)
    assert_accessible(bob.page)
    ann.tap("A1", ann.problems)
    assert_accessible(ann.page)
    ann.tap("A1: submarine, A=9 submarine")
    ann.saved()
    bob.page.reload()
    expect(bob.cell("A1")).to_have_accessible_name("A1, hit, submarine")
    expect(bob.problems).to_have_count(0)


def test_a_slip_is_caught_at_the_cache_and_any_entry_can_be_corrected(open_hunt):
    hunt = open_hunt()
    hunt.hit("A1", "patrol boat", "N 40 12.___ W 111 39.450")
    hunt.cell("B2").click()
    hunt.tap("Hit")
    hunt.sheet.get_by_label("patrol boat").check()
    for key in ["N", *"40", "Space", *"13", "Point", *"345", "W", *"111", "Space", *"39", "Point"]:
        hunt.tap(key, hunt.sheet)
    for key in "Blank", "Blank", "Blank", "Blank", "Delete":
        hunt.tap(key, hunt.sheet)
    expect(hunt.sheet.get_by_label("Its card")).to_have_value("N 40 13.345 W 111 39.___")
    hunt.tap("Save the hit")
    expect(hunt.sheet.get_by_role("alert")).to_contain_text("disagree")
    hunt.tap("Save it anyway")
    expect(hunt.problems).to_contain_text(["12 against 13", "not in one row or column"])
    hunt.cell("B2").click()
    hunt.sheet.get_by_text("Missing cache").click()
    hunt.tap("It's missing")
    hunt.tap("Throw it away")
    hunt.hit("A2", "patrol boat", "north 40 xx.345")
    expect(hunt.page.locator("#grid-panel")).to_contain_text("N 40° 12.345 W 111° 39.450")
    expect(hunt.cell("B2")).to_have_accessible_name("B2, missing")
    expect(hunt.problems).to_have_count(0)


def test_imported_finds_are_asked_about_and_an_outing_works_offline(open_hunt):
    hunt = open_hunt()
    page = hunt.page
    hunt.tap("Outing")
    hunt.upload("Add the caches", b"<gpx><wpt", "cut.gpx")
    expect(page.get_by_role("alert").filter(has_text="cut.gpx")).to_be_visible()
    hunt.upload("Add the caches", series_gpx())
    expect(page.get_by_label("Start from")).to_be_visible()
    hunt.tap("More")
    hunt.upload("Import finds", field_notes("GC9000", "GC9044", "GC9099"))
    expect(hunt.sheet).to_contain_text("Lakeside - A1")
    hunt.double_tap("Miss")
    expect(hunt.sheet).to_contain_text("Lakeside - E5")
    hunt.answer_hit("battleship")
    expect(hunt.sheet).to_contain_text("Lakeside - J10")
    hunt.tap("Close")
    assert_accessible(page)
    hunt.tap("Outing")
    hunt.upload("Load trails", trail_gpx())
    expect(page.get_by_text("shows one trail of yours")).to_be_visible()
    page.get_by_label("Start from").fill("N 40 12.000 W 111 36.000")
    page.get_by_label("Caches", exact=True).fill("5")
    hunt.tap("Plan it")
    expect(page.locator(".sketch .stop")).to_have_count(5)
    expect(page.locator(".sketch .trail")).to_have_count(1)
    hunt.go_offline()
    stops = [str(cache.cell) for cache in read_caches(hunt.download("Save as GPX"))]
    expect(page.locator(".stops b")).to_have_text(stops)
    assert {"A1", "E5", "J10"}.isdisjoint(stops)
    page.locator(".stops button").first.click()
    hunt.tap("Miss")
    expect(page.locator(f".sketch [data-cell={stops[0]}]")).to_have_class("stop done")
    assert_accessible(page)
    hunt.come_online()
    hunt.tap(f"Plan the rest from {stops[0]}")
    expect(page.locator(".sketch .stop")).to_have_count(4)
    hunt.tap("Grid")
    expect(page.get_by_text("One find with no result.")).to_be_visible()


def test_a_stored_hunt_opens_and_outlives_what_the_server_has_lost(server, open_hunt):
    hunt = open_hunt()
    page, key = hunt.page, f"paperfleet:hunt:{hunt.token}"
    stored = (FIXTURES / "hunt-browser-1.json").read_text(encoding="utf-8")
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, stored])
    page.reload()
    hunt.saved()
    owner = {"Authorization": f"Bearer {hunt.token}"}
    entries = server.http.post("/ui/hunts/sync", json={}, headers=owner).json()["entries"]
    assert sorted(entry["cell"] for entry in entries) == ["C6", "E5"]

    server.http.put("/ui/hunts/caches", content=series_gpx(), headers=owner)
    page.reload()
    page.wait_for_function("(key) => localStorage.getItem(key).includes('GC9000')", arg=key)
    server.http.delete("/ui/hunts", headers=owner)
    page.reload()
    with page.expect_event("load"):
        hunt.tap("Start again from this copy")
    expect(hunt.saved().cell("E5")).to_have_accessible_name("E5, hit, destroyer")
    assert hunt.token not in page.url
    hunt.cell("A1").click()
    expect(hunt.sheet).to_contain_text("Lakeside - A1")


def test_a_note_is_kept_with_or_without_a_result(open_hunt):
    hunt = open_hunt()
    hunt.miss("A1")
    for cell in "A1", "B2":
        hunt.cell(cell).click()
        hunt.sheet.get_by_text("note or undo").click()
        hunt.sheet.get_by_label("Note").fill(f"Nettles at {cell}")
        hunt.tap("Close")
        expect(hunt.sheet).to_have_count(0)
    expect(hunt.page.locator(".toast").last).to_contain_text("on this phone only")
    hunt.saved().page.reload()
    hunt.tap("More")
    log = hunt.download("Save the log").decode()
    assert log.endswith("A1: miss  # Nettles at A1\n# B2: Nettles at B2\n")
    hunt.tap("Grid")
    hunt.miss("B2")
    hunt.tap("More")
    assert hunt.download("Save the log").decode().endswith("\nB2: miss  # Nettles at B2\n")


def test_odds_that_are_estimates_say_so(server, open_hunt):
    # This also compiles the solver, which could take the server longer than a page waits.
    assert not status_and_odds(read_log("Grid: 14x14\nTouching: no\nA1: miss"))[1].exact
    game = {"grid": "14x14", "touching": False}
    hunt = open_hunt(server.http.post("/ui/hunts", json=game).json()["token"])
    expect(hunt.page.locator("#grid-panel")).to_contain_text("estimate")
    hunt.cell("E5").click()
    expect(hunt.sheet).to_contain_text(re.compile(r"About \d+% chance"))


def test_an_open_hunt_follows_its_series(server, open_page):
    series = sample_series("sums")
    hosted = host(server.http, series)
    page = open_page(f"{server.url}/hunt?series={hosted['id']}")
    start, hunt = page.url, HuntPage(page)
    hunt.tap("Start the hunt")
    cards = series.cards_for("patrol boat")
    for card in cards:
        hunt.saved().hit(card.cell, card.ship, card.text)
    hunt.saved()
    page.goto(start)
    page.get_by_role("link", name="Carry on with your hunt").click()
    expect(hunt.saved().target("patrol boat")).to_contain_text("Located")

    def owner_saves(version, change):
        body = {"version": version, "series": write_series(change.series)}
        owner = {"Authorization": f"Bearer {hosted['token']}"}
        server.http.patch(f"/ui/series/hosted/{hosted['id']}", json=body, headers=owner)
        page.evaluate("dispatchEvent(new Event('online'))")  # polls now, not in 15 seconds
        return change

    there = travel(series.mysteries["patrol boat"].secret, 90, 220).rounded()
    moved = owner_saves(1, move(series, "patrol boat", there, None, Random(1)))
    expect(page.locator("#alerts")).to_contain_text("patrol boat's position has moved")
    hunt.go_offline()
    kept = next(card for card in cards if card.cell != moved.cards[0].cell)
    hunt.cell(kept.cell).click()
    hunt.tap("Save the hit")  # the phone's own reading of the old cards must not come back
    expect(hunt.signal).to_have_text("No signal: 1 on this phone")
    expect(hunt.target("patrol boat")).not_to_contain_text("Located")
    hunt.come_online()
    retired = owner_saves(2, retire(moved.series, moved.cards[0].cell))
    expect(hunt.target("patrol boat")).to_contain_text(str(there))
    page.reload()
    before = series.mysteries["patrol boat"].secret
    expect(page.locator(".changes p")).to_have_text(
        [
            f"The patrol boat's position has changed. It is now {there}, and no longer {before}.",
            f"Retired, and no longer there to find: {moved.cards[0].cell}.",
        ]
    )
    assert_accessible(page)
    hunt.tap("Got it")
    expect(page.locator("#alerts")).to_be_empty()

    hunt.cell(kept.cell).click()
    expect(hunt.sheet).to_contain_text(str(series.caches[kept.cell].position))
    expect(hunt.sheet.get_by_role("link", name="Map")).to_be_visible()
    hunt.tap("Close")
    hunt.tap("Outing")
    page.get_by_label("Start from").fill("A1")
    page.get_by_text("Visit a hit again").click()
    page.get_by_label(f"{kept.cell} Patrol boat").check()
    hunt.tap("Plan it")
    stops = page.locator(".stops li")
    expect(stops.filter(has_text="read again").locator("b")).to_have_text(str(kept.cell))
    gone = stops.filter(has_not_text="read again").locator("b").first.inner_text()
    owner_saves(3, retire(retired.series, Cell.parse(gone)))
    expect(page.locator(".plan .note").last).to_contain_text(f"were made: {gone}.")
    hunt.tap("Plan again")
    expect(stops.filter(has_text="closed")).to_have_count(0)
    expect(stops).to_have_count(10)
    expect(stops.filter(has_text="read again")).to_have_count(1)


def test_nothing_typed_is_lost_however_the_sheet_is_left(open_hunt):
    hunt = open_hunt()
    page, card = hunt.page, hunt.sheet.get_by_label("Its card")

    def tap_outside():
        page.mouse.click(5, 2)

    hunt.cell("A1").click()
    hunt.tap("Hit")
    card.fill("A=3")
    tap_outside()  # with no ship it can't be saved, so the sheet stays
    expect(card).to_have_value("A=3")
    page.reload()
    expect(hunt.signal).to_have_text("Not all saved")
    expect(hunt.problems).to_contain_text("What you typed for A1 is not saved yet. A=3")
    assert_accessible(page)
    hunt.tap("Finish it")
    hunt.sheet.get_by_label("patrol boat").check()
    tap_outside()
    expect(hunt.saved().cell("A1")).to_have_accessible_name("A1, hit, patrol boat")

    hunt.cell("A1").click()
    card.fill("A=9")
    page.keyboard.press("Escape")
    hunt.tap("Throw it away")
    hunt.saved().cell("A1").click()
    expect(card).to_have_value("A=3")
    card.fill("A=3! B=4")
    hunt.sheet.get_by_text("note or undo").click()
    hunt.sheet.get_by_label("Note").fill("Nettles")
    page.keyboard.press("Enter")
    hunt.saved().hit("A2", "patrol boat", "N 46 17.AB2 E 007 05.250")
    expect(hunt.problems).to_contain_text("factorial")
    hunt.tap("Read it as “A=3, B=4”")
    expect(page.locator("#grid-panel")).to_contain_text("N 46° 17.342 E 007° 05.250")
    hunt.saved().tap("More")
    assert "A1: patrol boat, A=3, B=4  # A=3! B=4 Nettles" in hunt.download("Save the log").decode()


def sample_cards(rng):
    """A set in one of the plain styles, as often as not with a slip or a card short."""
    secret = Position.from_ticks(rng.randint(-5_400_000, 5_400_000), rng.randint(-(10**7), 10**7))
    text = str(secret).replace("°", rng.choice(["°", ""]))
    places = [index for index, char in enumerate(text) if char.isdigit()]
    letters = dict(zip(rng.sample(places, 3), rng.sample("ABENSWY", 3), strict=True))
    blank, hidden = rng.choice("_?x"), (rng.random() < 0.3, rng.random() < 0.3)
    cards = rng.choice(
        [
            [str(share) for share in deal_shares(totals(secret, hidden), 3, rng)],
            [
                "".join(blank if i in places and i % 3 != n else c for i, c in enumerate(text))
                for n in range(3)
            ],
            [
                "".join(letters.get(index, char) for index, char in enumerate(text)),
                *(f"{letter}={text[index]}" for index, letter in letters.items()),
            ],
        ]
    )
    if whole := rng.random() < 0.3:
        return cards, whole
    card = cards.pop(rng.randrange(len(cards)))
    spot = rng.randrange(len(card))
    slip = rng.choice(["", *"0169_ EWSXxa,"])
    return [*cards, card[:spot] + slip + card[spot + rng.randint(0, 1) :]], whole


def test_the_phone_never_reads_cards_otherwise_than_the_server(server, open_page):
    rng = Random(3)
    samples = [sample_cards(rng) for _ in range(1500)]
    readings = open_page(f"{server.url}/hunt").evaluate(
        """async (sets) => {
            const main = document.querySelector("script[src$='hunt/main.js']").src;
            const { assemble } = await import(new URL("cards.js", main));
            return JSON.stringify(JSON.parse(sets).map(assemble));
        }""",
        json.dumps([cards for cards, _ in samples]),
    )
    for (cards, whole), reading in zip(samples, json.loads(readings), strict=True):
        truth = assemble(cards)
        position = reading and reading["position"]
        assert position or not whole, cards
        if position:
            assert (position["lat"], position["lon"]) == pytest.approx(truth.position, abs=1e-9), (
                cards
            )
        elif reading and "doubt" in reading:
            assert truth.faults, cards
