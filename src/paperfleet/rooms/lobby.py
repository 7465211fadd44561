"""Changes to a table before the start. Each gives a new table, or refuses."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from paperfleet.bots import bot_title, load_bot
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.fleet import Fleet, make_fleet
from paperfleet.game.names import MAX_NAME, check_name
from paperfleet.game.rules import Rules
from paperfleet.game.titles import game_title
from paperfleet.i18n import N_, _, ngettext, translate
from paperfleet.i18n.formats import listing
from paperfleet.rooms.roles import check_not_former_host, give_up_roles
from paperfleet.rooms.table import Seat, Table
from paperfleet.text import fold

MAX_MEMBERS = 40  # playing or sitting out


def join(table: Table, name: str, token_hash: str | None, by_mail: bool = False) -> Table:
    _check_seat_free(table)
    name = check_name(name, _names_taken(table))
    return _seated(table, Seat(table.seats_made + 1, name, token_hash, by_mail=by_mail))


def add_bot(table: Table, bot: str) -> Table:
    _check_seat_free(table)
    bot = check_bot(bot)
    name = free_name(table, bot_title(bot))
    return _seated(
        table, Seat(table.seats_made + 1, name, bot=bot, seed=new_seed(), is_person=False)
    )


def free_name(table: Table, name: str) -> str:
    """The name, with a number after it if someone in the room has it."""
    taken = set(map(fold, _names_taken(table)))
    numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in count(2))
    return next(free for free in chain([name], numbered) if fold(free) not in taken)


def _names_taken(table: Table) -> list[str]:
    """Someone who sits out for want of a link can simply join again."""
    bench = [seat for seat in table.bench if not seat.needs_link]
    return [seat.name for seat in (*table.seats, *bench)]


def check_bot(name: str) -> str:
    load_bot(name, seed=0)
    return fold(name)


def new_seed() -> int:
    return secrets.randbits(62)


def _check_seat_free(table: Table) -> None:
    _check_not_started(table, N_("The game has started, so nobody can join. You can still watch."))
    if len(table.seats) >= table.rules.max_players:
        raise PaperfleetError(
            "table_full",
            ngettext(
                "The table is full: {game} seats {spelled} player.",
                "The table is full: {game} seats {spelled} players.",
                table.rules.max_players,
                game=game_title(table.rules.base),
            ),
        )


def _seated(table: Table, seat: Seat) -> Table:
    for namesake in table.bench:
        if fold(namesake.name) == fold(seat.name):
            table = _without(table, namesake.id)
    if len(table.members) >= MAX_MEMBERS:
        raise PaperfleetError(
            "table_full",
            _("A room keeps up to {most} people. The host can remove some.", most=MAX_MEMBERS),
        )
    return replace(
        table, seats=(*table.seats, seat), shared=replace(table.shared, seats_made=seat.id)
    )


def _check_not_started(table: Table, refusal: str) -> None:
    if table.game:
        raise PaperfleetError("already_started", translate(refusal))


def rename(table: Table, seat_id: int, name: str, same_person: bool = True) -> Table:
    """Past results follow the same person. Another person takes over the link and the ships."""
    _check_not_started(table, N_("The game has started, so names are fixed."))
    name = check_name(name, (seat.name for seat in table.members if seat.id != seat_id))
    seat = table.seat(seat_id)
    if same_person or name == seat.name:
        return table.with_seat(replace(seat, name=name))
    other, room = replace(seat, id=table.seats_made + 1, name=name, by_mail=False), table.shared
    seats, bench = (
        tuple(other if each is seat else each for each in group)
        for group in (table.seats, table.bench)
    )
    return replace(table, seats=seats, bench=bench).with_room(
        seats_made=other.id,
        host_id=other.id if room.host_id == seat_id else room.host_id,
        stand_in_id=other.id if room.stand_in_id == seat_id else room.stand_in_id,
        former_host_id=other.id if room.former_host_id == seat_id else room.former_host_id,
    )


def remove(table: Table, seat_id: int) -> Table:
    _check_not_started(table, N_("The game has started, so a seat can only resign or go to a bot."))
    check_not_former_host(table, leaving := table.seat(seat_id))
    return _without(give_up_roles(table, leaving), seat_id)


def _without(table: Table, seat_id: int) -> Table:
    seats = tuple(seat for seat in table.seats if seat.id != seat_id)
    bench = tuple(seat for seat in table.bench if seat.id != seat_id)
    return replace(table, seats=seats, bench=bench)


def sit_out(table: Table, seat: Seat) -> Table:
    """Stay in the room, with the same link, but out of this game and those after it."""
    if not table.plays(seat):
        return table
    _check_not_started(table, N_("The game has started, so a seat can only resign or go to a bot."))
    if not seat.is_person:
        return remove(table, seat.id)
    table = _without(table, seat.id)
    waits = seat.away or seat.needs_link  # they are seated again once that is put right
    return replace(table, bench=(*table.bench, replace(_afresh(seat), sits_out=not waits)))


def _afresh(seat: Seat) -> Seat:
    """A hand-over to a bot ends with its game."""
    if seat.is_person:
        return replace(seat, fleet=None, bot=None, seed=0, finished_by=None)
    return replace(seat, fleet=None, seed=new_seed())


def sit_in(table: Table, seat: Seat) -> Table:
    if table.plays(seat):
        return table
    _check_seat_free(table)
    if seat.needs_link:
        raise PaperfleetError(
            "no_link", _("{player} needs a new link from the host first.", player=seat.name)
        )
    table = _without(table, seat.id)
    return replace(table, seats=(*table.seats, replace(seat, away=False, sits_out=False)))


def sit_in_if_free(table: Table, seat: Seat) -> Table:
    is_free = not table.game and len(table.seats) < table.rules.max_players
    return sit_in(table, seat) if is_free and not seat.sits_out else table


def reorder(table: Table, order: Sequence[int]) -> Table:
    _check_not_started(table, N_("The game has started, so the order is fixed."))
    if sorted(order) != sorted(seat.id for seat in table.seats):
        raise PaperfleetError(
            "stale_seats", _("The order must name every seat once. Someone may have just joined.")
        )
    return replace(table, seats=tuple(map(table.seat, order)))


def change_rules(table: Table, rules: Rules) -> Table:
    """A fleet that the new rules don't allow must be placed again."""
    if rules == table.rules:
        return table
    _check_not_started(table, N_("The game has started, so the rules are fixed."))
    if len(table.seats) > rules.max_players:
        raise PaperfleetError(
            "table_full",
            ngettext(
                "{game} is for {spelled} player, and there are {seats}. Remove some seats first.",
                "{game} is for {spelled} players, and there are {seats}. Remove some seats first.",
                rules.max_players,
                game=game_title(rules.base),
                seats=len(table.seats),
            ),
        )
    seats = tuple(replace(seat, fleet=_if_allowed(rules, seat.fleet)) for seat in table.seats)
    return replace(table, rules=rules, seats=seats)


