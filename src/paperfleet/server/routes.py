"""The pages and routes that belong to no feature, and what a browser asks for by itself."""

from typing import Annotated, Literal

from pydantic import Field
from sqlalchemy import select
from starlette.responses import JSONResponse, Response

from paperfleet.browser.handwriting import web_font
from paperfleet.i18n import N_, _, current_language
from paperfleet.i18n.catalogues import best_language, tag_of
from paperfleet.routing.bodies import Body
from paperfleet.routing.declaring import SERVER_ONLY, Routes
from paperfleet.routing.limits import Limit
from paperfleet.routing.qr_codes import qr_code
from paperfleet.server.assets import asset_response, asset_url, assets_folder
from paperfleet.server.dispatch import HttpCall
from paperfleet.server.links import is_local
from paperfleet.server.services import Services

QR_CODES = Limit("qr", 600, 60, N_("Too many links were asked for from your network."))

_FOR_A_MONTH = {"Cache-Control": "public, max-age=2592000"}

routes = Routes()
routes.page("/", "home.html", offline="spare")
routes.page("/rules", "rules.html", offline="spare")
_served = routes.group(editions=SERVER_ONLY)


class LinkRequest(Body):
    path: Annotated[str, Field(max_length=200, pattern="^/[!-~]*$")]


@_served.post("/ui/link", limit=QR_CODES)
async def link(call: HttpCall[Services], body: LinkRequest) -> dict[str, str | bool]:
    base, settings = str(call.request.base_url).rstrip("/")[:300], call.services.settings
    if settings.url_is_given or (is_local(base) and not is_local(settings.url)):
        base = settings.url
    url = base + body.path
    qr = await call.workers.run_in_thread(qr_code, url)
    return {"url": url, "qr": qr, "local_only": is_local(base)}


@_served.get("/health")
async def health(call: HttpCall[Services]) -> dict[str, str]:
    """200 while the server can reach its database."""
    await call.services.database.read(lambda connection: connection.scalar(select(1)))
    return {"status": "ok"}


@_served.get("/openapi.json")
async def openapi(call: HttpCall[Services]) -> object:
    return await call.workers.run_in_thread(call.request.app.openapi)


@_served.get("/static/{edition}/{path:path}")
async def static_file(call: HttpCall[Services], edition: str, path: str) -> Response:
    # A page that was open through an upgrade still gets a file, but must not keep it.
    language = best_language(edition.partition("-")[2])
    return asset_response(call.request, path, language, for_ever=edition == assets_folder(language))


@_served.get("/fonts/{font}")
async def handwriting(
    call: HttpCall[Services],
    font: Literal[
        "hand-400.woff", "hand-700.woff", "hand-400-extended.woff", "hand-700-extended.woff"
    ],
) -> Response:
    content = await call.workers.run_in_thread(web_font, font)
    return Response(content, headers=_FOR_A_MONTH, media_type="font/woff")


@_served.get("/favicon.ico")
async def favicon(call: HttpCall[Services]) -> Response:
    return asset_response(call.request, "img/icon-192.png")


@_served.get("/manifest.webmanifest")
async def manifest(_call: HttpCall[Services]) -> Response:
    return JSONResponse(describe_app(), media_type="application/manifest+json")


def describe_app() -> dict[str, object]:
    """Its addresses are relative, so that the static edition can be under any path."""
    icons = [
        {"src": f".{asset_url(f'img/icon-{size}.png')}", "sizes": f"{size}x{size}"}
        for size in (192, 512)
    ]
    return {
        "name": "paperfleet",
        "lang": tag_of(current_language()),
        "description": _("Battleship, as played on paper."),
        "start_url": "./",
        # On iOS a standalone app has its own storage, and so would not know the browser's seats.
        "display": "minimal-ui",
        "background_color": "#f8f3e6",
        "theme_color": "#f8f3e6",
        "icons": [icon | {"type": "image/png", "purpose": "any maskable"} for icon in icons],
    }
