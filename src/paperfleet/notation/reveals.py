"""A record's fleets, with their seals and keys. These lines may stand as late as the last."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.game.fleet import Fleet
from paperfleet.game.rules import Rules
from paperfleet.i18n import N_, _, translate
from paperfleet.i18n.formats import listing
from paperfleet.notation.cells import read_fleet, write_fleet
from paperfleet.notation.header import Header, NumberedLine
from paperfleet.notation.patterns import COLON, REST
from paperfleet.notation.players import Roster, write_name
from paperfleet.notation.seals import read_key, read_seal, seal_of
from paperfleet.text import excerpt, fold, split_lines

SealState = Literal["sealed", "no_key", "verified"]

_TWICE = {
    "fleet": N_("{player} has two fleets. Keep one."),
    "seal": N_("{player} has two seals. Keep one."),
    "key": N_("{player} has two keys. Keep one."),
}
_CHANGED = {
    "fleet": N_("This is not the fleet that is already kept for {player}."),
    "seal": N_("This is not the seal that is already kept for {player}."),
    "key": N_("This is not the key that is already kept for {player}."),
}


@dataclass(frozen=True)
class Reveals:
    """What each player has given away. Making one checks the fleets against their seals."""

    fleets: Mapping[str, Fleet] = field(default_factory=dict)
    seals: Mapping[str, str] = field(default_factory=dict)
    keys: Mapping[str, str] = field(default_factory=dict)
    lines: Mapping[tuple[str, str], int] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        owners: dict[str, str] = {}
        for player, seal in self.seals.items():
            # A copied seal would let its holder echo the other's reports, and claim a tie.
            if owners.setdefault(seal, player) != player:
                message = _(
                    "{player}'s seal is a copy of {other}'s. Each makes their own.",
                    player=player,
                    other=owners[seal],
                )
                raise PaperfleetError("broken_seal", message, self.lines.get(("seal", player)))
        for player in self.keys:
            self._check_key(player)

    def _check_key(self, player: str) -> None:
        if player not in self.seals:
            raise PaperfleetError(
                "unreadable",
                # Translators: Keep "Seal", which starts a line of a record.
                _(
                    '{player} has a key but no seal. Add the "Seal" line from their first letter.',
                    player=player,
                ),
                self.lines.get(("key", player)),
            )
        fleet = self.fleets.get(player)
        if fleet and seal_of(fleet, self.keys[player]) != self.seals[player]:
            raise PaperfleetError(
                "broken_seal",
                _(
                    "{player}'s fleet and key don't match their seal. Compare the fleet with "
                    "their letter: if it is copied right, it is not the fleet that they sealed.",
                    player=player,
                ),
                self.lines.get(("fleet", player)),
            )

    def state_of(self, player: str) -> SealState:
        """How far a player's seal has been opened."""
        if player not in self.fleets:
            return "sealed"
        return "verified" if player in self.keys else "no_key"

    def write(self, players: Sequence[str]) -> list[str]:
        return write_reveals(players, self.fleets, self.seals, self.keys)

    def of(self, player: str) -> "Reveals":
        """One player's alone."""
        return Reveals(
            {name: fleet for name, fleet in self.fleets.items() if name == player},
            {name: seal for name, seal in self.seals.items() if name == player},
            {name: key for name, key in self.keys.items() if name == player},
        )


def write_reveals(
    players: Sequence[str],
    fleets: Mapping[str, Fleet],
    seals: Mapping[str, str],
    keys: Mapping[str, str],
) -> list[str]:
    """The record's lines, whether or not the fleets match their seals."""
    ships = {player: write_fleet(fleet) for player, fleet in fleets.items()}
    return [
        f"{kind} {write_name(player)}: {texts[player]}"
        for kind, texts in (("Seal", seals), ("Fleet", ships), ("Key", keys))
        for player in players
        if player in texts
    ]


def seal_lines(player: str, fleet: Fleet, key: str) -> tuple[str, list[str]]:
    """The record's line to send first, and those to keep until the end."""
    send, *keep = Reveals({player: fleet}, {player: seal_of(fleet, key)}, {player: key}).write(
        [player]
    )
    return send, keep


def read_reveals(rules: Rules, players: Sequence[str], text: str, known: Reveals) -> Reveals:
    """Add lines from letters, outside a record, to what is `known`. They can't change it."""
    lines = [(n, line) for n, line in enumerate(split_lines(text), 1) if fold(line)]
    reveals, others = take_reveals(Header(rules, list(players), lines), Roster(players), known)
    if others:
        number, line = others[0]
        raise PaperfleetError(
            "unreadable",
            # Translators: Keep "Seal", "Fleet" and "Key", which start lines of a record.
            _(
                'Can\'t read {text}. Start each line with "Seal", "Fleet" or "Key", then a '
                "name and a colon. The players are {players}.",
                text=excerpt(line),
                players=listing(players),
            ),
            number,
        )
    return reveals


def take_reveals(
    header: Header, roster: Roster, known: Reveals
) -> tuple[Reveals, list[NumberedLine]]:
    """Read the fleets, seals and keys, and give back every other line."""
    kinds = "(?P<kind>fleet|seal|key)"
    patterns = [
        re.compile(f"{kinds},? (?:of |for )?{roster.pattern}{COLON}{REST}"),
        re.compile(f"{roster.pattern}'s {kinds}{COLON}{REST}"),
    ]
    fleets = dict(known.fleets)
    codes = {"seal": dict(known.seals), "key": dict(known.keys)}
    lines: dict[tuple[str, str], int] = {}
    others: list[NumberedLine] = []
    for number, line in header.body:
        folded = fold(line)
        if not (match := patterns[0].fullmatch(folded) or patterns[1].fullmatch(folded)):
            others.append((number, line))
            continue
        kind, player, rest = match["kind"], roster[match["player"]], match["rest"]
        with at_line(number):
            if lines.setdefault((kind, player), number) != number:
                raise PaperfleetError("unreadable", translate(_TWICE[kind], player=player))
            if kind == "fleet":
                fleet = read_fleet(header.rules, rest)
                differs = fleets.setdefault(player, fleet) != fleet
            else:
                code = read_seal(rest) if kind == "seal" else read_key(rest)
                differs = codes[kind].setdefault(player, code) != code
            if differs:
                raise PaperfleetError("broken_seal", translate(_CHANGED[kind], player=player))
    return Reveals(fleets, codes["seal"], codes["key"], lines), others
