"""What the pages send: rules, a fleet, or a notebook, whose rounds have the keys of a view's."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from paperfleet.companion.notebook import Notebook
from paperfleet.game.engine import Game
from paperfleet.game.grid import MAX_SIDE, Cell
from paperfleet.game.names import find_player
from paperfleet.game.rules import MAX_PLAYERS, MAX_SHIPS, Rules
from paperfleet.game.view import AgreedTie, Move, Report, Resignation, Round, View
from paperfleet.notation.cells import fleet_from_json, fleet_to_json
from paperfleet.notation.house_rules import rules_from_json, rules_to_json
from paperfleet.notation.reader import MAX_LINE
from paperfleet.notation.reveals import Reveals
from paperfleet.notation.seals import read_key, read_seal
from paperfleet.notation.summary import game_to_json, player_to_json, round_to_json
from paperfleet.printing.paper import Lettering, Paper
from paperfleet.routing.bodies import Body

MAX_NOTEBOOK_BYTES = 500_000
MAX_REVEALS_TEXT = 20_000
_CELLS = MAX_SIDE**2
MAX_MOVES = 2 * _CELLS + MAX_PLAYERS

Word = Annotated[str, Field(max_length=100), AfterValidator(str.strip)]
Count = Annotated[int, Field(ge=0, le=_CELLS)]
Shots = Annotated[list[Word], Field(max_length=_CELLS)]
FleetJson = Annotated[dict[Word, Word], Field(max_length=MAX_SHIPS)]
_EACH_PLAYER: Any = Field(default_factory=dict, max_length=MAX_PLAYERS)


class _WithRules(Body):
    rules: str | dict[str, Any]


class ChosenRulesBody(_WithRules):
    grid: str | None = None


class BlankSheetsBody(_WithRules):
    players: Annotated[str, Field(max_length=MAX_LINE)]  # how many, or their names
    paper: Paper
    lettering: Lettering = "usual"
    language: str = ""


class SealBody(_WithRules):
    name: str
    fleet: FleetJson


class RoundJson(Body):
    kind: Literal["round"]
    player: Word
    shots: Shots
    hits: dict[Word, Annotated[dict[Word, Count], Field(max_length=MAX_SHIPS)]] = _EACH_PLAYER
    sunk: dict[Word, Annotated[list[Word], Field(max_length=MAX_SHIPS)]] = _EACH_PLAYER
    counts: dict[Word, Count] = _EACH_PLAYER
    cells: dict[Word, Annotated[dict[Word, Word], Field(max_length=_CELLS)]] = _EACH_PLAYER

    def report(self, rules: Rules, player: str) -> Report:
        """Each kind of report is read from its own keys. Where ships are named, hits sink them."""
        if rules.reports == "count":
            sunk = dict.fromkeys(rules.ship(name).name for name in self.sunk.get(player, ()))
            return Report(self.counts.get(player, 0), sunk=tuple(sunk))
        if rules.reports == "cell":
            named = self.cells.get(player, {})
            cells = {Cell.parse(cell): rules.ship(name).name for cell, name in named.items()}
            return Report(len(cells), dict(Counter(cells.values())), cells=cells)
        hits = {rules.ship(name).name: n for name, n in self.hits.get(player, {}).items() if n}
        return Report(sum(hits.values()), hits)


class ResignationJson(Body):
    kind: Literal["resignation"]
    player: Word


class TieJson(Body):
    kind: Literal["tie"]


MoveJson = Annotated[RoundJson | ResignationJson | TieJson, Field(discriminator="kind")]


class NotebookBody(_WithRules):
    """A notebook as the browser stores it."""

    players: Annotated[list[Word], Field(max_length=MAX_PLAYERS)]
    me: Word
    fleets: dict[Word, FleetJson] = _EACH_PLAYER
    seals: dict[Word, Word] = _EACH_PLAYER
    keys: dict[Word, Word] = _EACH_PLAYER
    moves: Annotated[list[MoveJson], Field(max_length=MAX_MOVES)]

    def read(self) -> Notebook:
        rules = rules_from_json(self.rules)
        players = Game.start(rules, self.players, {}).public.players
        reveals = Reveals(
            {
                self._player(name): fleet_from_json(rules, ships)
                for name, ships in self.fleets.items()
            },
            {self._player(name): read_seal(seal) for name, seal in self.seals.items()},
            {self._player(name): read_key(key) for name, key in self.keys.items()},
        )
        return Notebook(rules, players, self._player(self.me), reveals, self._moves(rules))

    def _player(self, name: str) -> str:
        return name if name in self.players else find_player(name, self.players)

    def _moves(self, rules: Rules) -> tuple[Move, ...]:
        moves: list[Move] = []
        number = 0
        for move in self.moves:
            if isinstance(move, RoundJson):
                number += 1
                spoke = {*move.hits, *move.sunk, *move.counts, *move.cells}
                reports = {self._player(name): move.report(rules, name) for name in sorted(spoke)}
                shots = tuple(map(Cell.parse, move.shots))
                moves.append(Round(number, self._player(move.player), shots, reports))
            elif isinstance(move, ResignationJson):
                moves.append(Resignation(self._player(move.player)))
            else:
                moves.append(AgreedTie())
        return tuple(moves)


class SalvoBody(NotebookBody):
    shots: Shots


class RevealsBody(NotebookBody):
    lines: Annotated[str, Field(max_length=MAX_REVEALS_TEXT)]
    add: bool = False  # to the other players' lines, which are otherwise replaced


class HintBody(NotebookBody):
    opponent: Word | None = None


class NotebookPdfBody(NotebookBody):
    ships: bool  # whether to draw the player's own


def view_to_json(view: View) -> dict[str, Any]:
    return game_to_json(view) | {
        "rules": rules_to_json(view.rules),
        "players": [player_to_json(view, name) for name in view.players],
        "you": {"name": view.me, "fleet": view.fleet and fleet_to_json(view.fleet)},
    }


def move_to_json(move: Move, rules: Rules) -> dict[str, Any]:
    if isinstance(move, Round):
        played = round_to_json(move, rules.reports)
        del played["round"]  # a round's number follows from its place
        return {"kind": "round", **played}
    if isinstance(move, Resignation):
        return {"kind": "resignation", "player": move.player}
    return {"kind": "tie"}


def reveals_to_json(reveals: Reveals) -> dict[str, Any]:
    fleets = {player: fleet_to_json(fleet) for player, fleet in reveals.fleets.items()}
    return {"fleets": fleets, "seals": reveals.seals, "keys": reveals.keys}
