"""One alert to a push service. pywebpush encrypts it, but its own request follows redirects."""

import ssl
import time
from urllib.parse import urlsplit

import aiohttp
import certifi
import orjson
from py_vapid import Vapid
from pywebpush import WebPusher
from yarl import URL

from paperfleet.alerts.endpoints import origin_of
from paperfleet.alerts.store import Device

TIMEOUT_SECONDS = 10
_SIGNATURE_SECONDS = 12 * 3600
_TRUSTED = ssl.create_default_context()
_TRUSTED.load_verify_locations(certifi.where())  # Python on a Mac may have no roots of its own


async def send(
    device: Device, message: dict[str, str], seconds_to_live: int, key: str, server_url: str
) -> tuple[int, int]:
    """The answer's status, or 0 if there was none, and the seconds that it asks us to wait."""
    site = urlsplit(server_url)
    claims = {
        "aud": origin_of(device.endpoint),
        "exp": int(time.time()) + _SIGNATURE_SECONDS,
        "sub": f"https://{site.hostname}" if site.scheme == "https" else "mailto:none@example.org",
    }
    signer = Vapid.from_raw(key.encode())
    signer.conf["no-strict"] = True  # its pattern refuses some real hosts
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(orjson.dumps(message))
    headers = signer.sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "TTL": str(seconds_to_live),
        "Topic": device.id,  # while the device is off, a newer alert replaces this one
        "Urgency": "high",
    }
    try:
        async with aiohttp.request(
            "POST",
            URL(device.endpoint, encoded=True),
            data=body["body"],
            headers=headers,
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS),
            ssl=_TRUSTED,
        ) as answer:
            wait = answer.headers.get("Retry-After", "")
            return answer.status, int(wait) if wait.isdecimal() and len(wait) < 7 else 0
    except (aiohttp.ClientError, TimeoutError):
        return 0, 0
