"""How a request is refused, the same by the server and by the engine in a browser."""

from collections.abc import Mapping, Sequence
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.i18n.formats import number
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
    "no_link",
    "not_absent",
    "not_finished",
    "not_full",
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


def wrong_method() -> PaperfleetError:
    return PaperfleetError("wrong_method", _("This address doesn't take that HTTP method."))


def too_large(limit: int) -> PaperfleetError:
    message = _("That is too much to send. The limit is {most} bytes.", most=number(limit))
    return PaperfleetError("too_large", message)


def missing_key(place: str) -> PaperfleetError:
    return PaperfleetError("unreadable", _("The request needs {key}.", key=excerpt(place)))


def invalid_body(fault: Mapping[str, Any], location: Sequence[object]) -> PaperfleetError:
    """Pydantic's first complaint, without the input: that may be long, or a secret."""
    # A union adds the type that it tried to the place.
    keys = [str(key) for key in location if key not in ("str", "int") and "[" not in str(key)]
    if not keys:
        return PaperfleetError("unreadable", _("Send a JSON object as the body."))
    if fault["type"] == "missing":
        return missing_key(".".join(keys))
    code = "too_large" if fault["type"].endswith("too_long") else "unreadable"
    return PaperfleetError(code, _complaint(fault, excerpt(".".join(keys))))


def _complaint(fault: Mapping[str, Any], key: str) -> str:
    """A person can type their way past a bound. Other faults are a program's, and stay English."""
    match fault:
        case {"type": "extra_forbidden"}:
            return _("{key} is not a key of this request.", key=key)
        case {"type": "string_too_long", "ctx": {"max_length": most}}:
            return _("{key}: string should have at most {most} characters.", key=key, most=most)
        case {"type": "greater_than", "ctx": {"gt": bound}}:
            return _("{key}: input should be greater than {bound}.", key=key, bound=f"{bound:.15g}")
        case {"type": "greater_than_equal", "ctx": {"ge": bound}}:
            least = f"{bound:.15g}"
            return _(
                "{key}: input should be greater than or equal to {bound}.", key=key, bound=least
            )
        case {"type": "less_than_equal", "ctx": {"le": bound}}:
            most = f"{bound:.15g}"
            return _("{key}: input should be less than or equal to {bound}.", key=key, bound=most)
    complaint = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{key}: {complaint[0].lower()}{complaint[1:]}."
