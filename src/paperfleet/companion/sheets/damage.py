"""The damage boxes: a row for each player, and a square for each hit that a ship can take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from paperfleet.game.rules import Rules, Ship
from paperfleet.game.titles import ship_title
from paperfleet.game.view import View
from paperfleet.i18n import _, ngettext, pgettext
from paperfleet.printing.document import DARK, LIGHT, MID, Box, Document
from paperfleet.printing.flow import Flow
from paperfleet.printing.fonts import BOLD, REGULAR, width_of

SQUARE = 21  # 7.4 mm: room for two digits in pencil
_NAME = 112
_HEAD = 23
_ROW_GAP = 4
_BAND_GAP = 8
_COLUMN_GAP = 8
_TITLE_SIZE = 8.5
_ALL_HITS = ""  # the one long box that stands for the ships when reports only count


@dataclass(frozen=True)
class Row:
    """One player. With no `name`, there is a line to write one on."""

    name: str = ""
    note: str = ""
    mine: bool = False
    rounds: Mapping[str, Sequence[int]] = field(default_factory=dict)  # by column


@dataclass(frozen=True)
class _Column:
    key: str
    title: str
    note: str
    squares: int
    across: int

    @property
    def width(self) -> float:
        words = max(width_of(self.title, _TITLE_SIZE, BOLD), width_of(self.note, 7))
        return max(self.across * SQUARE, words)

    @property
    def height(self) -> float:
        return ceil(self.squares / self.across) * SQUARE


def row_of(view: View, player: str) -> Row:
    """A player's boxes as they stand."""
    rounds = view.damage(player)
    if view.rules.reports == "count":
        rounds[_ALL_HITS] = []
        for played, report in view.evidence(player):
            rounds[_ALL_HITS] += [played.number] * report.count
            rounds |= {ship: [played.number] for ship in report.sunk}
    if player not in view.standing:
        note = (
            pgettext("a player is", "resigned")
            if view.afloat[player]
            else pgettext("a player is", "sunk")
        )
    elif view.moves and not view.rules.shots:
        note = ngettext("{count} shot", "{count} shots", view.shots_of(player))
    else:
        note = ""
    return Row(player, note, player == view.me, rounds)


class DamageTable:
    """A fleet too wide for the page is set as several tables, one below another."""

    def __init__(self, rules: Rules, rows: Sequence[Row], width: float) -> None:
        self._rows = rows
        self._bands = _bands(_columns(rules, int((width - _NAME) // SQUARE)), width - _NAME)

    @property
    def height(self) -> float:
        return sum(_HEAD + len(self._rows) * _row_height(band) + _BAND_GAP for band in self._bands)

    def draw(self, flow: Flow) -> None:
        for band in self._bands:
            height = _row_height(band)
            whole = _HEAD + height * len(self._rows)
            flow.need(whole if whole <= flow.page_room else _HEAD + height)
            for index, row in enumerate(self._rows):
                if flow.need(height) or index == 0:
                    _draw_head(flow.doc, flow.take(_HEAD), band)
                _draw_row(flow.doc, flow.take(height), band, row)
            flow.skip(_BAND_GAP)


def _columns(rules: Rules, most_across: int) -> list[_Column]:
    def column(key: str, title: str, note: str, squares: int) -> _Column:
        return _Column(key, title, note, squares, min(squares, most_across))

    if rules.reports != "count":
        return [column(s.name, ship_title(s.name), _about(rules, s), s.length) for s in rules.ships]
    cells = sum(ship.length for ship in rules.ships)
    return [
        column(_ALL_HITS, pgettext("column", "hits"), pgettext("under hits", "on any ship"), cells),
        *(
            column(s.name, _("{ship} sunk", ship=ship_title(s.name)), _about(rules, s), 1)
            for s in rules.ships
        ),
    ]


def _about(rules: Rules, ship: Ship) -> str:
    cells = ngettext("{count} cell", "{count} cells", ship.length)
    shots = ngettext("{count} shot", "{count} shots", ship.shots)
    return cells if rules.shots else f"{cells}, {shots}"


def _bands(columns: Sequence[_Column], width: float) -> list[list[_Column]]:
    bands: list[list[_Column]] = [[]]
    for column in columns:
        if bands[-1] and sum(c.width + _COLUMN_GAP for c in bands[-1]) + column.width > width:
            bands.append([])
        bands[-1].append(column)
    return bands


def _row_height(band: Sequence[_Column]) -> float:
    return max(column.height for column in band) + _ROW_GAP


def _lefts(box: Box, band: Sequence[_Column]) -> list[float]:
    spare = box.width - _NAME - sum(column.width for column in band)
    gap = min(3 * _COLUMN_GAP, spare / max(1, len(band) - 1))
    return [box.left + _NAME + sum(c.width + gap for c in band[:i]) for i in range(len(band))]


def _draw_head(doc: Document, box: Box, band: Sequence[_Column]) -> None:
    doc.text(box.left, box.top + 10, _("Damage"), 10.5, BOLD, width=_NAME - 8)
    for left, column in zip(_lefts(box, band), band, strict=True):
        doc.text(left, box.top + 10, column.title, _TITLE_SIZE, BOLD)
        doc.text(left, box.top + 19, column.note, 7, shade=DARK)


def _draw_row(doc: Document, box: Box, band: Sequence[_Column], row: Row) -> None:
    width, font = _NAME - 8, BOLD if row.mine else REGULAR
    if not row.name:
        doc.line((box.left, box.top + SQUARE), (box.left + width, box.top + SQUARE), 0.5, MID)
    baseline = box.top + (10 if row.note else 14)
    doc.text(box.left, baseline, row.name, 10, font, width=width)
    doc.text(box.left, box.top + 19, row.note, 7.5, width=width, shade=DARK)
    for left, column in zip(_lefts(box, band), band, strict=True):
        rounds = row.rounds.get(column.key, ())
        fill = LIGHT if len(rounds) == column.squares else None
        for index in range(column.squares):
            down, across = divmod(index, column.across)
            square = Box(left + across * SQUARE, box.top + down * SQUARE, SQUARE, SQUARE)
            doc.rect(square, 0.6, DARK, fill=fill)
            if index < len(rounds):
                doc.label(square.inset(1.5), str(rounds[index]), 11)
