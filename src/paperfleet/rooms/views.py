"""What a player or a spectator is shown of a game, built key by key.

Only `_secrets` and `record_text` touch a fleet.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from paperfleet.game.rules import Rules
from paperfleet.game.view import View
from paperfleet.i18n import current_language, in_language
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.notation.cells import fleet_to_json
from paperfleet.notation.house_rules import rules_to_json
from paperfleet.notation.summary import state_to_json
from paperfleet.rooms import election
from paperfleet.rooms.encoding import encode_json
from paperfleet.rooms.hosting import is_awaited
from paperfleet.rooms.table import LASTING_NOTICES, Notice, Options, Remark, Seat, Table
from paperfleet.rooms.turns_each import suggested_grid, turns_each
from paperfleet.wording.rules import summarise_rules

Encoder = Callable[[object], bytes]  # the server passes a faster one than the default

_LOBBY: dict[str, Any] = {"status": "lobby", "turn": None, "allowance": None, "winners": []}


def view_json(
    table: Table, seat: Seat | None, encode: Encoder = encode_json, **extra: str
) -> bytes:
    """The game as a seat, or a spectator, may see it."""
    all_but_rounds = {
        **extra,
        "code": table.code,
        **_state(table),
        "rules": rules_to_json(table.rules),
        "rules_summary": _rules_summary(table.rules, current_language()),
        "options": _options(table.options),
        "hints_allowed": table.hints_allowed,
        "notices": [_notice(notice) for notice in table.notices],
        "rematch": table.rematch,
        "room": table.room,
        "stand_in": table.seat(table.stand_in_id).name if table.stand_in_id else None,
        "sitting_out": _sitting_out(table),
        "former_host": table.seat(former).name if (former := table.shared.former_host_id) else None,
        "election": election.is_open(table),
        "results_version": table.shared.results_version,
        "second_table": table.second_table,
        "remarks_made": table.remarks_made,
        "remarks": [_remark(remark) for remark in table.remarks_shown],
        "by_resignation": table.by_resignation,
        "forecast": None if table.game else _forecast(table),
        **_secrets(table, seat),
    }
    return b'%b,"rounds":[%b]}' % (encode(all_but_rounds).removesuffix(b"}"), table.rounds_json)


def round_json(table: Table, encode: Encoder = encode_json) -> bytes:
    """The last round and where it leaves the game. It is the same for everyone."""
    played = table.round_to_json(table.started.public.rounds[-1])
    return encode({"event": "round", **played, **_state(table)})


def record_filename(table: Table) -> str:
    return f"paperfleet-{table.code}.txt"


def record_text(table: Table, seat: Seat | None) -> str:
    """It ends with comments on who could see or play another's fleet."""
    from paperfleet.notation.writer import write_record  # not before a game's first reply

    record = write_record(table.view(seat), table.started.fleets if table.finished else None)
    with in_language(ENGLISH):  # a record is a fixed format
        comments = [
            f"# After round {notice.after_round}: {notice.text}"
            if notice.after_round
            else f"# Before round 1: {notice.text}"
            for notice in table.notices
            if notice.kind in LASTING_NOTICES
        ]
    comments += [f"# Round {number} was called by {caller}." for number, caller in table.callers]
    return "\n".join([record, *comments, ""]) if comments else record


def _secrets(table: Table, seat: Seat | None) -> dict[str, Any]:
    shown: dict[str, Any] = {}
    if seat:
        shown["member"] = {
            **_person(table, seat),
            "stand_in": seat.id == table.stand_in_id,
            "away": is_awaited(table, seat),
        }
    if seat and table.plays(seat):
        shown["you"] = {
            "name": seat.name,
            "seat": seat.id,
            "host": seat.id == table.host_id,
            "fleet": seat.fleet and fleet_to_json(seat.fleet),
        }
    if table.finished:
        shown["fleets"] = {name: fleet_to_json(f) for name, f in table.started.fleets.items()}
    return shown


@lru_cache(maxsize=256)
def _rules_summary(rules: Rules, _language: str) -> str:
    return " ".join(summarise_rules(rules))


def _options(options: Options) -> dict[str, Any]:
    return {
        "hints": options.hints,
        "days_per_turn": options.days_per_turn,
        "deadline": options.deadline,
        "bot_pause": options.bot_pause,
        "remarks": options.remarks,
    }


def _person(table: Table, seat: Seat) -> dict[str, Any]:
    is_host = seat.id == table.host_id
    return {"name": seat.name, "seat": seat.id, "host": is_host, "pencil": seat.pencil}


def _sitting_out(table: Table) -> list[dict[str, Any]]:
    return [
        _person(table, seat) | {"needs_link": seat.needs_link}
        for seat in table.bench
        if not table.rematch or seat.id <= table.seats_made_at_start or seat.id == table.host_id
    ]


def _remark(remark: Remark) -> dict[str, Any]:
    return {"player": remark.player, "text": remark.text, "after_round": remark.after_round}


def _forecast(table: Table) -> dict[str, Any] | None:
    rules, players = table.rules, len(table.seats)
    if players < 2 or not rules.shared_grid:
        return None
    grid = suggested_grid(rules, players)
    return {
        "turns": turns_each(rules, rules.grid, players),
        "suggested_grid": grid and str(grid),
        "suggested_turns": grid and turns_each(rules, grid, players),
    }


def _notice(notice: Notice) -> dict[str, Any]:
    return {
        "id": notice.id,
        "kind": notice.kind,
        "text": notice.text,
        "after_round": notice.after_round,
    }


def _state(table: Table) -> dict[str, Any]:
    public = table.game.public if table.game else None
    return {
        "version": table.version,
        **(state_to_json(public) if public else _LOBBY),
        "next_round": len(public.rounds) + 1 if public and not public.finished else None,
        "due_at": table.late_at,
        "players": [_player(table, public, seat) for seat in table.seats],
    }


def _player(table: Table, public: View | None, seat: Seat) -> dict[str, Any]:
    afloat = public.afloat[seat.name] if public else table.rules.ships
    standing = public is None or seat.name in public.standing
    return {
        "name": seat.name,
        "seat": seat.id,
        "host": seat.id == table.host_id,
        "bot": seat.bot,
        "finished_by": seat.finished_by,
        "placed": bool(seat.bot or seat.fleet),
        "by_mail": seat.by_mail and bool(seat.token_hash),
        "pencil": seat.pencil,
        "state": "in" if standing else "resigned" if afloat else "sunk",
        "shots": table.rules.shots_from(afloat) if standing else 0,
        "afloat": [ship.name for ship in afloat],
    }
