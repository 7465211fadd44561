"""The browser's own subscription would reach its maker's push service, so it is a stand-in."""

import json

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.table import Party, ok

OFFER = "Tell me when it's my turn"
# A headless browser has no notifications either.
SUBSCRIBING = """
let permission = sessionStorage.permission ?? "default";
Object.defineProperty(Notification, "permission", { get: () => permission });
Notification.requestPermission = async () => (permission = sessionStorage.permission = "granted");
PushManager.prototype.subscribe = async (options) => ((window.asked = options), %s);
"""
PUSH_AND_TAP = """async (words) => {
    const send = (type, more) => new Promise((waitUntil) =>
        dispatchEvent(Object.assign(new Event(type), { waitUntil }, more)));
    let notification, opened, closed;
    registration.getNotifications = async ({ tag }) => [{ close: () => (closed = tag) }];
    registration.showNotification = async (title, options) =>
        (notification = { title, ...options, close() {} });
    clients.openWindow = async (url) => (opened = url);
    await send("push", { data: { json: () => words } });
    await send("notificationclick", { notification });
    return [notification.title, opened, closed === words.tag];
}"""


def test_asking_being_told_tapping_and_stopping(start_server, open_page, push):
    server = start_server("--push-service", push.url)
    party = Party.gather(server.http)
    page = open_page(server.url, secure=True)
    page.add_init_script(SUBSCRIBING % json.dumps(push.subscription("Blue")))
    page.goto(server.url + party.link("Blue"))
    page.get_by_role("button", name=OFFER).click()
    expect(page.get_by_role("button", name=OFFER)).to_be_hidden()
    key = ok(server.http.get("/api/alerts"))["public_key"]
    assert page.evaluate("asked") == {"userVisibleOnly": True, "applicationServerKey": key}

    host = open_page(server.url + party.link("Red"), secure=True)
    expect(host.get_by_text("By an alert:")).to_contain_text("Blue")
    expect(host.get_by_text("Only while their page is open:")).to_contain_text("Red")
    assert_accessible(host)

    page.goto(f"{server.url}/rules")
    for name in party.tokens:
        ok(party.call("PUT", "/fleet", name, **ok(party.call("GET", "/fleet/random", name))))
    ok(party.call("POST", "/start", "Red"))
    [worker] = page.context.service_workers
    shown = worker.evaluate(PUSH_AND_TAP, push.next().words)
    assert shown == ["The game has begun", party.link("Blue"), True]

    page.goto(server.url + shown[1])
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Stop turn alerts").click()
    expect(page.get_by_text("Turn alerts are off.").first).to_be_visible()


def test_an_iphone_is_led_to_the_app_which_opens_at_its_seat(server, open_page):
    party = Party.gather(server.http)
    safari, app = (open_page(server.url, secure=True) for _ in range(2))
    safari.add_init_script("navigator.standalone = false; delete window.PushManager")
    safari.goto(server.url + party.link("Blue"))
    safari.get_by_role("button", name=OFFER).click()
    expect(safari.get_by_role("link", name="Back to the game")).to_be_visible()
    assert_accessible(safari)
    manifest = ok(server.http.get(safari.locator("[rel=manifest]").get_attribute("href")))
    assert (manifest["display"], manifest.get("start_url")) == ("standalone", None)

    app.add_init_script("navigator.standalone = true")
    app.goto(safari.url)
    expect(app.get_by_role("button", name=OFFER)).to_be_visible()
    app.goto(safari.url)
    expect(app.get_by_text("Your games")).to_be_visible()
