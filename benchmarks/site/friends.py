"""A table that a phone hosts, beside the same on a server: python -m benchmarks.site.friends

The host has the whole game page. Each guest is a browser context with the page's transport but
no drawing, which would be its own phone's work. The two tables take turns to play a round, so that
both meet the same load. The relay is on loopback.
"""

import argparse
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from paperfleet.site import build, peers, runtime
from tests.support.browser import LOOPBACK_PEERS, PHONE, launch
from tests.support.game_page import press
from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.site import FileServer, call_api

# It notes when each round is first heard of, by the clock that all pages share.
FOLLOW = """async (path) => {
    const script = document.querySelector("script[type=module]").src;
    const { request } = await import(new URL("../lib/api.js", script));
    const response = await request(`${path}/events`, {token: history.state.token});
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    window.heardAt = {};
    (async () => {
        for (;;) {
            const { value } = await reader.read();
            for (const [, round] of value.matchAll(/"next_round": ?(\\d+)/g))
                heardAt[round] ??= Date.now();
        }
    })();
    window.longestTask = 0;
    new PerformanceObserver((tasks) => {
        for (const task of tasks.getEntries()) longestTask = Math.max(longestTask, task.duration);
    }).observe({type: "longtask"});
}"""
FIRE = """async ([path, body]) => {
    const began = Date.now();
    await api(`${path}/rounds`, {body, token: history.state.token});
    return began;
}"""
HEARD = """async (round) => {
    while (!heardAt[round]) await new Promise((resolve) => setTimeout(resolve, 200));
    return heardAt[round];
}"""


class Table:
    def __init__(self, browser: Browser, home: str, seats: int) -> None:
        host = self._open(browser, home)
        press(host, "Play with friends")
        host.get_by_label("Your name").fill("P0")
        press(host, "Set up the game")
        host.get_by_alt_text("A QR code of the link").wait_for()
        code = host.url.partition("#")[0].replace("=", "/").rpartition("/")[2]
        self.path, self.pages, self.times = f"/api/games/{code}", [host], list[int]()
        self._ask(host, "", method="PATCH", body={"rules": {"base": "paper", "grid": "20x20"}})
        self.pages += [self._open(browser, host.url, draws=False) for _seat in range(1, seats)]
        for number, page in enumerate(self.pages[1:], 1):
            joined = call_api(page, f"{self.path}/players", body={"name": f"P{number}"})
            page.evaluate("(joined) => history.replaceState(joined, '')", joined)
            self._ask(page, "/fleet", method="PUT", body={"ships": "random"})
        press(host, "Start")
        host.get_by_text("Round 1", exact=True).wait_for()
        for page in self.pages:
            page.evaluate(FOLLOW, self.path)

    @staticmethod
    def _open(browser: Browser, url: str, draws: bool = True) -> Page:
        page = browser.new_context(**PHONE, reduced_motion="reduce").new_page()
        page.set_default_timeout(300_000)
        if not draws:
            page.route("**/rooms/main.js", lambda route: route.abort())
        page.goto(url)
        return page

    def _ask(self, page: Page, route: str, **call: object) -> dict:
        return call_api(page, self.path + route, token=page.evaluate("history.state.token"), **call)

    def play_round(self) -> None:
        view = self._ask(self.pages[0], "")
        called = {cell for played in view["rounds"] for cell in played["shots"]}
        cells = [f"{row}{column}" for row in "ABCDEFGHIJKLMNOPQRST" for column in range(1, 21)]
        shots = [cell for cell in cells if cell not in called][: view["allowance"]]
        body = {"round": view["next_round"], "shots": shots}
        began = self.pages[int(view["turn"][1:])].evaluate(FIRE, [self.path, body])
        heard = [page.evaluate(HEARD, view["next_round"] + 1) for page in self.pages]
        self.times.append(max(heard) - began)
        self.pages[0].wait_for_timeout(1000)  # the guests fetch their notes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, default=12)
    parser.add_argument("--rounds", type=int, default=12)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        network = peers.read_network([stack.enter_context(closing(Relay())).url], ["none"])
        build.write_site(
            folder / "site", build.site_files(runtime.prepare_for_site(print), network)
        )
        site = stack.enter_context(closing(FileServer(folder / "site")))
        server = stack.enter_context(closing(Server(folder / "server")))
        playwright = stack.enter_context(sync_playwright())
        browser = stack.enter_context(closing(launch(playwright, *LOOPBACK_PEERS)))
        tables = {
            "a phone": Table(browser, site.url(), arguments.seats),
            "a server": Table(browser, server.url, arguments.seats),
        }
        for _round in range(arguments.rounds):
            for table in tables.values():
                table.play_round()
            print(*(f"{table.times[-1]:6} ms" for table in tables.values()), flush=True)
        for name, table in tables.items():
            print(
                f"on {name}: a round reaches everyone in {median(table.times):.0f} ms, "
                f"at worst {max(table.times)} ms. "
                f"The host's longest pause: {table.pages[0].evaluate('longestTask'):.0f} ms"
            )
        ratio = median(tables["a phone"].times) / median(tables["a server"].times)
        print(f"ratio {ratio:.2f}  (target 3, or 150 ms)")


if __name__ == "__main__":
    main()
