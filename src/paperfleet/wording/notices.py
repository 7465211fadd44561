"""What a whole table is told. Kinds and their arguments are stored, so they never change."""

from collections.abc import Mapping
from typing import Any

from paperfleet.game.titles import bot_rank
from paperfleet.i18n import N_, _, ngettext, translate
from paperfleet.i18n.formats import number

Argument = str | float | bool | None

_HANDED_TO_BOT = {
    # Translators: {bot} is a rank, like "captain".
    "away": N_("{player} is away, so the {bot} bot plays that seat until they are back."),
    "late": N_("{player} missed the deadline, so the {bot} bot plays that seat now."),
    "replaced": N_("The host stopped waiting for {player}, so the {bot} bot plays that seat now."),
    "left": N_("{player} has left the table, so the {bot} bot plays that seat now."),
}
_PLAIN = {
    "elected": N_("{player} was elected as the host, until {host} is back."),
    "host": N_("{player} is now the host."),
    "pencil_fleet": N_("{player}'s ships were placed on {host}'s device."),
    "resigned": N_("{player} resigned."),
    "second_table": N_("{player} opened a second table. Its code is {code}."),
    "stand_in": N_("{host} is away, so {player} is standing in as the host."),
    "voted": N_("{player} voted for {chosen} as the new host."),
}


def describe_notice(kind: str, arguments: Mapping[str, Any]) -> str:
    if kind == "pace":
        return _pace(arguments["days"], arguments["deadline"])
    if kind == "handed_to_bot":
        arguments = {**arguments, "bot": bot_rank(arguments["bot"])}
    return translate(_message(kind, arguments), **arguments)


def _message(kind: str, arguments: Mapping[str, Any]) -> str:
    match kind:
        case "handed_to_bot":
            return _HANDED_TO_BOT[arguments["cause"]]
        case "came_back" | "present" if arguments["hosts"]:
            return N_("{player} is back, and is the host again.")
        case "came_back" | "present":
            return N_("{player} is back.")
        case "new_link" if arguments["host"]:
            return N_("{host} made a new link for {player}. The old one no longer works.")
        case "new_link":
            return N_("{player} was given a new link in a game that has since been deleted.")
        case "hints" if arguments["on"]:
            return N_("{host} turned hints on for everyone.")
        case "hints":
            return N_("{host} turned hints off.")
        case "remarks" if arguments["on"]:
            return N_("{host} turned remarks on.")
        case "remarks":
            return N_("{host} turned remarks off.")
    return _PLAIN[kind]


def _pace(days: float | None, deadline: bool) -> str:
    if not days:
        return _("This is a live game, with no time limit.")
    decimals = len(f"{days:f}".rstrip("0").partition(".")[2])
    # Plural forms are chosen by whole numbers, and a fraction takes that of two.
    allowed = ngettext(
        "Each turn may take {days} day.",
        "Each turn may take {days} days.",
        2 if decimals else int(days),
        days=number(days, decimals),
    )
    then = _("After that, a bot takes the seat.") if deadline else _("Nobody forfeits if late.")
    return f"{allowed} {then}"
