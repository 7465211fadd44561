"""Film docs/images/game.webp, on a television and a phone: python -m scripts.readme_picture

The pages' clocks are stopped and moved a frame at a time, so a slow machine makes the same film.
"""

from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browser import launch
from tests.support.server import Server
from tests.support.table import Party, ok

PICTURE = Path(__file__).parents[1] / "docs/images/game.webp"
FRAME_MS, ROUND_MS, PAUSE_MS = 100, 2100, 700
FLEETS = {
    "Red": {"battleship": "K2-K6", "cruiser": "B2-E2", "destroyer": "G8-I10", "sub": "C5-C6"},
    "Blue": {"battleship": "A7-E11", "cruiser": "H3-H6", "destroyer": "J8-L8", "sub": "F5-G5"},
    "Green": {"battleship": "F7-F11", "cruiser": "I2-L5", "destroyer": "A3-A5", "sub": "K11-L11"},
}
OPENING = ["B8 C9 E4 G2 J11 D6 I7", "F8 A12 J3 D4 H9 L2 B5", "H4 K4 B11 E7 G11 C3 L10"]
FILMED = ["A7 D10 E11 E9 I5 G6 B3", "C5 J6 H11 A1"]
SEEK = """(ms) => {
    for (const motion of document.getAnimations()) {
        if (getComputedStyle(motion.effect.target).animationPlayState === "paused") continue;
        motion.pause();
        motion.currentTime = motion.seen ? motion.currentTime + ms : 0;
        motion.seen = true;
    }
}"""


def open_page(browser: Browser, url: str, width: int, height: int, scale: float) -> Page:
    size = {"width": width, "height": height}
    page = browser.new_context(viewport=size, device_scale_factor=scale).new_page()
    page.clock.install()
    page.goto(url)
    page.wait_for_selector(".game-sheet")
    page.evaluate("document.fonts.ready")
    page.evaluate("document.querySelector('.notes').hidden = true")  # a first game's tips
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 3"))
    return page


def frame(pages: list[Page]) -> Image.Image:
    screens = []
    for page in pages:
        page.clock.run_for(FRAME_MS)
        page.evaluate(SEEK, FRAME_MS)
        screens.append(ImageOps.expand(Image.open(BytesIO(page.screenshot())), 4, "#1b2f5e"))
    television, phone = screens
    whole = Image.new("RGB", (television.width + 16 + phone.width, television.height), "white")
    whole.paste(television)
    whole.paste(phone, (television.width + 16, 0))
    return whole


def film(browser: Browser, server: Server) -> list[Image.Image]:
    party = Party.start(server.http, list(FLEETS), FLEETS, hints=True)
    for shots in OPENING:
        ok(party.fire(party.view()["turn"], shots))
    pages = [
        open_page(browser, f"{server.url}/g/{party.code}?watch", 1280, 720, 0.55),
        open_page(browser, server.url + party.link("Red"), 360, 660, 0.6),
    ]
    frames = [frame(pages)] * (PAUSE_MS // FRAME_MS)
    for shots in FILMED:
        ok(party.fire(party.view()["turn"], shots))
        for page in pages:
            page.wait_for_selector(".landing")
        frames += [frame(pages) for _ in range(ROUND_MS // FRAME_MS)]
        frames += frames[-1:] * (PAUSE_MS // FRAME_MS)
    return frames


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        closing(Server(Path(folder))) as server,
        sync_playwright() as playwright,
        closing(launch(playwright)) as browser,
    ):
        first, *rest = film(browser, server)
    first.save(
        PICTURE,
        save_all=True,
        append_images=rest,
        duration=FRAME_MS,
        quality=50,
        minimize_size=True,
    )
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
