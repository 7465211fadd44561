"""The pages that belong to no feature show no English in another language."""

from playwright.sync_api import expect

from tests.support.pseudo import TAG, accented, assert_page_marked

PYODIDE = "github.com/pyodide/pyodide"


def test_home_rules_device_and_error_pages(pseudo_server, open_page):
    page = open_page(pseudo_server.url, locale=TAG)

    def check(data=""):
        assert_page_marked(page, data)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.locator("#join button").click()
    expect(page.locator("#join-error")).not_to_be_empty()
    check()
    page.locator("#with-bot").click()
    page.wait_for_url("**/g/*")
    expect(page.locator(".board").first).to_be_visible()
    code = page.url.partition("/g/")[2][:6]
    page.locator(".brand").first.evaluate("(link) => link.click()")
    page.locator("#saved-games button").click()
    expect(page.get_by_role("dialog")).to_contain_text(accented("Forget this game?"))
    check(f"{code} Cadet")

    page.goto(page.url + "rules")
    expect(page.locator("#classic .board")).to_be_attached()
    check()

    page.locator('a[href="/device"]').click()
    expect(page.locator("#safety")).not_to_be_empty()
    page.locator("#file").set_input_files({"name": "a", "mimeType": "text/plain", "buffer": b"?"})
    expect(page.locator("#error")).not_to_be_empty()
    check(PYODIDE)

    page.goto(page.url.replace("/device", "/ui/lessons/0"))
    check()
