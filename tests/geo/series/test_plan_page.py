import json
import zipfile
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from paperfleet.geo.position import Position, distance, travel
from paperfleet.geo.series.planning.draft import read_draft
from paperfleet.geo.series.series_file import read_series
from tests.support.game_page import assert_presentable, press
from tests.support.pdf import text_of
from tests.support.recordings import fit, walk
from tests.support.series import at, listed_gpx, others_gpx
from tests.support.series_page import choose, downloaded

FIXTURES = Path(__file__).parents[2] / "fixtures"
THEIRS = at(0, 1000)


def stand_at(page, position):
    page.context.grant_permissions(["geolocation"])
    page.context.set_geolocation(
        {"latitude": position.lat, "longitude": position.lon, "accuracy": 6}
    )


def saved_draft(page):
    return read_draft(downloaded(page, "Save draft.json").read_bytes())


def test_with_no_server_an_owner_goes_from_a_trail_file_to_printed_cards(open_offline):
    page = open_offline("/series")
    page.get_by_role("link", name="Plan from trails").click()
    expect(page.get_by_text("should not lie in other bonus caches").first).to_be_visible()
    choose(page, "Your trails", "walk.fit", fit(walk([(0, 0), (0, 3000), (2000, 3000), (2000, 0)])))
    choose(page, "Other people’s caches", "pq.gpx", others_gpx((THEIRS, "Geocache|Multi-cache")))
    press(page, "Propose spots")
    expect(page.get_by_text("A game of 6x6, with 36 caches, would fit")).to_be_visible(
        timeout=60_000
    )
    page.get_by_label("How many caches").fill("16")
    press(page, "Propose spots")
    expect(page.get_by_text("Caches: 16. Mysteries: 6. Hidden: 0.")).to_be_visible()
    page.get_by_label("Name of the series").fill("Forest Fleet")

    stand_at(page, at(100.5, 1000))
    press(page, "Hide here")
    expect(page.get_by_text("Too close: GC7B0 is 100 m away")).to_be_visible()
    press(page, "Close")
    here = travel(saved_draft(page).spots[-7].position, 45, 3).rounded()
    stand_at(page, here)
    press(page, "Hide here")
    expect(page.get_by_role("dialog")).to_contain_text(f"{here}Good to 6 m.")
    press(page, "Hide it here")
    expect(page.get_by_text("Caches: 16. Mysteries: 6. Hidden: 1.")).to_be_visible()

    page.get_by_role("link", name="Make the cards").click()
    expect(page.get_by_text("16 caches from your draft")).to_be_visible(timeout=60_000)
    press(page, "Build the series")
    expect(page.get_by_role("heading", level=1)).to_have_text("Forest Fleet", timeout=60_000)
    expect(page.get_by_role("button", name="Put it online")).to_have_count(0)

    press(page, "Listings and checklist")
    page.get_by_label("final is submitted").check()
    expect(page.get_by_role("dialog")).to_contain_text("2 hidden, 1 submitted, 0 published")
    press(page, "Listing of final")
    press(page, "Edit the details")
    page.get_by_label("Hint", exact=True).fill("Low <down>")
    press(page, "Save")
    expect(page.get_by_role("button", name="Copy: Hint")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")

    with zipfile.ZipFile(downloaded(page, "Download everything")) as everything:
        series = read_series(everything.read("private/series.json"))
        assert b"Hint: Low <down>" in everything.read("public/listings/mystery-final.txt")
    assert here.ticks in [cache.position.ticks for cache in series.caches.values()]
    printed = text_of(downloaded(page, "Download: Cards").read_bytes())
    assert all(card.text in printed and "Sum" in card.text for card in series.cards)

    hit = str(series.fleet["destroyer"][0])
    choose(page, "A fresh GPX", "fresh.gpx", listed_gpx(series, {hit: ["The card was soaked."]}))
    expect(page.locator("#health")).to_contain_text(
        f"Each is on a cache that holds one.{hit}The card was soaked."
    )
    press(page, "Open the destroyer")
    press(page, "Move")
    there = travel(series.mysteries["destroyer"].secret, 0, 30)
    page.get_by_label("Where it is hidden now").fill(str(there))
    press(page, "See what would change")
    press(page, "Save the change")
    assert "edition 2 on 1 card" in text_of(downloaded(page, "Print the new cards").read_bytes())


def test_a_stored_draft_is_moved_on_its_map(server, open_page):
    page = open_page(f"{server.url}/series", phone=False, secure=True)
    stored = (FIXTURES / "draft-browser-1.json").read_text()
    page.evaluate("(text) => localStorage.setItem('paperfleet:drafts', text)", stored)
    page.reload()
    page.get_by_role("link", name="Łąka Forest").click()
    before = saved_draft(page)
    assert before == read_draft(
        json.dumps(*(e["draft"] for e in json.loads(stored)["data"].values()))
    )
    expect(page.locator("#crowded")).to_contain_text("Spot 1")

    page.get_by_role("combobox").select_option("5")
    page.locator("[data-spot='5'] rect").hover(force=True)
    box = page.locator("[data-spot='5'] rect").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + 60, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()
    moved = saved_draft(page).spots[4].position
    assert distance(moved, travel(before.spots[4].position, 90, 200)) < 6
    assert_presentable(page)
    press(page, "Undo")
    assert saved_draft(page) == before

    press(page, "Add a spot")
    page.get_by_label("Position").fill(str(at(500, 500)))
    press(page, "Put it there")
    expect(page.locator("#tally")).to_contain_text("Caches: 17")
    page.reload()
    expect(page.locator("#tally")).to_contain_text("Caches: 17")

    page.get_by_role("link", name="Make the cards").click()
    expect(page.get_by_text("16 caches from your draft")).to_be_visible()
    press(page, "Build the series")
    expect(page.get_by_role("heading", level=1)).to_have_text("Łąka Forest")
    page.go_back()
    page.reload()
    expect(page.get_by_text("from this draft already")).to_be_visible()
    page.go_back()

    # The page measures and writes positions as Python does.
    rng = Random(1)
    starts = [Position(rng.uniform(-80, 80), rng.uniform(-180, 180)) for _ in range(40)]
    starts += [Position(-0.0000001, 179.9999), Position(45.9999999, -0.0008)]
    pairs = [(start, travel(start, rng.uniform(0, 180), 161)) for start in starts]
    answers = page.evaluate(
        """async (pairs) => {
            const main = document.querySelector("script[src$='plan/main.js']").src;
            const ground = await import(new URL("ground.js", main));
            return pairs.map((pair) => [ground.written(pair[0]), ground.metresBetween(...pair)]);
        }""",
        [[end._asdict() for end in pair] for pair in pairs],
    )
    assert answers == [[str(start), pytest.approx(161, abs=0.01)] for start in starts]


def test_hiding_after_printing_reaches_the_cards_on_every_device(server, open_page):
    page = open_page(f"{server.url}/series/plan", secure=True)
    choose(page, "Open its draft.json", "draft.json", (FIXTURES / "draft-1.json").read_bytes())
    spots, draft = page.get_by_role("combobox"), saved_draft(page)
    spots.select_option("18")
    page.get_by_label("It is the final").check()

    # The spot that is picked counts, though another is nearer. Once hidden, it no longer does.
    spots.select_option("9")
    stand_at(page, travel(draft.spots[3].position, 0, 5))
    which = page.get_by_role("dialog").get_by_role("combobox")
    press(page, "Hide here")
    expect(which).to_have_value("9")
    press(page, "Hide it anyway")
    press(page, "Hide here")
    expect(which).to_have_value("4")
    press(page, "Close")
    press(page, "Undo")

    draft_url = page.url
    page.get_by_role("link", name="Make the cards").click()
    expect(page.get_by_text("17 spots are only planned")).to_be_visible()
    press(page, "Build the series")
    press(page, "Put it online")
    expect(page.get_by_text("It is online")).to_be_visible()
    second = open_page(page.url, secure=True)
    press(second, "Open the final")
    expect(second.get_by_role("dialog")).to_contain_text("Mystery 18")
    press(second, "Close")

    page.goto(draft_url)
    expect(page.get_by_text("The cards are made already")).to_be_visible()
    assert saved_draft(page).built
    spots.select_option("18")
    stand_at(page, here := travel(draft.spots[17].position, 70, 30).rounded())
    press(page, "Hide here")
    expect(which).to_have_value("final")
    assert_presentable(page)
    press(page, "See what would change")
    expect(page.get_by_role("dialog", name="Hide it here?")).not_to_contain_text("only planned")
    press(page, "Save the change")
    expect(page.get_by_role("button", name="Print the new cards")).to_be_visible()
    series = read_series(downloaded(page, "Download the new series.json").read_bytes())
    assert (series.mysteries["final"].secret, series.stage_of("final")) == (here, "hidden")

    [card] = [card for card in series.cards_for("final") if "edition" in card.text]
    press(second, f"Open the {card.ship}")
    expect(second.locator(".series-card")).to_contain_text(card.text)
    second.context.set_offline(True)
    second.evaluate("dispatchEvent(new Event('focus'))")
    expect(second.get_by_text("The card is not shown")).to_be_visible()
    expect(second.locator(".series-card")).to_have_count(0)
