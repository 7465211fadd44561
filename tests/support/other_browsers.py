"""Firefox, by WebDriver BiDi, and WebKitGTK, by WebDriver. Playwright can drive neither build."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
from websockets.sync.client import connect

from tests.support.programs import find, free_port, missing, require, wait_for

# The tests use only 127.0.0.1, so Firefox needs no names, and none of its own services.
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    # Each spare process costs CPU time.
    "dom.ipc.processPrelaunch.enabled": False,
}
_MIDDLE_IF_CLICKABLE = """(selector, text) => {
    if (document.readyState !== "complete" || document.fonts.status !== "loaded") return null;
    const target = [...document.querySelectorAll(selector)].find((element) =>
        element.getClientRects().length && (!text || element.textContent.trim() === text));
    if (!target || target.matches(":disabled, [aria-disabled=true]")) return null;
    target.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
    const {left, top, width, height} = target.getBoundingClientRect();
    const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
    return target.contains(document.elementFromPoint(x, y)) ? {x, y} : null;
}"""
# The page may move between finding the place and clicking there.
_STOP_A_STRAY_CLICK = """(selector, text) => {
    window.clickStrayed = false;
    addEventListener("click", (event) => {
        const target = event.target.closest(selector);
        if (target && (!text || target.textContent.trim() === text)) return;
        window.clickStrayed = true;
        event.preventDefault();
        event.stopImmediatePropagation();
    }, {capture: true, once: true});
}"""


class CommandError(Exception):
    """The browser refused a command, as it does while a page is being replaced."""


class Window:
    """What the tests do in either browser. Clicks and keys are real input events."""

    def evaluate(self, function, *arguments):
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        return json.loads(self._evaluate(call))

    def wait_for(self, function, *arguments):
        def attempt():
            with suppress(CommandError):
                return self.evaluate(function, *arguments)

        try:
            return wait_for(attempt)
        except AssertionError:
            shown = self.evaluate("() => document.body.innerText")
            raise AssertionError(f"No {function} {arguments} on this page:\n{shown}") from None

    def click(self, selector, text=""):
        place = None  # read twice, as the page may still be moving
        while place != (latest := self.wait_for(_MIDDLE_IF_CLICKABLE, selector, text)):
            place = latest
            time.sleep(0.05)
        move = {"type": "pointerMove", **place}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.evaluate(_STOP_A_STRAY_CLICK, selector, text)
        self._perform([{"type": "pointer", "id": "mouse", "actions": [move, *press]}])
        if self.wait_for("() => window.clickStrayed ? 'strayed' : 'landed'") == "strayed":
            self.click(selector, text)

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform([{"type": "key", "id": "keyboard", "actions": keys}])


class Firefox(Window):
    def __init__(self, socket):
        self.socket, self.faults = socket, []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self.context = self._send("browsingContext.create", type="tab")["context"]
        viewport = {"width": 360, "height": 740}
        self._send("browsingContext.setViewport", context=self.context, viewport=viewport)

    def _send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(120)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        if message["type"] == "error":
            raise CommandError(message["message"])
        return message["result"]

    def _evaluate(self, expression):
        target = {"context": self.context}
        answer = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]["value"]

    def _perform(self, actions):
        self._send("input.performActions", context=self.context, actions=actions)

    def goto(self, url):
        self._send("browsingContext.navigate", context=self.context, url=url, wait="complete")


class WebKit(Window):
    def __init__(self, http):
        self.http, self.session = http, ""
        self.session = "/" + self._send("", capabilities={})["sessionId"]

    def _send(self, path, method="POST", **body):
        body = body if method == "POST" else None
        answer = self.http.request(method, f"/session{self.session}{path}", json=body)
        if answer.is_error:
            raise CommandError(answer.text)
        return answer.json()["value"]

    def _evaluate(self, expression):
        return self._send("/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, actions):
        self._send("/actions", actions=actions)

    def goto(self, url):
        self._send("/url", url=url)


@contextmanager
def _running(command, folder, **environment):
    """A program with `folder` as its home. It gives a function that reads the program's output."""
    log = folder / f"{Path(command[0]).name}.log"
    environment |= {"HOME": str(folder), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        )

    def read_output():
        assert process.poll() is None, log.read_text()
        return log.read_text()

    try:
        yield read_output
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder):
    program = os.environ.get("FIREFOX") or find("firefox-esr", "firefox")
    program = program or missing("Firefox", "apt install firefox-esr, or set FIREFOX")
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in _FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    # With this set, Firefox stops rather than connect to another machine.
    with _running(command, folder, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1") as output:
        address = wait_for(lambda: re.search(r"BiDi listening on (ws://\S+)\n", output()))[1]
        with connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None) as socket:
            window = Firefox(socket)
            yield window
            assert not window.faults, window.faults


@contextmanager
def webkit(folder):
    driver = require("WebKitWebDriver", "apt install webkit2gtk-driver")
    screen = [require("Xvfb", "apt install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    port = free_port()
    with _running(screen, folder) as output:
        display = wait_for(lambda: re.search(r"^(\d+)\n", output(), re.MULTILINE))[1]
        settings = {
            "DISPLAY": f":{display}",
            "NO_AT_BRIDGE": "1",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        with (
            _running([driver, f"--port={port}"], folder, **settings),
            httpx2.Client(
                base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False
            ) as http,
        ):
            wait_for(lambda: _is_listening(http))
            yield WebKit(http)


def _is_listening(http):
    with suppress(httpx2.ConnectError):
        return http.get("/status").is_success
