"""How a request is refused, the same by the server and by the engine in a browser."""

from collections.abc import Mapping, Sequence
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.text import excerpt

_CONFLICTS = {
    "already_called",
    "already_out",
    "already_started",
    "cannot_host",
    "conflict",
    "game_over",
    "last_person",
    "name_taken",
    "not_absent",
    "not_finished",
    "not_pencil",
    "not_ready",
    "not_started",
    "not_your_turn",
    "remarks_off",
    "sitting_out",
    "stale_round",
    "stale_seats",
    "table_full",
    "too_few_players",
}
_STATUSES = {
    "unknown_bot": 400,
    "unknown_player": 400,
    "no_token": 401,
    "bad_token": 401,
    "forbidden": 403,
    "not_found": 404,
    "needs_server": 404,
    "wrong_method": 405,
    "too_large": 413,
    "rate_limited": 429,
    "server_error": 500,
    "storage_blocked": 507,
    "busy": 503,
    "unavailable": 503,
} | dict.fromkeys(_CONFLICTS, 409)


def status_of(error: PaperfleetError) -> int:
    return _STATUSES.get(error.code, 404 if error.code.startswith("unknown_") else 400)


def invalid_body(fault: Mapping[str, Any], location: Sequence[object]) -> PaperfleetError:
    """Pydantic's first complaint, without the input: that may be long, or a secret."""
    # A union adds the type that it tried to the place.
    keys = [str(key) for key in location if key not in ("str", "int") and "[" not in str(key)]
    if not keys:
        return PaperfleetError("unreadable", "Send a JSON object as the body.")
    place = excerpt(".".join(keys))
    if fault["type"] == "missing":
        return PaperfleetError("unreadable", f"The request needs {place}.")
    if fault["type"] == "extra_forbidden":
        return PaperfleetError("unreadable", f"{place} is not a key of this request.")
    code = "too_large" if fault["type"].endswith("too_long") else "unreadable"
    complaint = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return PaperfleetError(code, f"{place}: {complaint[0].lower()}{complaint[1:]}.")
