"""One alert to a push service. pywebpush encrypts it, but its own request follows redirects."""

import ssl
import time
from urllib.parse import urlsplit

import aiohttp
import certifi
import orjson
from cachetools import TTLCache, cached
from py_vapid import Vapid
from pywebpush import WebPusher
from yarl import URL

from paperfleet.alerts.endpoints import origin_of
from paperfleet.alerts.store import Device

TIMEOUT_SECONDS = 10
_SIGNATURE_SECONDS = 12 * 3600
_LONGEST_LIFE_SECONDS = 28 * 24 * 3600  # Google refuses more
_TRUSTED = ssl.create_default_context()
_TRUSTED.load_verify_locations(certifi.where())  # Python on a Mac may have no roots of its own


def headers_for(device: Device, seconds_to_live: int, key: str, server_url: str) -> dict[str, str]:
    service, site = origin_of(device.endpoint), urlsplit(server_url)
    contact = f"https://{site.hostname}" if site.scheme == "https" else "mailto:none@example.org"
    headers = _signature(key, service, contact) | {
        "Content-Encoding": "aes128gcm",
        "TTL": str(min(seconds_to_live, _LONGEST_LIFE_SECONDS)),
        "Urgency": "high",
    }
    if not service.endswith(".push.apple.com"):  # which is reported to refuse topics
        headers["Topic"] = device.id  # while the device is off, a newer alert replaces this one
    return headers


# Apple asks for a new one no more than once an hour.
@cached(TTLCache(100, _SIGNATURE_SECONDS / 2, timer=time.time))
def _signature(key: str, service: str, contact: str) -> dict[str, str]:
    signer = Vapid.from_raw(key.encode())
    signer.conf["no-strict"] = True  # its pattern refuses some real hosts
    expires = int(time.time()) + _SIGNATURE_SECONDS
    return dict(signer.sign({"aud": service, "exp": expires, "sub": contact}))


async def send(
    device: Device, message: dict[str, str], seconds_to_live: int, key: str, server_url: str
) -> tuple[int, int]:
    """The answer's status, or 0 if there was none, and the seconds that it asks us to wait."""
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(orjson.dumps(message))
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS)) as session,
            session.post(
                URL(device.endpoint, encoded=True),
                data=body["body"],
                headers=headers_for(device, seconds_to_live, key, server_url),
                allow_redirects=False,
                ssl=_TRUSTED,
            ) as answer,
        ):
            wait = answer.headers.get("Retry-After", "")
            return answer.status, int(wait) if wait.isdecimal() and len(wait) < 7 else 0
    except (aiohttp.ClientError, TimeoutError):
        return 0, 0
