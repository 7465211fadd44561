"""Who may call the routes of a series."""

from tests.support.hunts import host
from tests.support.series import SMALL, series_of
from tests.support.table import ok

SERIES = series_of(SMALL)
HOSTED = "/ui/series/hosted/{public_id}"
OWNER = {"owner"}

GUARDED = {
    f"GET {HOSTED}": (OWNER, None),
    f"PATCH {HOSTED}": (OWNER, {"version": 1, "checker": False}),
    f"DELETE {HOSTED}": (OWNER, None),
    f"POST {HOSTED}/link": (OWNER, None),
    f"DELETE {HOSTED}/finishers/{{key}}": (OWNER, None),
}
OPEN = {
    *(f"GET /series{page}" for page in ("", "/plan", "/new", "/manage", "/{public_id}")),
    *("GET /series/{public_id}/{filename}", "POST /ui/series/hosted"),
    *(f"POST {HOSTED}/check", f"POST {HOSTED}/finishers"),
    *(f"POST /ui/series/{tool}" for tool in ("game", "position", "caches", "secrets", "build")),
    *(f"POST /ui/series/{tool}" for tool in ("sample", "open", "file", "reprint", "move")),
    *(f"POST /ui/series/{tool}" for tool in ("retire", "refresh", "spoilers", "health")),
    *(f"POST /ui/series/{tool}" for tool in ("compare", "listing", "details", "stages")),
    "POST /ui/series/language",
    *(f"POST /ui/series/{tool}" for tool in ("plan", "draft", "draft-gpx")),
}
RANDOM = {"POST /ui/series/sample"}
SERVER_ONLY = True


def set_up(world):
    hosted = host(world.client, SERIES)
    world.places |= {"public_id": hosted["id"], "filename": "caches.gpx"}
    final = {"mystery": "final", "position": str(SERIES.mysteries["final"].secret)}
    proof = ok(world.send(f"POST {HOSTED}/check", None, final))["proof"]
    ok(world.send(f"POST {HOSTED}/finishers", None, {"name": "Ada", "proofs": [proof]}))
    [finisher] = ok(world.send(f"GET {HOSTED}", hosted["token"]))["finishers"]
    world.places["key"] = finisher["key"]
    world.tokens |= {
        "finisher": proof,
        "owner": hosted["token"],
        "other owner": host(world.client, SERIES)["token"],
    }
    world.secrets += [str(mystery.secret) for mystery in SERIES.mysteries.values()]
    return hosted
