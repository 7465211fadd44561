"""Links that work from another device, with their QR codes."""

import ipaddress
from typing import Annotated
from urllib.parse import urlsplit

import segno
from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from paperfleet.routing.bodies import Body
from paperfleet.server.rate_limits import Limit
from paperfleet.server.routing import Address, ServicesDep, make_router

QR_CODES = Limit("qr", 600, 60, "Too many links were asked for from your network.")

router = make_router()


class LinkRequest(Body):
    path: Annotated[str, Field(max_length=200, pattern="^/[!-~]*$")]


@router.post("/ui/link")
async def link(
    body: LinkRequest, request: Request, services: ServicesDep, address: Address
) -> dict[str, str | bool]:
    await services.limiter.spend(QR_CODES, address)
    base, settings = str(request.base_url).rstrip("/")[:300], services.settings
    if settings.url_is_given or (is_local(base) and not is_local(settings.url)):
        base = settings.url
    url = base + body.path
    return {"url": url, "qr": await run_in_threadpool(_qr, url), "local_only": is_local(base)}


def _qr(url: str) -> str:
    return segno.make_qr(url, error="m").svg_data_uri(scale=4, border=3, light="#fff")


def is_local(url: str) -> bool:
    host = ""
    try:
        host = urlsplit(url).hostname or ""
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
