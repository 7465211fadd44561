"""The `site` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.routing.command_line import JsonOption, print_json


def site(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A new folder, or an earlier build.")
    ] = None,
    runtime_only: Annotated[
        bool,
        typer.Option(
            "--runtime-only",
            help="Write no folder. Fetch the runtime, with which this machine's server "
            "makes its hunt and companion pages work with no signal.",
        ),
    ] = False,
    relay: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            help="A Nostr relay through which phones find each other, in place of the public "
            "ones. Repeat it for several.",
        ),
    ] = None,
    ice: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            help="stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT, in place of the public STUN "
            "servers. Repeat it for several, or give none.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a web app that needs no server, and no signal after the first visit."""
    from paperfleet.site import build, peers, runtime

    if runtime_only == bool(folder):
        raise PaperfleetError("usage", "Give either a folder to write, or --runtime-only.")
    if not folder:
        if relay or ice:
            raise PaperfleetError("usage", "--relay and --ice are for a folder. A server has none.")
        runtime.prepare(_say)
        cache = runtime.cache_folder()
        if as_json:
            print_json({"runtime": str(cache)})
        else:
            print(f"The runtime is in {cache}. Restart the server to use it.")
        return
    network = peers.read_network(relay or [], ice or [])
    build.check_replaceable(folder)
    prepared = runtime.prepare_for_site(_say)
    build.write_site(folder, files := build.site_files(prepared, network))
    relays = network.relays or peers.public_relays(prepared)
    if as_json:
        print_json({"folder": str(folder), "files": len(files), "relays": relays})
        return
    print(f"Wrote {folder}. Put it on any static host with HTTPS, under any path.")
    print(f"Phones will find each other through {', '.join(relays)}.")
    print(f'To try it here: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _say(step: str) -> None:
    print(step, file=sys.stderr)
