"""A player's sheet, drawn in text. Colour only repeats what the characters say."""

from collections.abc import Callable, Collection

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.view import Round, View
from paperfleet.notation.cells import write_shots
from paperfleet.notation.spoken import write_report
from paperfleet.text import listing

_Mark = tuple[str, str]  # the characters, and their style
_SHIP, _DAMAGE, _QUIET = "bold cyan", "bold red", "dim"
_UNCALLED, _MISS, _HIT = (".", _QUIET), ("o", ""), ("X", _DAMAGE)


def draw_fleet(grid: Grid, title: str, fleet: Fleet, called: Collection[Cell] = ()) -> Text:
    ships = _initials(fleet)

    def mark(cell: Cell) -> _Mark:
        if cell in called:
            return _HIT if cell in ships else _MISS
        return (ships[cell], _SHIP) if cell in ships else _UNCALLED

    return _draw_grid(grid, title, mark)


def draw_revealed(view: View, player: str, fleet: Fleet) -> Text:
    """A fleet at the end of the game."""
    ships, struck = _initials(fleet), _aimed_at(view, player)

    def mark(cell: Cell) -> _Mark:
        if cell not in ships:
            return _UNCALLED
        return (ships[cell].lower(), "red") if cell in struck else (ships[cell], _SHIP)

    return _draw_grid(view.rules.grid, player, mark)


def draw_sheet(view: View) -> RenderableType:
    assert view.me and view.fleet
    if view.rules.shared_grid:
        grids = [_draw_shared(view, view.fleet)]
        key = "Letters are your ships, numbers the rounds of shots, and x a hit on you."
    else:
        mine = draw_fleet(view.rules.grid, "Your fleet", view.fleet, _aimed_at(view, view.me))
        grids = [_draw_target(view), mine]
        key = "Letters are ships, o is a miss and X a hit."
        if not _hits_are_placed(view):
            key += " A number is a round with a hit in it."
    return Group(Columns(grids, padding=(0, 4)), Text(key, _QUIET), _draw_damage(view))


def tell_round(view: View, played: Round) -> Text:
    shooter = "you" if played.player == view.me else played.player
    text = Text.assemble((f"Round {played.number}, {shooter}: ", "bold"), write_shots(played.shots))
    damaged = {player: report for player, report in played.reports.items() if report.count}
    for player, report in damaged.items():
        whose = "your" if player == view.me else f"{player}'s"
        sunk = f" Sunk: {listing(report.sunk)}!" if report.sunk and report.hits else ""
        style = _DAMAGE if player == view.me else "green"
        text.append(f"\n  {write_report(report, whose)}.{sunk}", style)
    return text if damaged else text.append("\n  No damage.", _QUIET)


def _draw_shared(view: View, fleet: Fleet) -> Text:
    ships, called = _initials(fleet), view.called()
    leads = {
        number
        for player in view.opponents
        for ship in view.afloat[player]
        for number in view.damage(player)[ship.name]
    }

    def mark(cell: Cell) -> _Mark:
        if cell not in called:
            return (ships[cell], _SHIP) if cell in ships else _UNCALLED
        if cell in ships:
            return f"{called[cell]}x", _DAMAGE
        return str(called[cell]), "bold green" if called[cell] in leads else ""

    return _draw_grid(view.rules.grid, "", mark)


def _draw_target(view: View) -> Text:
    (opponent,) = (player for player in view.players if player != view.me)
    marks: dict[Cell, _Mark] = {}
    for played, report in view.evidence(opponent):
        if report.count and not _hits_are_placed(view):
            marks |= dict.fromkeys(played.shots, (str(played.number), "bold green"))
            continue
        marks |= dict.fromkeys(played.shots, _HIT if report.count and not report.cells else _MISS)
        named = report.cells or dict(zip(played.shots, report.hits, strict=False))
        marks |= {cell: (ship[0].upper(), "bold green") for cell, ship in named.items()}
    return _draw_grid(view.rules.grid, opponent, lambda cell: marks.get(cell, _UNCALLED))


def _hits_are_placed(view: View) -> bool:
    return view.rules.shots == 1 or view.rules.reports == "cell"


def _draw_damage(view: View) -> Table:
    """The damage boxes: a row for each player, and a round's number for each hit."""
    table = Table("Hit in rounds", box=box.SIMPLE_HEAD, pad_edge=False)
    counted = view.rules.reports == "count"
    for ship in view.rules.ships:
        table.add_column(Text(f"{ship.name} ({ship.length})"), overflow="fold")
    for heading in ("Any ship",) * counted + ("Shots",) * (view.rules.shots is None):
        table.add_column(heading)
    for player in view.players:
        damage = view.damage(player)
        row = [Text("You" if player == view.me else player, "bold")]
        for ship in view.rules.ships:
            rounds = ", ".join(map(str, damage[ship.name]))
            row.append(Text(rounds) if ship in view.afloat[player] else Text("sunk", "red"))
        if counted:
            hits = (str(r.number) for r, said in view.evidence(player) for _ in range(said.count))
            row.append(Text(", ".join(hits)))
        if view.rules.shots is None:
            row.append(Text(str(view.shots_of(player) or "out")))
        table.add_row(*row)
    return table


def _draw_grid(grid: Grid, title: str, mark: Callable[[Cell], _Mark]) -> Text:
    marks = {cell: mark(cell) for cell in grid}
    width = 1 + max(2, *(len(characters) for characters, _ in marks.values()))
    text = Text(no_wrap=True, overflow="ellipsis").append(f"{title}\n" if title else "", "bold")
    text.append(" " + "".join(f"{col + 1:>{width}}" for col in range(grid.cols)), "bold")
    for cell, (characters, style) in marks.items():
        if not cell.col:
            text.append(f"\n{str(cell)[0]}", "bold")
        text.append(characters.rjust(width), style)
    return text


def _initials(fleet: Fleet) -> dict[Cell, str]:
    return {cell: name[0].upper() for name, line in fleet.items() for cell in line}


def _aimed_at(view: View, player: str) -> set[Cell]:
    return {cell for played, _ in view.evidence(player) for cell in played.shots}
