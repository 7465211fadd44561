"""The routes for offline use. Anyone may call them."""

from paperfleet.site.edition import Engine

OPEN = {
    *("GET /device", "GET /service-worker.js", "GET /hunt-worker.js"),
    *(
        "GET /engine/{digest}/{name}",
        "GET /languages/{name}",
        "POST /ui/qr",
        "POST /ui/device/check",
    ),
}
SERVER_ONLY = True


def set_up(world):
    path = "engine/abc/engine.json"
    world.client.app.state.edition.engine = Engine({path: b"{}"}, path)
    world.client.app.state.edition._bundles = {"languages/engine.json": b"{}"}
    world.places |= {"digest": "abc", "name": "engine.json"}
