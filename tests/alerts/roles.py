"""Who may call the routes of alerts."""

from contextlib import closing
from dataclasses import replace

from tests.rooms.roles import GAME, PLAYERS, UI
from tests.support.push import PushService
from tests.support.table import ok

with closing(PushService()) as gone:
    SUBSCRIPTION = gone.subscription("device")

GUARDED = {
    f"PUT {GAME}/alerts": (PLAYERS, SUBSCRIPTION),
    f"DELETE {GAME}/alerts": (PLAYERS, None),
    f"GET {UI}/alerts": (PLAYERS, None),
}
OPEN = {"GET /api/alerts", "GET /alerts", "GET /alerts.webmanifest", "PUT /ui/alerts/language"}
SERVER_ONLY = True


def set_up(world):
    services = world.client.app.state.services
    services.settings = replace(services.settings, push_services=(gone.url,))
    ok(world.client.get("/api/alerts"))  # makes the key
