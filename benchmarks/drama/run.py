"""A round's drama on a phone with its CPU slowed: python -m benchmarks.drama.run

Each round is traced in headless Chromium, and so is a baseline on the same page: one square that
slides for as long. What the baseline drops is the machine's own noise.
"""

import argparse
import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browser import PHONE, launch
from tests.support.server import Server
from tests.support.table import Party, random_salvo

FRAME_MS = 1000 / 60
CATEGORIES = ["toplevel", "blink.user_timing", "disabled-by-default-devtools.timeline.frame"]
TASKS = ("RunTask", "PerformMicrotaskCheckpoint")
# Marks the time from the first frame that moves to the last.
WATCH = """() => {
    const sheet = document.querySelector(".game-sheet");
    window.over = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (sheet.matches(".landing"))
                requestAnimationFrame(() => setTimeout(() => performance.mark("start")));
            else if (!sheet.matches(".reporting")) {
                performance.mark("end");
                observer.disconnect();
                resolve();
            }
        });
        observer.observe(sheet, { attributeFilter: ["class"] });
    });
}"""
SLIDE = """async () => {
    const square = document.body.appendChild(document.createElement("div"));
    square.style.cssText = "position: fixed; top: 0; padding: 2rem; background: red";
    const motion = square.animate({ transform: ["none", "translateY(80vh)"] }, 1900);
    await motion.ready;
    performance.mark("start");
    await motion.finished;
    performance.mark("end");
    square.remove();
}"""


@dataclass
class Motion:
    setting_up_ms: float  # of the page's CPU, before the first frame
    tasks_ms: list[float]  # the same, for each task after it
    frames: int
    dropped: int


def outermost(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    kept, busy_until = [], 0
    for event in sorted(events, key=lambda event: event["ts"]):
        if event["ts"] >= busy_until:
            kept.append(event)
            busy_until = event["ts"] + event.get("dur", 0)
    return kept


def traced(browser: Browser, page: Page, act: Callable[[], object]) -> Motion:
    browser.start_tracing(page=page, categories=CATEGORIES)
    act()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start, end = (next(e for e in events if e["name"] == name) for name in ("start", "end"))
    ours = [event for event in events if event["pid"] == start["pid"]]
    tasks = outermost([e for e in ours if e["name"].endswith(TASKS) and e["tid"] == start["tid"]])
    during = [event for event in ours if start["ts"] <= event["ts"] < end["ts"]]
    states = [
        (event["args"].get("frame_reporter") or event["args"]["chrome_frame_reporter"])["state"]
        for event in during
        if event["name"] == "PipelineReporter" and event["ph"] == "b"
    ]
    return Motion(
        sum(task.get("tdur", 0) for task in tasks if task["ts"] < start["ts"]) / 1000,
        [task.get("tdur", 0) / 1000 for task in tasks if start["ts"] <= task["ts"] < end["ts"]],
        sum(state != "STATE_NO_UPDATE_DESIRED" for state in states),
        states.count("STATE_DROPPED"),
    )


def measure(browser: Browser, server: Server, players: int, rounds: int, slowdown: int) -> None:
    names, rng = [f"Player {number}" for number in range(players)], Random(1)
    party = Party.start(server.http, names, hints=True)

    def play() -> None:
        view = party.view()
        party.fire(view["turn"], " ".join(random_salvo(view, rng)))

    def act() -> None:
        page.evaluate(WATCH)
        play()
        page.evaluate("over")

    for _ in range(7):
        play()
    with closing(browser.new_context(**PHONE)) as context:
        page = context.new_page()
        page.goto(server.url + party.link(names[0]))
        page.get_by_role("button", name="Got it").click()  # a touch, so that sounds are made too
        act()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        pairs = [
            (traced(browser, page, act), traced(browser, page, lambda: page.evaluate(SLIDE)))
            for _ in range(rounds)
        ]
    for label, motions in zip(("drama", "baseline"), zip(*pairs, strict=True), strict=True):
        tasks = [task for motion in motions for task in motion.tasks_ms]
        print(
            f"{players:2} players, {label:8}:"
            f" {sum(m.dropped for m in motions)} of {sum(m.frames for m in motions)} dropped;"
            f" {sum(task > FRAME_MS for task in tasks) / rounds:.1f} tasks a round over a frame,"
            f" the longest {max(tasks):.0f} ms;"
            f" {median(m.setting_up_ms for m in motions):.0f} ms before the first frame"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--slowdown", type=int, default=4)
    parser.add_argument("--players", type=int, nargs="+", default=[3, 12])
    options = parser.parse_args()
    with (
        TemporaryDirectory() as folder,
        closing(Server(Path(folder))) as server,
        sync_playwright() as playwright,
        closing(launch(playwright)) as browser,
    ):
        for players in options.players:
            measure(browser, server, players, options.rounds, options.slowdown)


if __name__ == "__main__":
    main()
