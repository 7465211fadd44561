"""`paperfleet serve`."""

import ipaddress
import os
import sys
from contextlib import ExitStack, closing
from typing import Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.routing.command_line import DatabaseOption, data_dir, database_or_default
from paperfleet.text import excerpt

WORKER_MODULES = (
    "paperfleet.coach.hints",
    "paperfleet.geo.hunt.actions",
    "paperfleet.geo.hunt.view",
    "paperfleet.companion.actions",
    "paperfleet.companion.sheets.pdf",
)


def serve(
    port: Annotated[
        int,
        typer.Option(min=0, max=65535, envvar="PORT", help="The port. 0 takes any that is free."),
    ] = 8000,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in phones on the same network, with a QR code.")
    ] = False,
    share: Annotated[
        bool,
        typer.Option("--share", help="Get a public HTTPS address, by tailscale or cloudflared."),
    ] = False,
    database: DatabaseOption = None,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on, if not loopback or --lan.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(
            envvar="PAPERFLEET_URL", help="The address that people use, for links and mail."
        ),
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="PAPERFLEET_TRUST_PROXY",
            help="Believe forwarded headers from this address or network.",
        ),
    ] = None,
    push_service: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Allow this push service, beside the browsers' own."),
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="For load tests and trusted bots.")
    ] = False,
) -> None:
    """Run the server, for play in a browser, by mail and over HTTP."""
    from paperfleet.alerts.endpoints import check_push_service
    from paperfleet.app import ServerServices, create_app
    from paperfleet.mail.settings import load_settings
    from paperfleet.server import serving, tunnels
    from paperfleet.server.services import Settings, check_url
    from paperfleet.server.store.database import Database
    from paperfleet.server.store.location import Location

    url, proxies = url and check_url(url), [_check_proxy(proxy) for proxy in trust_proxy or ()]
    push_services = tuple(map(check_push_service, push_service or ()))
    if share and (url or host):
        raise PaperfleetError(
            "usage", "--share gets its own address. Leave out --host, --url and PAPERFLEET_URL."
        )
    location = Location.parse(database_or_default(database))
    mailbox = load_settings()
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with ExitStack() as stack:
        listener = stack.enter_context(serving.listen(host, port))
        opened = stack.enter_context(closing(Database(location)))
        port = listener.getsockname()[1]
        tunnel = stack.enter_context(closing(tunnels.open_tunnel(port))) if share else None
        if tunnel:
            url, proxies = tunnel.url, [*proxies, "127.0.0.1"]
        everywhere = host in ("0.0.0.0", "::")
        here = _url("127.0.0.1" if host == "0.0.0.0" else "::1" if everywhere else host, port)
        network = serving.lan_address() if everywhere else None
        outside = url or (network and _url(network, port))
        settings = Settings(
            data_dir=location.file.parent if location.file else data_dir(),
            url=outside or here,
            url_is_given=bool(url),
            rate_limits=not no_rate_limits,
            push_services=push_services,
            warm_up=not os.environ.get("PAPERFLEET_NO_WARM_UP"),
            worker_modules=WORKER_MODULES,
        )

        def ready() -> None:
            print(f"paperfleet is running. Open {here}")
            if tunnel:
                print(f"Anyone, anywhere, can open {tunnel.url} or scan this:")
                _print_qr(tunnel.url)
                print(tunnel.program.about_address)
            else:
                _tell_phones(outside, lan or (everywhere and not url), host == "127.0.0.1")
            if mailbox:
                print(f"Mail is sent and read as {mailbox.address}.")
            else:
                print("Play by e-mail is off. To set it up, run: paperfleet mail test")
            print(f"Games are kept in {location}. Press Ctrl+C to stop.", flush=True)

        services = ServerServices(settings, opened)
        serving.run(create_app(services), listener, proxies, ready, services.streams.end_all)


def _tell_phones(outside: str | None, lan: bool, loopback: bool) -> None:
    if outside and lan:
        print(f"On a phone on the same network, open {outside} or scan this:")
        _print_qr(outside)
    elif outside:
        print(f"Links and mail point to {outside}")
    elif lan:
        print("This computer seems to be on no network. Join the phones' Wi-Fi, and start again.")
    elif loopback:
        print("Only this computer can reach it. To let phones in, start it with --lan.")
        print("For players who are elsewhere, start it with --share.")


def _print_qr(url: str) -> None:
    import segno

    segno.make_qr(url).terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _check_proxy(proxy: str) -> str:
    try:
        return str(ipaddress.ip_network(proxy, strict=False))
    except ValueError:
        raise PaperfleetError(
            "usage", f"--trust-proxy takes an address like 127.0.0.1, not {excerpt(proxy)}."
        ) from None
