"""The edition with no server, beside a bare start of Pyodide: python -m benchmarks.site.run

It needs what the tests need: Chromium and npm. Starts alternate, so that both meet the same load.
"""

import argparse
import gzip
import tarfile
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, sync_playwright

from paperfleet.i18n.catalogues import languages
from paperfleet.site import build, runtime
from paperfleet.site.fetching import PYODIDE, fetch_package
from paperfleet.site.peers import Network
from tests.support.browser import PHONE, launch
from tests.support.site import FileServer, download_in, download_sizes, wait_until_offline_ready

BARE_WORKER = """
import { loadPyodide } from "./package/pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
postMessage("started");
"""
BARE_PAGE = """<!doctype html><script>
new Worker("worker.js", {type: "module"}).onmessage = () => { window.doneAt = performance.now(); };
</script>"""
# The engine tells the other tabs when it has stored a move.
WATCH = """
new BroadcastChannel("paperfleet entries").onmessage = () => {
    window.doneAt ??= performance.now();
};
window.longestTask = 0;
new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) longestTask = Math.max(longestTask, task.duration);
}).observe({type: "longtask"});
"""
# It plays by the hints. `rounds` is how many salvos it fires; the last is left unanswered.
PLAY = """async ({bots, rules, rounds, byCpu}) => {
    const script = document.querySelector('script[src*="site/main"]').src;
    const { api } = await import(new URL("../lib/api.js", script));
    const { code, token } = await api("/api/games", {body: {name: "You", bots, rules}});
    const [game, ui, hints, moves] = [`/api/games/${code}`, `/ui/games/${code}`, [], []];
    const now = byCpu ? window.cpuMilliseconds : () => performance.now();
    async function timed(times, path, method) {
        const began = await now();
        const answer = await api(path, {method, token});
        times.push((await now()) - began);
        return answer;
    }
    await api(`${game}/fleet`, {method: "PUT", body: {ships: "random"}, token});
    let view = await api(`${game}/start`, {method: "POST", token});
    for (let fired = 0; view.status === "playing"; ) {
        if (view.turn !== "You") {
            await timed(moves, `${ui}/bot-turn`, "POST");
            view = await api(game, {token});
            continue;
        }
        const shots = (await timed(hints, `${ui}/hint`, "GET")).salvo;
        view = await api(`${game}/rounds`, {body: {round: view.next_round, shots}, token});
        if (++fired === rounds) break;
    }
    return {path: `/g?id=${code}#${token}`, hints, moves};
}"""


def report_sizes(folder: Path, first_page: list[Path]) -> None:
    def compressed(files: list[Path]) -> int:
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)

    sizes = download_sizes(folder)
    play, whole = max(download_in(sizes, each) for each in languages())
    print(f"first page                {compressed(first_page) / 1e3:6.0f} kB  (target 150)")
    print(f"download, play and hunts  {play / 1e6:6.1f} MB  (target 13)")
    print(f"download, one language    {whole / 1e6:6.1f} MB  (target 20)")
    print(f"download, all languages   {sum(sizes.values()) / 1e6:6.1f} MB")


def files_of_page(page: Page, site: FileServer) -> list[Path]:
    urls = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    return [site.folder / url.removeprefix(site.url()) for url in {*urls, "index.html"}]


def write_bare(folder: Path) -> None:
    with tarfile.open(fetch_package(PYODIDE, runtime.cache_folder() / "downloads")) as archive:
        archive.extractall(folder, filter="data")
    (folder / "worker.js").write_text(BARE_WORKER)
    (folder / "index.html").write_text(BARE_PAGE)


def seconds_until_done(page: Page, url: str) -> float:
    page.goto(url)
    while not (done_at := page.evaluate("window.doneAt")):
        page.wait_for_timeout(200)
    return done_at / 1000


def report_times(page: Page, site: FileServer, bare: FileServer, starts: int) -> None:
    page.goto(site.url("/rules"))
    waiting = {
        bot: [page.evaluate(PLAY, {"bots": [bot], "rounds": 1})["path"] for _ in range(starts)]
        for bot in ("cadet", "admiral")
    }
    games = [page.evaluate(PLAY, {"bots": ["admiral"], "rounds": 0}) for _ in range(3)]
    times: dict[str, list[float]] = {"bare": [], "cadet": [], "admiral": []}
    longest_task = 0
    for number in range(starts):
        times["bare"].append(seconds_until_done(page, bare.url()))
        for bot, paths in waiting.items():
            times[bot].append(seconds_until_done(page, site.url(paths[number])))
            longest_task = max(longest_task, page.evaluate("longestTask"))
    start = median(times["bare"])
    print(f"bare start of Pyodide     {start:6.2f} s")
    for bot in waiting:
        reply = median(times[bot])
        print(
            f"{bot + ', first reply':25} {reply:6.2f} s   {reply / start:.2f} starts (target 1.5)"
        )
    for kind, name in (("moves", "admiral's move"), ("hints", "hint")):
        each = [milliseconds / 1000 for game in games for milliseconds in game[kind]]
        usual, slow = median(each), quantiles(each, n=20)[-1]
        print(
            f"{name:25} {usual:6.3f} s   1/{start / usual:.0f} of a start (target 1/30); "
            f"95th percentile of {len(each)}: {slow:.3f} s, 1/{start / slow:.0f}"
        )
    print(f"longest task in the page  {longest_task / 1000:6.2f} s   (0 if under 0.05)")


def report_moves(page: Page, site: FileServer) -> None:
    """The two strongest bots' moves, in the CPU time of the page's process, workers and all."""
    page.goto(site.url("/rules"))
    started = psutil.Process().children(recursive=True)
    renderers = [each for each in started if "--type=renderer" in " ".join(each.cmdline())]
    page.expose_function(
        "cpuMilliseconds", lambda: 1000 * sum(sum(each.cpu_times()[:2]) for each in renderers)
    )
    for rules, players in ("classic", 2), ("salvo", 2), ("paper", 2), ("paper", 4), ("paper", 12):
        moves: dict[str, list[float]] = {"admiral": [], "fleet-admiral": []}
        for bot in 2 * list(moves):
            table = {"bots": [bot] * (players - 1), "rules": rules, "rounds": 0, "byCpu": True}
            moves[bot] += page.evaluate(PLAY, table)["moves"]
        for bot, each in moves.items():
            print(
                f"{f'{rules}, {players} players':20} {bot:14} median {median(each) / 1000:.2f} s, "
                f"slowest of {len(each)}: {max(each) / 1000:.2f} s (target 0.2)"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5, help="of each kind")
    starts = parser.parse_args().starts
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, bare_folder = Path(scratch, "site"), Path(scratch, "bare")
        build.write_site(folder, build.site_files(runtime.prepare_for_site(print), Network()))
        write_bare(bare_folder)
        with (
            closing(FileServer(folder)) as site,
            closing(FileServer(bare_folder)) as bare,
            closing(launch(playwright)) as browser,
        ):
            page = browser.new_context(**PHONE).new_page()
            page.add_init_script(WATCH)
            page.goto(site.url())
            wait_until_offline_ready(page)
            site.stop()
            report_sizes(folder, files_of_page(page, site))
            report_times(page, site, bare, starts)
            report_moves(page, site)


if __name__ == "__main__":
    main()
