"""Links that work from another device, with their QR codes."""

import ipaddress
from urllib.parse import urlsplit

import segno


def qr_code(url: str) -> str:
    return segno.make_qr(url, error="m").svg_data_uri(scale=4, border=3, light="#fff")


def is_local(url: str) -> bool:
    host = ""
    try:
        host = urlsplit(url).hostname or ""
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
