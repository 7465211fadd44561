import re
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from paperfleet.errors import PaperfleetError
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.position import travel
from paperfleet.geo.series import upkeep
from paperfleet.geo.series.build import build_series
from paperfleet.geo.series.details import Details
from paperfleet.geo.series.outputs import all_files
from paperfleet.geo.series.series_file import read_series, write_series
from paperfleet.i18n import in_language
from tests.support.pdf import text_of
from tests.support.pseudo import TAG, accented, assert_all_marked, assert_page_marked
from tests.support.series import SMALL, inputs, listed_gpx, series_of, trails_gpx

# Names of caches and files, and the words of a card's line and a hunter's log.
FIXED = """Sample Battleship Spot series.json
    I’ll GPX KML GPS CSV zip loc QR
    Sum of check edition on card cards Grid Ships destroyer patrol boat"""


def changed(split):
    """A series that has been moved and partly retired, and what its owner was told."""
    series = build_series(*inputs(SMALL), replace(SMALL, split=split, language=TAG))[0]
    to = travel(series.mysteries["destroyer"].secret, 40, 900)
    moved = upkeep.move(series, "destroyer", to, None, Random(1))
    retired = upkeep.retire(moved.series, series.cards[0].cell)
    return retired.series, [*moved.steps, *retired.steps]


@pytest.mark.parametrize("split", ["digits", "sums"])
def test_every_file_is_translated_but_for_its_formats(split, pseudo_known):
    told_in_english = changed(split)[0]
    with in_language(TAG):
        series, steps = changed(split)
    files = {path: make() for path, make in all_files(series).items()}
    assert files.pop("private/series.json") == write_series(told_in_english).encode()
    assert_all_marked("\n".join(steps), FIXED)
    for path, content in files.items():
        if not path.endswith(".gpx"):
            assert_all_marked(text_of(content) if ".pdf" in path else content.decode(), FIXED)
    printed = text_of(files["private/cards-a4.pdf"])
    assert all(
        card.text in printed for card in series_of(SMALL, split=split).cards_for("patrol boat")
    )


def test_a_notice_for_hunters_is_in_the_series_language_whatever_the_owner_reads(in_pseudo):
    series = replace(series_of(SMALL), language="en")
    to = travel(series.mysteries["destroyer"].secret, 40, 900)
    steps = "\n".join(upkeep.move(series, "destroyer", to, None, Random(1)).steps)
    assert accented("Add this to its listing") in steps
    assert "the destroyer's mystery moved." in steps


def test_our_words_are_told_from_the_owners_in_a_listing_of_any_language(pseudo_known):
    listed = read_caches(all_files(series_of(SMALL, language=TAG))["public/caches.gpx"]())
    assert all(cache.description.text for cache in listed)
    assert {Details.of(cache).description for cache in listed} == {""}


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (read_caches, b""),
        (read_caches, b"PK\x03\x04"),
        (read_caches, b"<gpx><wpt lat='91' lon='3'/></gpx>"),
        (read_caches, b"lat,lat,lon\n1,2,3"),
        (read_series, b"{}"),
    ],
)
def test_refusals_are_translated(read, data, in_pseudo):
    with pytest.raises(PaperfleetError) as refusal:
        read(data)
    assert_all_marked(refusal.value.message, "lat json")


def test_the_owners_and_hunters_pages_are_translated(pseudo_known, pseudo_server, open_page):
    def press(words):
        page.get_by_role("button", name=accented(words), exact=True).last.click()

    def look_at(selector):
        expect(page.locator(selector).last).to_be_visible()
        assert_page_marked(page, f"{FIXED} Red Boom hit {series.owner} Cacher")

    def choose(selector, content):
        page.set_input_files(selector, {"name": "1", "mimeType": "text/plain", "buffer": content})

    series = changed("digits")[0]
    page = open_page(f"{pseudo_server.url}/series/plan", secure=True, locale=TAG)
    choose("#trails", trails_gpx([(0, 0), (0, 3000), (2000, 3000), (2000, 0)]))
    page.fill("#count", "16")
    press("Propose spots")
    page.locator("#spot select").select_option("1")
    look_at("#spot .check")
    page.context.grant_permissions(["geolocation"])
    page.context.set_geolocation({"latitude": 40, "longitude": -111, "accuracy": 30})
    page.click("#hide-here")
    look_at("dialog select")
    page.keyboard.press("Escape")
    page.click("#build")
    look_at("#caches-read b")

    page.goto(f"{pseudo_server.url}/series")
    look_at("#stored-series")
    choose("#open", write_series(series).encode())
    with page.expect_response("**/hosted") as answer:
        press("Put it online")
    public_id = answer.value.json()["id"]
    look_at(".series-link")
    choose("#logs", listed_gpx(series, {str(series.cards[1].cell): ["Boom, a hit card!"]}))
    look_at("#spoilers li")
    press("Listings and checklist")
    look_at(".series-checklist")
    page.locator(".series-checklist button").last.click()
    look_at(".series-part")
    press("Edit the details")
    look_at(".series-ratings")
    page.reload()
    page.locator("#mysteries button").first.click()
    look_at(".series-card")
    press("Hide here")
    look_at("dialog select")
    page.keyboard.press("Escape")
    page.locator("#mysteries button").first.click()
    press("Move")
    page.locator("dialog input").first.fill(str(series_of(SMALL).mysteries["destroyer"].secret))
    press("See what would change")
    look_at(".series-changes")

    page.goto(f"{pseudo_server.url}/series/{public_id}")
    page.select_option("#mystery", "final")
    page.fill("#position", str(series.mysteries["final"].secret))
    press("Check")
    look_at("#sign")
    page.fill("#finisher", "Cacher")
    press("Sign the board")
    expect(page).to_have_url(re.compile("#finishers$"))
    look_at(".series-board")
