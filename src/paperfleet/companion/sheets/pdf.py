"""Sheets to play on: blank, or with a game as it stands."""

from collections.abc import Sequence

from paperfleet.companion.sheets.damage import DamageTable, Row, row_of
from paperfleet.companion.sheets.grids import blank_grids, grids_of
from paperfleet.companion.sheets.layout import lay_out
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.rules import Rules
from paperfleet.game.titles import game_title, ship_title
from paperfleet.game.view import Move, Resignation, Round, View
from paperfleet.i18n import _, current_language, in_language, ngettext
from paperfleet.i18n.formats import labelled, listing
from paperfleet.notation.cells import write_line, write_shots
from paperfleet.printing.document import DARK, LEADING, MID, Document
from paperfleet.printing.flow import Flow
from paperfleet.printing.fonts import BOLD, embedded, width_of, wrap
from paperfleet.printing.paper import Lettering, Paper
from paperfleet.wording.reports import describe_report

_NAME_ROOM = 130  # with less beside the title, the name has a line of its own
_LOG_SIZE = 10
_LOG_INDENT = 12


def blank_sheets(
    rules: Rules,
    players: int | Sequence[str],
    paper: Paper,
    lettering: Lettering = "usual",
    language: str | None = None,
) -> bytes:
    """One sheet for a table of so many players, or, given their names, a sheet for each."""
    if not isinstance(players, int):
        players = Game.start(rules, players, {}).public.players
    elif not 2 <= players <= rules.max_players:
        code = "too_large" if players > 2 else "too_few_players"
        raise PaperfleetError(code, _who_can_play(rules, players))
    with in_language(language or current_language()):  # a refusal is in the asker's own
        doc = Document(game_title(rules.base), paper, lettering)
        if isinstance(players, int):
            _draw_blank(doc, rules, "", [Row(_("Me"), mine=True), *[Row()] * (players - 1)])
        else:
            for me in players:
                _draw_blank(doc, rules, me, [Row(name, mine=name == me) for name in players])
        return doc.finish()


def _who_can_play(rules: Rules, count: int) -> str:
    game, most = game_title(rules.base), rules.max_players
    if most == 2:
        return _("{game} is for two players, not {count}.", game=game, count=count)
    return _("{game} is for 2 to {most} players, not {count}.", game=game, most=most, count=count)


def game_sheet(view: View, paper: Paper, lettering: Lettering = "usual") -> bytes:
    """The sheet as the view's player would have kept it, and then the latest rounds in words."""
    title = _(
        "{game}, after round {round}", game=game_title(view.rules.base), round=len(view.rounds)
    )
    doc = Document(title, paper, lettering)
    flow = _start(doc, view.rules, view.me)
    _draw_standing(flow, view)
    table = DamageTable(view.rules, [row_of(view, name) for name in view.players], flow.width)
    lay_out(flow, view.rules, grids_of(view), table)
    _draw_log(flow, view)
    return doc.finish()


def _draw_blank(doc: Document, rules: Rules, me: str, rows: Sequence[Row]) -> None:
    flow = _start(doc, rules, me)
    lay_out(flow, rules, blank_grids(rules), DamageTable(rules, rows, flow.width))
    doc.new_page()


def _start(doc: Document, rules: Rules, me: str | None) -> Flow:
    flow = Flow(
        doc, labelled(game_title(rules.base), embedded(me)) if me else game_title(rules.base)
    )
    box = flow.take(28)
    baseline = box.top + 16
    taken = doc.text(box.left, baseline, game_title(rules.base), 18, BOLD, width=box.width)
    if box.width - taken < _NAME_ROOM:
        taken, baseline = 0, flow.take(20).top + 10
    if me:
        width = box.width - taken - 20
        whose = _("{player}'s sheet", player=embedded(me))
        doc.text(box.right, baseline, whose, 12, width=width, align="right")
    else:
        left = max(box.right - 170, box.left + taken + 20 + width_of(_("Name"), 9))
        doc.text(left - 5, baseline, _("Name"), 9, align="right", shade=DARK)
        doc.line((left, baseline + 2), (box.right, baseline + 2), 0.5, MID)
    return flow


def _draw_standing(flow: Flow, view: View) -> None:
    flow.paragraph(_ending(view) if view.finished else _next_turn(view), 11, BOLD)
    if view.fleet:
        ships = ", ".join(f"{ship_title(name)} {write_line(at)}" for name, at in view.fleet.items())
        flow.paragraph(_("Keep this sheet to yourself. Your fleet: {ships}.", ships=ships), 8.5)
    if view.rounds:
        key = _("The last round is in bold, and a sunk ship's boxes are grey.")
        ring = _("A ring is a certain hit.")
        flow.paragraph(key if view.rules.shared_grid else f"{key} {ring}", 8.5)
    flow.skip(6)


def _ending(view: View) -> str:
    winners, rounds = listing(map(embedded, view.winners)), len(view.rounds)
    if len(view.winners) == 1:
        return ngettext(
            "{player} won after {spelled} round.",
            "{player} won after {spelled} rounds.",
            rounds,
            player=winners,
        )
    return ngettext(
        "{players} tied after {spelled} round.",
        "{players} tied after {spelled} rounds.",
        rounds,
        players=winners,
    )


def _next_turn(view: View) -> str:
    number, shots = len(view.rounds) + 1, view.allowance or 0
    if view.turn == view.me:
        return ngettext(
            "Round {round} is your turn, with {spelled} shot.",
            "Round {round} is your turn, with {spelled} shots.",
            shots,
            round=number,
        )
    return ngettext(
        "Round {round} is {player}'s turn, with {spelled} shot.",
        "Round {round} is {player}'s turn, with {spelled} shots.",
        shots,
        round=number,
        player=embedded(view.turn or ""),
    )


def _draw_log(flow: Flow, view: View) -> None:
    """Every player's last turn, and as many earlier ones as fit the page: postage is by weight."""
    if not view.moves:
        return
    flow.skip()
    flow.heading(_("The latest rounds"), keep_with=60)
    for count, move in enumerate(reversed(view.moves)):
        called, reports = _describe(move)
        lines = wrap(called, flow.width, _LOG_SIZE, BOLD)
        lines += wrap(reports, flow.width - _LOG_INDENT, _LOG_SIZE)
        height = len(lines) * _LOG_SIZE * LEADING
        if height > flow.room and count >= len(view.players):
            return
        flow.need(height)
        flow.paragraph(called, _LOG_SIZE, BOLD)
        flow.paragraph(reports, _LOG_SIZE, indent=_LOG_INDENT)
        flow.skip(4)


def _describe(move: Move) -> tuple[str, str]:
    if isinstance(move, Round):
        called = _(
            "Round {round}, {player}: {cells}",
            round=move.number,
            player=embedded(move.player),
            cells=write_shots(move.shots),
        )
        return called, _reports(move)
    if isinstance(move, Resignation):
        return _("{player} resigned.", player=embedded(move.player)), ""
    return _("A tie was agreed."), ""


def _reports(played: Round) -> str:
    damaged = ((player, report) for player, report in played.reports.items() if report.count)
    lines = (
        _("{player}: {report}", player=embedded(who), report=describe_report(said))
        for who, said in damaged
    )
    return "\n".join(lines) or _("No damage.")
