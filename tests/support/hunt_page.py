"""Driving the hunter's page as a hunter would."""

from pathlib import Path

from playwright.sync_api import expect


class HuntPage:
    def __init__(self, page):
        self.page = page
        self.signal = page.locator("#signal")
        self.sheet = page.locator("dialog.sheet")
        self.problems = page.locator("#alerts .problem")

    def tap(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def double_tap(self, name):
        box = self.page.get_by_role("button", name=name, exact=True)
        box.hover()  # waits until it has slid into place
        clock = self.page.clock  # so that the gap is the same on a busy machine
        clock.install()
        clock.pause_at(self.page.evaluate("Date.now() / 1000 + 5"))
        for _ in range(2):
            self.page.mouse.down()
            self.page.mouse.up()
            self.page.wait_for_timeout(120)
            clock.run_for(120)
        clock.resume()

    def cell(self, cell):
        return self.page.locator(f"#grid-panel [data-cell='{cell}']")

    def target(self, name):
        return self.page.locator(f"[data-target='{name}']")

    def miss(self, cell):
        self.cell(cell).click()
        self.tap("Miss")

    def hit(self, cell, ship, card=""):
        self.cell(cell).click()
        self.answer_hit(ship, card)

    def answer_hit(self, ship, card=""):
        self.tap("Hit")
        self.sheet.get_by_label(ship).check()
        self.sheet.get_by_label("Its card").fill(card)
        self.tap("Save the hit")

    def upload(self, label, content, name="file.gpx"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.get_by_label(label).set_input_files(file)

    def download(self, name, within=None):
        with self.page.expect_download() as saved:
            self.tap(name, within)
        return Path(saved.value.path()).read_bytes()

    def go_offline(self):
        self.page.context.set_offline(True)

    def come_online(self):
        self.page.context.set_offline(False)
        self.saved()

    def saved(self):
        expect(self.signal).to_have_text("All saved")
        return self
