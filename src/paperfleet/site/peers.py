"""How the site's phones find each other: Trystero's files, the relays, and STUN or TURN."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import unquote

from paperfleet.errors import PaperfleetError
from paperfleet.site.fetching import NpmPackage
from paperfleet.site.packs import Files

FOLDER = "trystero/"
ENTRY = "nostr/index.js"
PACKAGES = {
    "nostr": NpmPackage(
        "@trystero-p2p/nostr@0.26.0",
        "HArp9fonBkqFZgw3U2D823fCePQv7haKkvjtwbGRkWzy+Wo9G3cCDEnG/GENDWwzERHrhRcRacpFsFt4JpwRJQ==",
    ),
    "core": NpmPackage(
        "@trystero-p2p/core@0.26.0",
        "CZpeXPgfbDdFKrGxfD98F9tn/fTjya4mQ2o/Ax6H0qpBaJXCBz5+jyPtjsYEPAAcKRK/btOatCetFiQ5qIMCOA==",
    ),
    "secp256k1": NpmPackage(
        "@noble/secp256k1@3.2.0",
        "Z3ZAWOTxJ0EuTuZTi7Y69iK7GgrLHh8sgm45lVDhg/b3Nk1TpAiKhick2KkZisHuupeepSkyIydN/J459SdX1w==",
    ),
}
_PUBLIC_RELAYS_USED = 6
_HOST = r"(?P<host>[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?)(?::\d{1,5})?"
_RELAY = re.compile(rf"(?P<origin>(?P<scheme>wss?)://{_HOST})(?:[/?][!$-~]*)?", re.IGNORECASE)
_ICE = re.compile(
    r"(?P<scheme>stuns?|turns?):(?://)?(?:(?P<user>[^:@]+):(?P<password>.+)@)?"
    rf"(?P<address>{_HOST}(?:\?transport=(?:udp|tcp))?)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Network:
    """With no relays, or None for `ice`, Trystero's public ones are used."""

    relays: tuple[str, ...] = ()
    ice: tuple[dict[str, str], ...] | None = None


def read_network(relays: Sequence[str], ice: Sequence[str]) -> Network:
    for relay in relays:
        relay_origin(relay)
    if "none" in ice and set(ice) != {"none"}:
        raise PaperfleetError("usage", "Give either --ice none, or servers, but not both.")
    servers = tuple(_ice_server(url) for url in ice if url != "none")
    return Network(tuple(dict.fromkeys(relays)), servers if ice else None)


def relay_origin(url: str) -> str:
    """As a content security policy names it."""
    if not (relay := _RELAY.fullmatch(url)):
        raise PaperfleetError("usage", f"--relay {url} is not an address like wss://relay.example.")
    if relay["scheme"].lower() == "ws" and not _is_loopback(relay["host"]):
        message = f"--relay {url} must start with wss://. Browsers allow ws:// only on loopback."
        raise PaperfleetError("usage", message)
    return relay["origin"].lower()


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _ice_server(url: str) -> dict[str, str]:
    server = _ICE.fullmatch(url)
    scheme = server["scheme"].lower() if server else ""
    is_turn = scheme.startswith("turn")
    # A browser refuses to connect at all if one server lacks what its kind needs.
    if not server or is_turn != bool(server["user"]) or (not is_turn and "?" in url):
        raise PaperfleetError(
            "usage",
            f"--ice {url} is not stun:HOST:PORT, turn:USER:PASSWORD@HOST:PORT, or none.",
        )
    urls = {"urls": f"{scheme}:{server['address']}"}
    if not is_turn:
        return urls
    return urls | {"username": unquote(server["user"]), "credential": unquote(server["password"])}


def library_files(packages: dict[str, Files]) -> Files:
    """The packages' modules and licences, importing each other by relative paths.

    They are named .js, as some hosts don't know that .mjs is JavaScript.
    """
    files = {}
    for folder, package in packages.items():
        files[f"{folder}/LICENSE"] = package["LICENSE"]
        for name, content in package.items():
            if name.endswith((".js", ".mjs")):
                source = re.sub(rb'from "@[\w-]+/(\w+)"', rb'from "../\1/index.js"', content)
                source = re.sub(rb'(from "[^"]+)\.mjs"', rb'\1.js"', source)
                files[f"{folder}/{posixpath.splitext(name)[0]}.js"] = source
    return {FOLDER + path: content for path, content in files.items()}


def public_relays(runtime: Files) -> tuple[str, ...]:
    """Some of Trystero's list. Chosen by hash, most stay the same when the list changes."""
    listed = runtime[FOLDER + ENTRY].decode().partition("const defaultRelayUrls = [")[2]
    hosts = re.findall(r'"([^"]+)"', listed.partition("]")[0])
    hosts.sort(key=lambda host: sha256(host.encode()).digest())
    return tuple(f"wss://{host}" for host in hosts[:_PUBLIC_RELAYS_USED])
