"""Asking a hunter at the terminal what a cache held."""

from dataclasses import replace

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.geo.commands import tell
from paperfleet.geo.hunt.cards import read_card
from paperfleet.geo.hunt.entries import Entry, Hunt
from paperfleet.geo.hunt.log import read_log, write_entry, write_header
from paperfleet.geo.remarks import quoted


def ask_about(find: Entry, hunt: Hunt) -> Entry:
    """Ask until the answer can be read. No answer leaves the find as it is, for later."""
    if find.kind == "won" or (find.kind == "sank" and not hunt.has_final):
        return find
    start = str(find.cell) if find.cell else write_entry(find)
    wanted = "miss, or the ship and its card" if find.cell else "its card"
    while answer := typer.prompt(f"{start} ({wanted}; Enter to skip)", "", show_default=False):
        try:
            entry = read_log("\n".join([*write_header(hunt), f"{start}: {answer}"])).entries[0]
            unused = read_card(entry.card).unused
        except PaperfleetError as error:
            print(error.message)
        else:
            tell([f"Not used: {quoted(unused)}."] if unused else [])
            return replace(entry, line=None)
    return find
