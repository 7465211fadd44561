"""The pages around the game, and the game page's weight."""

import pytest
from playwright.sync_api import expect

from paperfleet.i18n.catalogues import languages, tag_of
from tests.support.browser import insecure
from tests.support.game_page import assert_presentable, expect_heading, press
from tests.support.speakers import Speaker
from tests.support.table import Party


@pytest.mark.parametrize(("phone", "dark"), [(True, False), (False, True)])
def test_home_rules_and_error_pages(server, open_page, phone, dark):
    page = open_page(server.url, phone=phone, dark=dark)
    for typed, complaint in (("abc", "A room code has 6"), ("000000", "code")):
        page.get_by_label("Got a room code?").fill(typed)
        press(page, "Join")
        expect(page.get_by_role("alert")).to_contain_text(complaint)
    assert_presentable(page)

    page.get_by_role("link", name="How to play").click()
    expect(page.get_by_role("img", name="next shot")).to_be_visible()
    expect(page.locator(".steps")).to_be_in_viewport(ratio=1)
    for summary in page.locator("summary").all():
        summary.click()
    assert_presentable(page)

    assert page.goto(insecure(server.url) + "/nowhere").status == 404
    expect_heading(page, "Splash! That’s a miss.")
    assert_presentable(page)


@pytest.mark.parametrize("language", languages())
def test_the_game_page_with_its_add_ons_and_fonts_is_under_150_kb(server, open_page, language):
    party = Party.start(server.http)
    party.play_round()
    page = open_page(server.url + party.link("Red"), locale=tag_of(language))
    (person := Speaker(page, language)).press("Menu")
    expect(person.button("Print the sheet")).to_be_visible()
    sizes = page.evaluate(
        """async () => {
            await document.fonts.ready;
            const loaded = performance.getEntries().filter((entry) => entry.encodedBodySize);
            return Object.fromEntries(loaded.map((entry) => [entry.name, entry.encodedBodySize]));
        }"""
    )
    if language not in ("en", "es", "de", "fr"):  # it may show the rarer letters
        sizes = {name: size for name, size in sizes.items() if "-extended" not in name}
    assert sum(name.endswith(".woff") for name in sizes) == 2
    assert sum(sizes.values()) < 150_000, sizes
