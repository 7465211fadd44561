"""A player's sheet, laid out for a letter: grids, damage boxes and the latest rounds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.marks import marks_on, sure_hits_on_hidden_fleets
from paperfleet.game.titles import ship_title
from paperfleet.game.view import Round, View
from paperfleet.i18n import _, ngettext, pgettext
from paperfleet.i18n.formats import labelled
from paperfleet.mail.replies.quotes import REFERENCE
from paperfleet.rooms.table import Notice, Seat, Table
from paperfleet.text import plain
from paperfleet.wording.reports import describe_call, describe_report

_MOST_REMARKS = 30


@dataclass(frozen=True)
class Square:
    mark: str = ""
    ship: str = ""  # its initials
    hit: bool = False
    fresh: bool = False

    @property
    def text(self) -> str:
        return self.mark or self.ship or "."


@dataclass(frozen=True)
class Board:
    title: str
    legend: str  # for colour
    text_legend: str
    rows: Mapping[str, Sequence[Square]]

    @property
    def columns(self) -> range:
        return range(1, len(self.rows["A"]) + 1)

    @property
    def text(self) -> str:
        width = max(3, 1 + max(len(square.text) for row in self.rows.values() for square in row))
        lines = [" " + "".join(f"{column:>{width}}" for column in self.columns)]
        for letter, row in self.rows.items():
            lines.append(letter + "".join(f"{square.text:>{width}}" for square in row))
        return "\n".join(lines)


@dataclass(frozen=True)
class Box:
    ship: str
    rounds: Sequence[int]
    length: int
    sunk: bool


@dataclass(frozen=True)
class Damage:
    player: str
    state: str  # "(two shots)", or "(two shots), hit in rounds 1, 1, 4" where reports only count
    boxes: Sequence[Box]


@dataclass(frozen=True)
class Event:
    line: str
    reports: Sequence[str] = ()
    harmless: bool = False  # a round that hit nothing


@dataclass(frozen=True)
class Said:
    heading: str  # who, and after which round
    text: str


def lobby_board(grid: Grid, fleet: Fleet | None) -> Board:
    ships = _initials(fleet)
    squares = {cell: Square(ship=initial) for cell, initial in ships.items()}
    if not fleet:
        return Board(
            _("The grid"), _("Letters go down, and numbers across."), "", _rows(grid, squares)
        )
    return Board(_("Your ships"), "", _("Letters are your ships."), _rows(grid, squares))


def boards(view: View, since: int) -> list[Board]:
    """One shared grid, or the grid that you fire at and then your own."""
    if view.rules.shared_grid:
        return [_own_board(view, since, _("The grid"))]
    return [_target_board(view, since), _own_board(view, since, _("Your ships"))]


def _own_board(view: View, since: int, title: str) -> Board:
    assert view.me
    shared, ships, marks = view.rules.shared_grid, _initials(view.fleet), marks_on(view, view.me)
    called = view.called() if shared else {cell: mark.round for cell, mark in marks.items()}
    sure = sure_hits_on_hidden_fleets(view) if shared else set()
    squares = {cell: Square(ship=initial) for cell, initial in ships.items()}
    for cell, number in called.items():
        hit = cell in marks and marks[cell].result == "hit"
        text = f"{'*' * hit}{number}{'!' * (cell in sure)}"
        squares[cell] = Square(text, hit=hit, fresh=number >= since)
    key = _("Letters are your ships, and * is a hit on one.")
    if sure:
        key = _("Letters are your ships, * is a hit on one, and ! is a sure hit on another player.")
    rounds = _("A number is the round in which a cell was called.")
    return Board(
        title,
        " ".join([rounds, _("The latest are yellow."), key]),
        f"{rounds}\n{key}",
        _rows(view.rules.grid, squares),
    )


def _target_board(view: View, since: int) -> Board:
    (opponent,) = (player for player in view.players if player != view.me)
    marks = marks_on(view, opponent)
    squares = {
        cell: Square(
            {"hit": "X", "miss": "o", "unsure": str(mark.round)}[mark.result],
            hit=mark.result == "hit",
            fresh=mark.round >= since,
        )
        for cell, mark in marks.items()
    }
    legend = _("X is a hit, and o a miss.")
    if any(mark.result == "unsure" for mark in marks.values()):
        legend = _("X is a hit, o a miss, and a number a round that had both.")
    return Board(_("Your shots"), legend, legend, _rows(view.rules.grid, squares))


def _initials(fleet: Fleet | None) -> dict[Cell, str]:
    """Two letters where one won't do, as for cuirassé and croiseur."""
    titles = {name: ship_title(name).capitalize() for name in fleet or {}}
    firsts = Counter(title[0] for title in titles.values())
    return {
        cell: titles[name][: 1 if firsts[titles[name][0]] == 1 else 2].strip()
        for name, line in (fleet or {}).items()
        for cell in line
    }


