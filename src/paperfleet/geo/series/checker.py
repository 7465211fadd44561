"""A hosted series' checker for positions, and who may sign its board of finishers."""

import hmac
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.names import check_name
from paperfleet.game.rules import Rules
from paperfleet.geo.position import Position, distance
from paperfleet.geo.series.model import FINAL, Series
from paperfleet.i18n import _
from paperfleet.text import fold

NEAR_ENOUGH = 3  # metres, for a position that was rounded on its way through another notation

_POSITION = re.compile(r"[0-9_]{2}[.,] ?[0-9_]{3}|[0-9]{7}")
_CELL = re.compile(r"\b([a-z])-?([0-9]{1,2})\b")
_VERDICT = re.compile(r"\bhits?\b|[0-9].*\bmiss\b|\bmiss ?(?:[:=]|(?:at|in|on)\b)")  # not "Miss A1"


@dataclass(frozen=True, slots=True)
class Checker:
    series: Series
    public_id: str
    key: str  # signs the proofs; only the database holds it

    def check(self, target: str, guess: Position) -> dict[str, object]:
        right = distance(self.series.mysteries[target].secret, guess) <= NEAR_ENOUGH
        return {"right": right, "read": str(guess), "proof": self._proof(target) if right else None}

    def finisher_name(self, name: str, proofs: Iterable[str]) -> str:
        """The name to put on the board. Raises if a proof is lacking or the name is a spoiler."""
        needed = [FINAL] if self.series.has_final else list(self.series.mysteries)
        if not set(map(self._proof, needed)) <= set(proofs):
            if self.series.has_final:
                raise PaperfleetError("forbidden", _("Check your position for the final first."))
            raise PaperfleetError("forbidden", _("Check your position for every ship first."))
        name = check_name(name)
        if _spoils(fold(name), self.series.rules):
            raise PaperfleetError(
                "bad_name", _("That name looks like a spoiler. Use your caching name.")
            )
        return name

    def _proof(self, target: str) -> str:
        solved = f"{self.public_id} {target}".encode()
        return hmac.new(self.key.encode(), solved, "sha256").hexdigest()[:32]


def _spoils(name: str, rules: Rules) -> bool:
    """The board is public, and a name must not be a way to post a position or a hit."""
    named = {Cell(ord(row) - ord("a"), int(col) - 1) for row, col in _CELL.findall(name)}
    cells = [cell for cell in named if cell in rules.grid]
    longest = max(ship.length for ship in rules.ships)
    along_a_ship = any(
        min(gaps := (abs(one.row - other.row), abs(one.col - other.col))) == 0
        and max(gaps) < longest
        for one, other in combinations(cells, 2)
    )
    tells = _VERDICT.search(name) or any(fold(ship.name) in name for ship in rules.ships)
    return bool(_POSITION.search(name) or along_a_ship or len(cells) > 2 or (cells and tells))
