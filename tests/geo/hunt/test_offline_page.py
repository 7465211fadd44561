"""The hunter's page with Python on the phone: with no server at all, and with no signal."""

import re

from playwright.sync_api import expect

from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.log import read_log
from paperfleet.geo.hunt.status import assess
from tests.support.browser import assert_accessible
from tests.support.hunt_page import HuntPage
from tests.support.hunts import field_notes, series_gpx, trail_gpx
from tests.support.site import wait_until_offline_ready
from tests.support.speakers import Speaker

ENGINE_MS = 90_000
PLACE = "N 40° 12.345 W 111° 36.450"


def test_a_whole_hunt_with_no_server(open_offline):
    page = open_offline("/hunt")
    page.set_default_timeout(ENGINE_MS)
    hunt = HuntPage(page)
    page.get_by_text("Another grid").click()
    page.get_by_label("Ships and their lengths").fill("PT-1 2, cruiser 3")
    page.get_by_label("Ships may touch").uncheck()
    hunt.tap("Start the hunt")
    hunt.tap("Outing")
    hunt.upload("Add the caches", series_gpx())
    hunt.upload("Load trails", trail_gpx())
    page.get_by_label("Start from").fill("E5")
    hunt.tap("Plan it")
    assert len(read_caches(hunt.download("Save as GPX"))) == 10
    expect(page.locator(".sketch .trail")).to_have_count(1)

    hunt.tap("More")
    expect(page.get_by_role("button", name="Share the link")).to_have_count(0)
    assert_accessible(page)
    hunt.upload("Import finds", field_notes("GC9000", "GC9001"))
    hunt.answer_hit("PT-1", "N 40 12.(A²+24) W 111 36.500 - B")
    expect(hunt.sheet).to_contain_text("Lakeside - A2")
    hunt.answer_hit("PT-1", "B=50, A=B:2")
    hunt.saved().tap("Grid")
    expect(page.locator("#grid-panel")).to_contain_text("N 40° 12.649 W 111° 36.450")
    expect(hunt.cell("B3")).to_have_accessible_name("B3")  # it would touch
    expect(hunt.cell("B4")).to_have_accessible_name(re.compile("%"))

    page.reload()
    for cell, card in ("J1", "40°12'2_.7\"N"), ("J2", "N 40° 12' _0.7\""), ("J3", "111°36'27.0\"W"):
        hunt.hit(cell, "cruiser", card)
    hunt.tap("Go to the cruiser")
    expect(hunt.target("cruiser")).to_contain_text(PLACE)
    for ship, card in ("pt-1", "N 40 12.(A+5) W 111 36.450"), ("cruiser", "A=42"):
        hunt.tap("I found its mystery", hunt.target(ship))
        hunt.sheet.get_by_label("Its card").fill(card)
        hunt.tap(f"I sank the {ship}")
    choices = hunt.target("final").locator(".coordinates")
    expect(choices).to_contain_text(["12.047", "12.470"])
    assert_accessible(page)
    hunt.tap("I found the final")
    hunt.tap("I found the final", hunt.sheet)
    expect(page.get_by_role("heading", name="You have won!")).to_be_visible()
    hunt.saved().tap("More")
    status = assess(read_log(hunt.download("Save the log")))
    assert (status.won, status.problems, status.hunt.rules.touching) == (True, (), False)


def test_a_servers_hunt_works_out_cards_odds_and_outings_with_no_signal(
    start_server, engine_env, open_page
):
    server = start_server(env=engine_env)
    page = open_page(f"{server.url}/hunt", secure=True)
    hunt = HuntPage(page)
    hunt.tap("Start the hunt")
    hunt.saved().tap("Outing")
    hunt.upload("Add the caches", series_gpx())
    page.get_by_label("Start from").fill("E5")
    wait_until_offline_ready(page)
    page.set_default_timeout(ENGINE_MS)
    hunt.go_offline()
    page.reload()
    hunt.hit("A1", "patrol boat", "N 40 12.(A*23) W 111 36.450")
    hunt.hit("A2", "patrol boat", "A=3 x 5")
    hunt.tap("Go to the patrol boat")
    expect(hunt.target("patrol boat")).to_contain_text(PLACE)
    expect(hunt.signal).to_have_text("No signal: 2 on this phone")
    hunt.tap("Outing")
    page.get_by_label("Start from").fill("E5")
    hunt.tap("Plan it")
    expect(page.locator(".sketch .stop")).to_have_count(10, timeout=ENGINE_MS)
    page.reload()
    expect(page.locator("#grid-panel")).to_contain_text(PLACE)
    offline_odds = hunt.cell("E5").get_attribute("aria-label")
    assert re.fullmatch(r"E5, [0-9]+%", offline_odds)
    hunt.come_online()
    expect(hunt.cell("E5")).to_have_accessible_name(offline_odds)
    expect(hunt.cell("A2")).to_have_accessible_name("A2, hit, patrol boat")

    # The kept view has sentences, which the engine words anew.
    hunt.go_offline()
    (hunter := Speaker(page, "en")).switch_to("Deutsch", "de")
    page.wait_for_function(
        "() => JSON.parse(localStorage[`paperfleet:hunt:${location.hash.slice(1)}`]).data.preview"
    )
    hunter.assert_no_english("Lakeside, Battleship hunt")