def _rows(grid: Grid, squares: Mapping[Cell, Square]) -> dict[str, list[Square]]:
    return {
        ascii_uppercase[row]: [squares.get(Cell(row, col), Square()) for col in range(grid.cols)]
        for row in range(grid.rows)
    }


def damage(view: View) -> list[Damage]:
    """Opponents first."""
    rows = []
    for player in sorted(view.players, key=lambda player: player == view.me):
        rounds = view.damage(player)
        boxes = [
            Box(
                ship_title(ship.name),
                rounds[ship.name],
                ship.length,
                ship not in view.afloat[player],
            )
            for ship in view.rules.ships
        ]
        rows.append(
            Damage(
                pgettext("in place of a name", "You") if player == view.me else player,
                _state(view, player),
                boxes,
            )
        )
    return rows


def _state(view: View, player: str) -> str:
    is_in, shots = player in view.standing, view.shots_of(player)
    hits = [str(r.number) for r, report in view.evidence(player) for _hit in range(report.count)]
    state = ngettext("({spelled} shot)", "({spelled} shots)", shots) if is_in else _("(out)")
    if not hits or view.rules.reports != "count":
        return state
    damage = ngettext(
        "hit in round {rounds}", "hit in rounds {rounds}", len(hits), rounds=", ".join(hits)
    )
    return f"{state}, {damage}"


def last_turn(view: View) -> int:
    """The round that the player last fired, or 1."""
    return max((played.number for played in view.rounds if played.player == view.me), default=1)


def events(view: View, notices: Sequence[Notice], since: int) -> list[Event]:
    told = [Event(notice.text) for notice in notices if notice.after_round == 0 and not view.rounds]
    for played in view.rounds[since - 1 :]:
        told.append(_round(view, played))
        told += [Event(notice.text) for notice in notices if notice.after_round == played.number]
    return told


def remarks(table: Table, seat: Seat) -> list[Said]:
    """Those made since the letter that asked for this player's last salvo."""
    since = last_turn(table.view(seat)) - 1 if table.game and table.plays(seat) else 0
    shown = []
    for remark in table.remarks_shown:
        who, number = (
            pgettext("in place of a name", "You") if remark.player == seat.name else remark.player,
            remark.after_round,
        )
        if number >= since:
            if number:
                heading = _("{player}, after round {round}:", player=who, round=number)
            else:
                heading = _("{player}, before round 1:", player=who)
            # Quoted in a reply, what looks like our reference would pass for the letter's end.
            shown.append(Said(heading, REFERENCE.sub(r"pf \1", plain(remark.text))))
    return shown[-_MOST_REMARKS:]


def _round(view: View, played: Round) -> Event:
    reports = [
        labelled(_("You"), describe_report(report, "your"))
        if player == view.me
        else labelled(player, describe_report(report, "their"))
        for player, report in played.reports.items()
        if report.count
    ]
    return Event(describe_call(played, view.me), reports or [_("No damage.")], not reports)
