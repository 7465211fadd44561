"""Who may call the routes of a hunt."""

from tests.geo.series import roles as series
from tests.support.hunts import field_notes, series_gpx, trail_gpx
from tests.support.series import SMALL
from tests.support.table import ok

HUNTER = {"hunter"}

GUARDED = {
    "POST /ui/hunts/sync": (HUNTER, {"edits": []}),
    "POST /ui/hunts/outing": (HUNTER, {"start": "A1", "count": 2}),
    "PUT /ui/hunts/caches": (HUNTER, series_gpx(SMALL.rules.grid)),
    "POST /ui/hunts/finds": (HUNTER, field_notes("GC9001")),
    "POST /ui/hunts/trails": (HUNTER, trail_gpx()),
    "DELETE /ui/hunts": (HUNTER, None),
}
OPEN = {
    "GET /hunt",
    "POST /ui/hunts",
    "POST /ui/hunts/from-log",
    "POST /ui/hunts/from-copy",
    "POST /ui/hunts/copy/view",
    "POST /ui/hunts/copy/outing",
}


def set_up(world):
    body = (
        {"series": world.once(series.set_up)["id"]}
        if world.is_server
        else {"grid": str(SMALL.rules.grid), "ships": "sub 2"}
    )
    world.tokens["hunter"] = token = ok(world.send("POST /ui/hunts", None, body))["token"]
    if not world.is_server:
        ok(world.send("PUT /ui/hunts/caches", token, series_gpx(SMALL.rules.grid)))