def _if_allowed(rules: Rules, fleet: Fleet | None) -> Fleet | None:
    with suppress(PaperfleetError):
        return make_fleet(rules, fleet) if fleet else None
    return None


def place(table: Table, seat_id: int, fleet: Fleet) -> Table:
    seat = table.seat(seat_id)
    if fleet == seat.fleet:
        return table
    _check_not_started(table, N_("The game has started, so ships can't move."))
    check_plays(table, seat)
    return table.with_seat(replace(seat, fleet=make_fleet(table.rules, fleet)))


def check_plays(table: Table, seat: Seat) -> None:
    if not table.plays(seat):
        raise PaperfleetError(
            "sitting_out", _("{player} is sitting this game out.", player=seat.name)
        )


def withdraw(table: Table, seat_id: int) -> Table:
    """Take a fleet back, so that the game can't start while its ships are being moved."""
    _check_not_started(table, N_("The game has started, so ships can't move."))
    seat = table.seat(seat_id)
    return table.with_seat(replace(seat, fleet=None)) if seat.fleet else table


def start(table: Table) -> Table:
    """Bots place now, under the final rules. That can take a while on a crowded grid."""
    if table.game:
        return table
    if len(table.seats) < 2:
        raise PaperfleetError("too_few_players", _("Invite another player or add a bot first."))
    if waiting := [seat.name for seat in table.people if not seat.fleet]:
        raise PaperfleetError(
            "not_ready",
            ngettext(
                "Wait for {players} to place their ships.",
                "Wait for {players} to place their ships.",
                len(waiting),
                players=listing(waiting),
            ),
        )
    seats = tuple(
        replace(seat, fleet=load_bot(seat.bot, seed=new_seed()).place(table.rules))
        if seat.bot and not seat.fleet
        else seat
        for seat in table.seats
    )
    game = first_position(table.rules, seats)
    table = replace(table, seats=seats, game=game, seats_made_at_start=table.seats_made)
    if not table.stand_in_id:
        return replace(table, hosted_by=table.host_id)
    if table.shared.missed_game in table.shared.games:
        return table
    return table.with_room(missed_game=table.code)


def first_position(rules: Rules, seats: Sequence[Seat]) -> Game:
    fleets = {seat.name: seat.fleet for seat in seats if seat.fleet}
    return Game.start(rules, [seat.name for seat in seats], fleets)


def check_finished(table: Table) -> None:
    if not table.finished:
        raise PaperfleetError("not_finished", _("Finish this game before a rematch."))


def rematch(table: Table) -> Table:
    """The room's next lobby. Whoever is away, has left the table or has no link sits out."""
    check_finished(table)
    names = {person.id: person.name for person in table.shared.people}
    lobby = Table("", table.rules, shared=table.shared, options=table.options)
    for each in table.members:
        if each.has_left:
            continue
        # The names differ from this game's only if a later lobby was deleted.
        seat = replace(_afresh(each), name=free_name(lobby, names.get(each.id, each.name)))
        is_full = len(lobby.seats) == table.rules.max_players
        if is_full or seat.away or seat.sits_out or seat.needs_link:
            lobby = replace(lobby, bench=(*lobby.bench, seat))
        else:
            lobby = replace(lobby, seats=(*lobby.seats, seat))
    return lobby
