"""Where an alert may be sent. A stranger gives the address, so only a closed form is read."""

import re
from collections.abc import Collection

from paperfleet.errors import PaperfleetError
from paperfleet.text import excerpt

_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})*)(?::(?P<port>[0-9]{1,5}))?"
    r"(?:/[a-z0-9._~%!$&'()*+,;=:@/?-]*)?",
    re.ASCII | re.IGNORECASE,
)
_BROWSERS_OWN = re.compile(
    r"https://(fcm\.googleapis\.com|android\.googleapis\.com|jmt17\.google\.com"
    r"|[a-z0-9.-]+\.(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
)
_ON_LOOPBACK = re.compile(r"http://(localhost|127(\.[0-9]+){3})(:[0-9]+)?")


def origin_of(address: str) -> str:
    """Its scheme, host and any unusual port, or nothing if it is not a plain address."""
    if not (found := _ADDRESS.fullmatch(address)):
        return ""
    scheme, host = found["scheme"].lower(), found["host"].lower()
    usual = 443 if scheme == "https" else 80
    port = int(found["port"] or usual)
    return f"{scheme}://{host}" if port == usual else f"{scheme}://{host}:{port}"


def is_allowed(endpoint: str, push_services: Collection[str]) -> bool:
    origin = origin_of(endpoint)
    return origin in push_services or bool(_BROWSERS_OWN.fullmatch(origin))


def check_push_service(url: str) -> str:
    origin = origin_of(url.strip())
    if not (origin.startswith("https://") or _ON_LOOPBACK.fullmatch(origin)):
        raise PaperfleetError(
            "usage",
            "--push-service takes an address like https://push.example.org, or "
            f"http://127.0.0.1:9000 on loopback, not {excerpt(url)}.",
        )
    return origin
