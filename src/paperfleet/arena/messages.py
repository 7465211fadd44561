"""The JSON lines that a bot in any language reads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from paperfleet.game.rules import Rules
from paperfleet.game.view import View
from paperfleet.notation.summary import round_to_json

_EXACT_IN_JAVASCRIPT = 2**53


@dataclass(frozen=True, slots=True)
class Opening:
    """What a bot is told as a game begins."""

    rules: Rules
    players: tuple[str, ...]
    me: str
    seed: int
    placing: bool = True  # False if its fleet is dealt whatever it says


class Messages:
    """For one seat in one game. It remembers which rounds have been sent."""

    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self._uncalled = {cell: str(cell) for cell in opening.rules.grid}
        self._rounds_sent = 0

    def game(self) -> bytes:
        opening, rules = self._opening, self._opening.rules
        return _line(
            type="game",
            me=opening.me,
            players=opening.players,
            seed=opening.seed % _EXACT_IN_JAVASCRIPT,
            rules={
                "rows": rules.grid.rows,
                "cols": rules.grid.cols,
                "diagonals": rules.diagonals,
                "touching": rules.touching,
                "shared_grid": rules.shared_grid,
                "reports": rules.reports,
                "ships": [
                    {"name": ship.name, "length": ship.length, "shots": ship.shots}
                    for ship in rules.ships
                ],
            },
        )

    def turn(self, view: View) -> bytes:
        assert view.fleet
        rounds, self._rounds_sent = view.rounds[self._rounds_sent :], len(view.rounds)
        for played in rounds:
            if view.rules.shared_grid or played.player == view.me:
                for cell in played.shots:
                    del self._uncalled[cell]
        return _line(
            type="turn",
            allowance=view.allowance,
            uncalled=list(self._uncalled.values()),
            fleet={name: list(map(str, line)) for name, line in view.fleet.items()},
            rounds=[round_to_json(played, view.rules.reports) for played in rounds],
            opponents=view.opponents,
        )

    def end(self, winners: Sequence[str]) -> bytes:
        return _line(type="end", winners=winners)


def _line(**message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"
