"""Asking for turn alerts, and the page from which an iPhone installs the app that they need."""

from typing import cast

from starlette.responses import JSONResponse, Response

from paperfleet.alerts.bodies import PushSubscription
from paperfleet.alerts.service import AlertService
from paperfleet.i18n import N_
from paperfleet.rooms.access import Access, member
from paperfleet.routing.answers import Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import SERVER_ONLY, Routes
from paperfleet.routing.limits import Limit
from paperfleet.server.dispatch import HttpCall
from paperfleet.server.routes import describe_app

SUBSCRIPTIONS = Limit("alerts", 120, 60, N_("Too many alerts were asked for from your network."))

routes = Routes(editions=SERVER_ONLY)
routes.page("/alerts", "alerts.html")


def _alerts(call: Call[object]) -> AlertService:
    return cast(AlertService, cast(HttpCall[object], call).request.app.state.alerts)


@routes.get("/api/alerts")
async def alerts_key(call: Call[object]) -> dict[str, str]:
    """`public_key` is the `applicationServerKey` for a browser's `subscribe`."""
    return {"public_key": await _alerts(call).public_key()}


@routes.put("/api/games/{code}/alerts", caller=member, limit=SUBSCRIPTIONS)
async def start_alerts(access: Access, body: PushSubscription) -> None:
    """Alert this device by Web Push, in this game and the room's later ones."""
    await _alerts(access.call).subscribe(access.table, access.member, body)


@routes.delete("/api/games/{code}/alerts", caller=member)
async def stop_alerts(access: Access) -> None:
    """On all of the caller's devices."""
    await _alerts(access.call).unsubscribe(access.table, access.member)


@routes.put("/ui/alerts/language", limit=SUBSCRIPTIONS)
async def change_alerts_language(call: Call[object], body: PushSubscription) -> None:
    """In all of a browser's games. Only that browser knows its subscription's secret."""
    await _alerts(call).change_language(body)


@routes.get("/ui/games/{code}/alerts", caller=member)
async def seats_with_alerts(access: Access) -> Json:
    """The host and a stand-in are told of everyone's. Others are told of their own."""
    table, caller = access.table, access.member.id
    seats = await _alerts(access.call).seats_reached(table)
    is_in_charge = caller in (table.host_id, table.stand_in_id)
    return {"seats": sorted(seats if is_in_charge else seats & {caller})}


@routes.get("/alerts.webmanifest")
async def manifest_for_alerts(_call: Call[object]) -> Response:
    """iOS gives alerts only to a standalone app. With no `start_url`, the app starts at the page
    that it was installed from, whose fragment holds the seat."""
    app = describe_app() | {"display": "standalone", "scope": "./"}
    del app["start_url"]
    return JSONResponse(app, media_type="application/manifest+json")
