"""A page keeps up when its stream doesn't."""

from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import insecure
from tests.support.proxy import Proxy
from tests.support.table import Party


def expect_round(page, number):
    expect(page.get_by_text(f"Round {number}", exact=True)).to_be_visible(timeout=25_000)


def test_behind_a_proxy_that_holds_streams_back(server, open_page):
    party = Party.start(server.http)
    with closing(Proxy(server.port, holds_streams=True)) as proxy:
        page = open_page(proxy.url + party.link("Blue"))
        for number in 1, 2:
            expect_round(page, number)
            party.play_round()
        expect_round(page, 3)
        page.wait_for_event("response", lambda poll: "in-view" in poll.url and poll.status == 204)
        expect(page.get_by_text("Can’t reach the game")).to_be_hidden()


def test_when_every_connection_dies_silently(server, open_page):
    party = Party.start(server.http)
    with closing(Proxy(server.port)) as proxy:
        page = open_page(proxy.url + party.link("Blue"))
        party.play_round()
        expect_round(page, 2)
        page.wait_for_function("() => document.fonts.status === 'loaded'")
        proxy.drop_silently()
        party.play_round()
        expect_round(page, 3)
        expect(page.get_by_text("Can’t reach the game")).to_be_hidden()


def test_seven_windows_of_one_browser(server, open_page):
    party = Party.start(server.http)
    link = server.url + party.link("Blue")
    windows = [open_page(link)]
    for _ in range(6):
        expect_round(windows[-1], 1)
        windows.append(windows[0].context.new_page())
        windows[-1].goto(insecure(link))
    party.play_round()
    for window in windows:
        expect_round(window, 2)
