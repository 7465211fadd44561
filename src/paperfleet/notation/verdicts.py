"""What a referee says of a record: how the game stands, and what its fleets and seals prove."""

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
    return [*verdicts_on(record).values(), *describe_hidden_tie(record)]


def describe_hidden_tie(record: Record) -> list[str]:
    if not record.ignored_from:
        return []
    return [
        _(
            "The fleets show that the game was tied before line {line}, so the rest does "
            "not count.",
            line=record.ignored_from,
        )
    ]


def verdicts_on(record: Record) -> dict[str, str]:
    """By player. With no seals, only on those who have a fleet and a report to compare."""
    players = record.game.public.players
    judged = [name for name in players if record.reveals.seals or _can_be_checked(record, name)]
    return {player: _verdict(record, player) for player in judged}


def _can_be_checked(record: Record, player: str) -> bool:
    """A record of shots alone says nothing of what a player reported."""
    reports = [report for _round, report in record.game.public.evidence(player)]
    unspoken, damaged = len(record.unspoken[player]), sum(bool(each.count) for each in reports)
    return player in record.reveals.fleets and bool(reports) and not 0 < damaged == unspoken


def _unsealed_verdict(record: Record, player: str) -> str:
    if rounds := record.unspoken[player]:
        return ngettext(
            "{player}'s written reports fit their fleet, but the record has no report of the "
            "damage that it took in round {rounds}. Look up what they said.",
            "{player}'s written reports fit their fleet, but the record has no report of the "
            "damage that it took in rounds {rounds}. Look up what they said.",
            len(rounds),
            player=player,
            rounds=listing(rounds),
        )
    if record.left_out_from or not record.game.public.finished:
        return _("Every report of {player}'s so far fits their fleet.", player=player)
    return _("Every report of {player}'s fits their fleet.", player=player)


def _verdict(record: Record, player: str) -> str:
    if player not in record.reveals.seals:
        no_seal = _(
            "{player} has no seal, so nothing shows that their ships stayed put.", player=player
        )
        if not _can_be_checked(record, player):
            return no_seal
        verdict = _unsealed_verdict(record, player)
        return f"{verdict} {no_seal}" if record.reveals.seals else verdict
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
