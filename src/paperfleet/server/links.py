"""Links that work from another device, with their QR codes."""

import ipaddress
from urllib.parse import urlsplit


def is_local(url: str) -> bool:
    host = ""
    try:
        host = urlsplit(url).hostname or ""
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
