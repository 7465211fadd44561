"""The decisions of play by mail, as plain functions: who sees what, and who may join or be invited.

`transactions` loads what they need and stores what they decide.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.catalogues import tag_of
from paperfleet.mail.correspondents import Correspondent, Key, new_id
from paperfleet.rooms import lobby
from paperfleet.rooms.table import Seat, Table

MAX_ADDRESSES = 30  # in one game


def visible_to(
    table: Table, caller: Seat, everyone: Sequence[Correspondent]
) -> list[Correspondent]:
    """A player sees their own mail. The host sees how everyone's is doing."""
    is_host, mine = caller.id == table.host_id, caller.token_hash
    return [each for each in everyone if each.address and (is_host or each.token_hash == mine)]


def find_visible(
    table: Table, caller: Seat, everyone: Sequence[Correspondent], wanted_id: str
) -> Correspondent:
    for player in visible_to(table, caller, everyone):
        if player.id == wanted_id:
            return player
    raise PaperfleetError("not_found", _("That address is not in this game."))


def describe_people(
    table: Table, caller: Seat, everyone: Sequence[Correspondent], waiting: Collection[str]
) -> list[dict[str, Any]]:
    """`waiting` has the ids of those with a letter due."""
    return [
        _describe(table, caller, player, player.id in waiting)
        for player in visible_to(table, caller, everyone)
    ]


def _describe(table: Table, caller: Seat, player: Correspondent, waiting: bool) -> dict[str, Any]:
    """The host is shown only the addresses that a host typed."""
    seat = table.member_with(player.token_hash) if player.token_hash else None
    mine = player.token_hash == caller.token_hash
    return {
        "id": player.id,
        "name": seat.name if seat else player.name,
        "address": player.address if mine or player.by_host else None,
        "mine": mine,
        "state": player.state,
        "language": tag_of(player.language),
        "problem": "retrying" if player.failures and waiting else player.problem,
        "waiting": waiting,
        "unanswered": is_unanswered(player),
    }


def is_unanswered(player: Correspondent) -> bool:
    """Whether they are invited to take a seat, and have said neither yes nor no."""
    return player.state == "invited" and player.by_host


def describe_letter(table: Table, player: Correspondent) -> dict[str, Any]:
    host = table.host.name
    return {"code": table.code, "host": host, "name": player.name, "state": player.state}


def invite(
    table: Table, others: Sequence[Correspondent], invitee: str | Seat, address: str, now: float
) -> Correspondent:
    """A name is asked to join. A seat is asked to confirm that its turns may go to the address."""
    if len(others) >= MAX_ADDRESSES:
        why = ngettext(
            "A game has at most {count} address.",
            "A game has at most {count} addresses.",
            MAX_ADDRESSES,
        )
        raise PaperfleetError("too_large", why)
    if isinstance(invitee, str):
        name = _name_if_all_accept(table, others, invitee)
        return Correspondent(new_id(), table.code, name, address, "invited", now, by_host=True)
    if any(other.address and other.token_hash == invitee.token_hash for other in others):
        raise PaperfleetError("conflict", _("This seat has an address already. Remove that first."))
    return Correspondent(
        new_id(), table.code, invitee.name, address, "invited", now, False, invitee.token_hash
    )


def check_may_correct(player: Correspondent) -> None:
    if not is_unanswered(player):
        raise PaperfleetError(
            "conflict", _("Only an invitation with no answer yet can be corrected.")
        )


def _name_if_all_accept(table: Table, others: Sequence[Correspondent], name: str) -> str:
    """Refuses a full table or a name in use, counting those who are invited already."""
    for other in others:
        if is_unanswered(other):
            with suppress(PaperfleetError):
                table = lobby.join(table, other.name, "")
    return lobby.join(table, name, "").seats[-1].name


def may_accept(key: Key, player: Correspondent) -> bool:
    """Whether a letter can still accept an invitation or restart mail, by its link or a reply."""
    return player.state != "ended" and key.token_hash == player.token_hash


def check_may_accept(key: Key, player: Correspondent) -> None:
    if not may_accept(key, player):
        raise PaperfleetError("bad_token", _("This link is no longer for a seat. Ask the host."))


def accept(table: Table, player: Correspondent, token_hash: str, fleet: Fleet | None) -> Table:
    """Seat someone under `token_hash`, or mark the seat that they have as played by mail."""
    if player.token_hash is None:
        table = lobby.join(table, lobby.free_name(table, player.name), token_hash, by_mail=True)
        if fleet:
            table = lobby.place(table, table.seats_made, fleet)
    elif not table.member_with(token_hash):
        raise PaperfleetError("bad_token", _("That seat has a new link. Ask the host for it."))
    return set_by_mail(table, token_hash, True)


def seat_of(table: Table, key: Key) -> Seat | None:
    """A letter opens a seat until the seat gets a new link or goes to a bot."""
    return table.member_with(key.token_hash) if key.token_hash else None


def set_by_mail(table: Table, token_hash: str | None, by_mail: bool) -> Table:
    seat = table.member_with(token_hash) if token_hash else None
    return table.with_seat(replace(seat, by_mail=by_mail)) if seat else table
