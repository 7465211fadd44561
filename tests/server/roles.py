"""The routes that belong to no feature. Anyone may call them."""

OPEN = {
    *("GET /", "GET /rules", "GET /health", "GET /openapi.json", "POST /ui/link"),
    *("GET /favicon.ico", "GET /manifest.webmanifest"),
    *("GET /static/{edition}/{path}", "GET /fonts/{font}"),
}


def set_up(world):
    world.places |= {"edition": "any", "path": "img/icon.svg", "font": "hand-400.woff"}
