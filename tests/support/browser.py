"""Chromium, and axe-core."""

import os
import re
from pathlib import Path

from tests.support.programs import find, missing

# Not localhost, which browsers treat as secure: a home network isn't.
INSECURE_HOST = "reunion.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# For WebRTC between two pages of one machine, with no multicast DNS.
LOOPBACK_PEERS = (
    "--allow-loopback-in-peer-connection",
    "--disable-features=WebRtcHideLocalIpsWithMdns",
)

_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_FIELDS_UNDER_16_PX = """[...document.querySelectorAll("input, select, textarea")]
    .filter((field) => !["checkbox", "radio", "range", "file", "hidden"].includes(field.type))
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map((field) => field.outerHTML.slice(0, 200))"""
_FAILED_REQUEST = re.compile("Failed to load resource|net::ERR_|when fetching the script")


def launch(playwright, *more_arguments):
    # The headless shell comes first: it takes half the CPU time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or find(*names)
    return playwright.chromium.launch(
        executable_path=program or missing("Chromium", "apt install chromium, or set CHROMIUM"),
        args=[
            f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
            "--no-proxy-server",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            *more_arguments,
        ],
    )


def insecure(url):
    return url.replace("127.0.0.1", INSECURE_HOST)


def watch_for_faults(context, faults):
    """Collect script errors and policy violations. A refused request is the page's to handle."""

    def on_console(message):
        if message.type == "error" and not _FAILED_REQUEST.search(message.text):
            faults.append(message.text)

    context.on("console", on_console)
    context.on("weberror", lambda error: faults.append(str(error.error)))


def assert_accessible(page):
    if not _AXE.exists():
        missing("axe-core", "npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text())
    violations = page.evaluate(
        """async (tags) => {
            dispatchEvent(new Event("keydown")); // which skips a round's drama
            const brief = document.getAnimations().filter(
                (motion) => motion.effect.getComputedTiming().endTime < 2000);
            await Promise.allSettled(brief.map((motion) => motion.finished));
            const options = {runOnly: tags, resultTypes: ["violations"], preload: false};
            return (await axe.run(document, options)).violations;
        }""",
        _WCAG_22_AA,
    )
    found = [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"][:3]
    ]
    found += [f"An iPhone would zoom in on {field}" for field in page.evaluate(_FIELDS_UNDER_16_PX)]
    assert not found, "\n".join(found)
