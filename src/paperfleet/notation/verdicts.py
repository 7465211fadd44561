"""What a referee says of a record: how the game stands, and what its seals prove."""

from typing import Any

from paperfleet.game.engine import outcome
from paperfleet.game.view import View
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.notation.reader import Record


def describe_state(view: View) -> str:
    if view.finished:
        return f"{outcome(view)}."
    return ngettext(
        "It is {player}'s turn, with {spelled} shot.",
        "It is {player}'s turn, with {spelled} shots.",
        view.allowance or 0,
        player=view.turn,
    )


def seals_to_json(record: Record) -> dict[str, Any]:
    seals = {
        player: {"state": record.reveals.state_of(player), "unreported": record.unspoken[player]}
        for player in record.game.public.players
        if player in record.reveals.seals
    }
    lines = {"ignored_from_line": record.ignored_from, "left_out_from_line": record.left_out_from}
    return {"seals": seals} | {key: line for key, line in lines.items() if line} if seals else {}


def describe_seals(record: Record) -> list[str]:
    if not record.reveals.seals:
        return []
    verdicts = [_verdict(record, player) for player in record.game.public.players]
    if record.ignored_from:
        verdicts.append(
            _(
                "The fleets show that the game was tied before line {line}, so the rest does "
                "not count.",
                line=record.ignored_from,
            )
        )
    return verdicts


def _verdict(record: Record, player: str) -> str:
    if player not in record.reveals.seals:
        return _(
            "{player} has no seal, so nothing shows that their ships stayed put.", player=player
        )
    state = record.reveals.state_of(player)
    if state == "sealed":
        return _(
            "{player}'s fleet is still sealed. To check it, add their fleet and key.", player=player
        )
    if state == "no_key":
        return _(
            "{player}'s fleet is not checked against their seal. Add their key.", player=player
        )
    if rounds := record.unspoken[player]:
        return ngettext(
            "{player}'s fleet matches their seal, but the record has no report of the damage "
            "that it took in round {rounds}. Look up what they said.",
            "{player}'s fleet matches their seal, but the record has no report of the damage "
            "that it took in rounds {rounds}. Look up what they said.",
            len(rounds),
            player=player,
            rounds=listing(rounds),
        )
    if record.left_out_from:
        return _(
            "{player}'s fleet matches their seal, but the rounds from line {line} on are "
            'comments, so nobody is cleared. Take away each "#" to check them.',
            player=player,
            line=record.left_out_from,
        )
    if not record.game.public.finished:
        return _(
            "{player}'s fleet matches their seal, and every report of theirs is true so "
            "far. The record stops before the game's end, so that does not clear them.",
            player=player,
        )
    return describe_cleared(player)


def describe_cleared(player: str) -> str:
    return _(
        "{player}'s fleet matches their seal, and every report of theirs is true.", player=player
    )
