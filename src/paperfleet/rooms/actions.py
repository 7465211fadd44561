"""What a request does to a table, as plain functions. Each gives its result, or refuses.

A change that needs no reading of input and no check of the caller is in `lobby` or `play`.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom
from typing import Any, Literal, TypedDict

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet, random_fleet
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.rules import PAPER, Rules
from paperfleet.i18n import _
from paperfleet.notation.cells import fleet_from_json, fleet_to_json
from paperfleet.notation.house_rules import read_rules, rules_from_json, rules_to_json
from paperfleet.rooms import lobby, play
from paperfleet.rooms.roles import check_host, check_host_or_stand_in
from paperfleet.rooms.table import Options, Table


class SettingChanges(TypedDict, total=False):
    """Whatever is left out stays as it is."""

    rules: str | dict[str, Any] | None
    grid: str | None
    hints: bool
    days_per_turn: float | None
    deadline: bool
    bot_pause: float
    remarks: bool


def create_table(host: str, token_hash: str, bots: Sequence[str], changes: SettingChanges) -> Table:
    """A lobby with the host in its first seat. It gets its code when it is stored."""
    table = lobby.join(Table("", _rules_after(PAPER, changes)), host, token_hash)
    for bot in bots:
        table = lobby.add_bot(table, bot)
    return play.change_options(table, _options_after(table.options, changes))


def change_settings(table: Table, changes: SettingChanges) -> Table:
    table = lobby.change_rules(table, _rules_after(table.rules, changes))
    return play.change_options(table, _options_after(table.options, changes))


def may_be_slow(changes: SettingChanges) -> bool:
    """Checking that a fleet fits a new grid or house rules is a search."""
    return changes.get("grid") is not None or isinstance(changes.get("rules"), dict)


def _rules_after(rules: Rules, changes: SettingChanges) -> Rules:
    if (chosen := changes.get("rules")) is not None:
        rules = rules_from_json(chosen)
    if (grid := changes.get("grid")) is not None:
        rules = replace(rules, grid=Grid.parse(grid))
    return rules


def _options_after(options: Options, changes: SettingChanges) -> Options:
    given: dict[str, Any] = {key: new for key, new in changes.items() if key in Options.__slots__}
    if given.get("days_per_turn", True) is None:
        given.setdefault("deadline", False)
    return replace(options, **given)


def read_rules_file(toml: str) -> dict[str, Any]:
    return rules_to_json(read_rules(toml))


def rename_player(
    table: Table, caller_id: int, seat_id: int, name: str, same_person: bool
) -> Table:
    is_hosts_to_name = caller_id == table.host_id and table.seat(seat_id).pencil
    if seat_id != caller_id and not is_hosts_to_name:
        raise PaperfleetError("forbidden", _("You can only change your own name."))
    return lobby.rename(table, seat_id, name, same_person)


def remove_seat(table: Table, caller_id: int, seat_id: int) -> Table:
    if seat_id != caller_id:
        check_host_or_stand_in(table, caller_id)
        seat = table.seat(seat_id)
        if seat.is_person:  # a stand-in removes only bots
            check_host(table, caller_id)
    return lobby.remove(table, seat_id)


def choose_fleet(rules: Rules, ships: dict[str, str] | Literal["random"]) -> Fleet:
    """A random fleet can take a while on a crowded grid."""
    if ships == "random":
        return random_fleet(rules, SystemRandom())
    return fleet_from_json(rules, ships)


def suggest_fleet(rules: Rules) -> dict[str, str]:
    return fleet_to_json(choose_fleet(rules, "random"))


def fire_salvo(table: Table, seat_id: int, round_number: int, shots: Sequence[str]) -> Table:
    return play.fire(table, seat_id, round_number, [Cell.parse(shot) for shot in shots])
