"""Upgrading games from the format in which each held its own copy of the host and the tokens.

The database's migration and the engine in a browser both do it. Its output is a released format.
"""

import re
from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]


def room_from(codes: Sequence[str], present: Json) -> Json:
    """The people and roles of a room are those in the old `setup` of its present game."""
    seated = {seat["id"] for seat in present["seats"]}
    people = [
        {
            "id": seat["id"],
            "name": seat["name"],
            "token_hash": seat["token_hash"],
            "pencil": seat.get("pencil", False),
            "away": (away := bool(seat.get("away") and seat["token_hash"])),
            "sits_out": seat.get("sits_out", False) if seat["id"] in seated else not away,
        }
        for seat in sorted(_members(present), key=lambda seat: seat["id"])
        if seat["token_hash"] or seat.get("pencil") or (seat["bot"] and _is_person(seat))
    ]
    return {
        "games": list(codes),
        "people": people,
        "seats_made": present["seats_made"],
        "host_id": present["host"],
        "stand_in_id": present.get("stand_in"),
    }


def setup_from(old: Json, room: str) -> Json:
    """All that is the game's own."""
    ids = {seat["name"]: seat["id"] for seat in _members(old)}
    remarks = [[*remark, ids.get(remark[0])] for remark in old.get("remarks", ())]
    return {
        **{key: old[key] for key in ("rules", "options", "notices", "started", "seats_made")},
        "seats": [_seat(seat) for seat in old["seats"]],
        "first_game": room,
        "sitting_out_by_mail": [seat["id"] for seat in old.get("bench", ()) if seat["by_mail"]],
        "remarks": remarks,
        "remarks_made": len(remarks),
        "callers": old.get("callers", []),
        "hosted_by": old["host"] if old["started"] and not old.get("stand_in") else None,
        "second_table": None,
    }


def _members(old: Json) -> list[Json]:
    return [*old["seats"], *old.get("bench", ())]


def _seat(old: Json) -> Json:
    is_person = _is_person(old)
    return {
        **{key: old[key] for key in ("id", "name", "bot", "seed", "fleet", "by_mail")},
        "is_person": is_person,
        "finished_by": old["bot"] if is_person else None,
    }


def _is_person(seat: Json) -> bool:
    """Only its name told a bot in a person's seat from one that was added as a bot."""
    if not seat["bot"] or seat["token_hash"] or seat.get("pencil"):
        return True
    return not re.fullmatch(rf"{re.escape(seat['bot'].title())}( \d+)?", seat["name"])
