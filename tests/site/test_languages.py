"""The site has one address for each page, and speaks every language with no signal."""

import re

from playwright.sync_api import expect

from paperfleet.server.assets import assets_folder
from tests.support.game_page import cells_with
from tests.support.site import wait_until_offline_ready
from tests.support.speakers import Speaker


def test_a_device_loads_its_own_language_first_and_switches_with_no_signal(serve_site, open_page):
    site = serve_site()
    french = f"languages/{assets_folder('fr')}.json"
    site.before_sending = lambda path: not path.endswith(french)
    page = open_page(site.url(), secure=True, locale="es-AR")
    person = Speaker(page, "es")
    person.assert_no_english()
    page.wait_for_selector("html[data-offline=cut]", state="attached", timeout=180_000)
    scripts = [path for path in site.requested if re.search(r"/static/.*\.js|index\.\w+\.js", path)]
    assert [path for path in scripts if not re.search(r"-es/|\.es\.js|choose-page", path)] == []
    bundles = [path for path in site.requested if "/languages/" in path]
    assert bundles[0].endswith("-es.json")
    names = [path.rpartition("/")[2] for path in site.requested]
    assert names.index("numpy.zip") < names.index("messages.de.zip")
    site.stop()

    person.press("Language")
    page.get_by_role("button", name="Français").click()
    expect(page.locator(".toast.problem")).to_be_visible()
    page.keyboard.press("Escape")
    site.before_sending = lambda path: True
    site.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_offline_ready(page)
    site.stop()

    person.press("Play a bot")
    expect(person.button("Start")).to_be_visible()
    person.assert_no_english("Cadet Captain Fleet Admiral")
    address, fleet = page.url, cells_with(page, "aboard")
    person.press("Menu")
    person.switch_to("Français", "fr")
    person.press("Start")
    person.expect_heading("Your turn")
    assert (page.url, cells_with(page, "aboard")) == (address, fleet)
    person.assert_no_english("Cadet")
    assert page.locator("link[rel=manifest]").get_attribute("href") == "../manifest.fr.webmanifest"
