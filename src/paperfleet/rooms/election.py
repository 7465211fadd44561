"""Electing a host, when the host has been away for a whole game."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms.standings import decode_result
from paperfleet.rooms.table import Seat, Table
from paperfleet.routing.answers import Json


def is_open(table: Table) -> bool:
    """Asked of the room's present game."""
    missed = table.shared.missed_game
    if not missed or table.rematch:
        return False
    return table.finished if missed == table.code else missed in table.shared.games


def companions_of(results: Sequence[str], host_id: int, missed_game: str | None) -> set[int]:
    """Those who played to the end of a game that this host started or finished in person.

    No game counts from the missed one on, though the host's fleet may have been in it.
    """
    companions: set[int] = set()
    for result in takewhile(lambda each: each.id != missed_game, map(decode_result, results)):
        in_person = {e.seat for e in result.entrants if e.seat and not e.finished_by}
        if host_id in in_person or host_id == result.hosted_by:
            companions |= in_person
    return companions - {host_id}


def _voters(table: Table, companions: Collection[int]) -> list[Seat]:
    """Bots and pencil seats have no token. A former host who comes back needs no vote."""
    return [
        seat
        for seat in table.members
        if seat.id in companions and seat.token_hash and seat.id != table.shared.former_host_id
    ]


def _majority(voters: Collection[Seat]) -> int:
    return len(voters) // 2 + 1


def ballot_json(table: Table, companions: Collection[int]) -> Json:
    voters, votes = _voters(table, companions), dict(table.shared.votes)
    return {
        "open": is_open(table),
        "needed": _majority(voters),
        "voters": [{"name": s.name, "seat": s.id, "votes_for": votes.get(s.id)} for s in voters],
    }


def vote(table: Table, voter_id: int, seat_id: int, companions: Collection[int]) -> Table:
    """A second vote replaces the first."""
    host, chosen, room = table.host, table.seat(seat_id), table.shared
    if room.former_host_id and seat_id == host.id:  # the others' votes were enough
        return table
    if not is_open(table):
        raise PaperfleetError(
            "not_absent",
            _("There is no vote until {host} has been away for a whole game.", host=host.name),
        )
    voters = _voters(table, companions)
    if table.seat(voter_id) not in voters or chosen not in voters:
        raise PaperfleetError(
            "forbidden",
            _(
                "Only those who have finished a game with {host} can vote or be elected.",
                host=host.name,
            ),
        )
    cast = dict(room.votes) | {voter_id: seat_id}
    votes = tuple((voter.id, cast[voter.id]) for voter in voters if voter.id in cast)
    if Counter(wanted for _voter, wanted in votes)[seat_id] >= _majority(voters):
        told = table.with_notice("elected", player=chosen.name, host=host.name)
        return told.with_host(seat_id, room.former_host_id or host.id)
    if votes == room.votes:
        return table
    voter = table.seat(voter_id).name
    return table.with_room(votes=votes).with_notice("voted", player=voter, chosen=chosen.name)
