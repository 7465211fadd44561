"""The companion's use cases. Nothing is stored: the page sends its whole notebook each time.

NumPy and ReportLab are imported where they are used, so that the server's process loads neither.
"""

from dataclasses import asdict, replace

from paperfleet.companion.bodies import (
    BlankSheetsBody,
    ChosenRulesBody,
    HintBody,
    NotebookBody,
    NotebookPdfBody,
    RevealsBody,
    SalvoBody,
    SealBody,
    move_to_json,
    reveals_to_json,
    view_to_json,
)
from paperfleet.companion.notebook import Notebook
from paperfleet.companion.refereeing import referee
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.names import check_name
from paperfleet.game.view import View
from paperfleet.i18n import _, in_language
from paperfleet.notation.cells import fleet_from_json
from paperfleet.notation.house_rules import read_rules, rules_from_json, rules_to_json
from paperfleet.notation.players import read_table
from paperfleet.notation.reader import read_record
from paperfleet.notation.reveals import Reveals, read_reveals, seal_lines
from paperfleet.notation.seals import new_key
from paperfleet.notation.transcript import read_transcript
from paperfleet.notation.verdicts import (
    describe_hidden_tie,
    describe_seals,
    describe_state,
    verdicts_on,
)
from paperfleet.printing.paper import Lettering, Paper
from paperfleet.routing.answers import Download, Json
from paperfleet.routing.languages import read_language


def choose_rules(body: ChosenRulesBody) -> Json:
    rules = rules_from_json(body.rules)
    return rules_to_json(replace(rules, grid=Grid.parse(body.grid)) if body.grid else rules)


def import_rules(content: bytes) -> Json:
    return rules_to_json(read_rules(content))


def seal_fleet(body: SealBody) -> Json:
    """Hashed here, as a page on plain HTTP has no `crypto.subtle`."""
    fleet = fleet_from_json(rules_from_json(body.rules), body.fleet)
    send, keep = seal_lines(check_name(body.name), fleet, new_key())
    return {"send": send, "keep": "\n".join(keep)}


def check_seals(content: bytes) -> Json:
    record = referee(content)
    # Translators: Keep "Seal", which starts a line of a record.
    verdicts = describe_seals(record) or [_('No line starts with "Seal", so no seal was checked.')]
    return {"verdicts": [describe_state(record.game.public), *verdicts]}


def view_notebook(body: NotebookBody) -> Json:
    notebook = body.read()
    view, fault = notebook.view, notebook.fault
    return view_to_json(view) | {
        "targets": notebook.game.targets(view.turn) if view.turn else [],
        "played": len(view.moves),
        "fault": fault and fault.as_json()["error"],
        "reveals": "\n".join(notebook.reveals.write(view.players)),
        "revealed": {name: notebook.reveals.of(name).write([name]) for name in view.players},
        "verdicts": _verdicts(notebook),
        "false_reports": [asdict(each) for each in notebook.false_reports],
    }


def _verdicts(notebook: Notebook) -> list[str]:
    """Nobody is cleared while some of their reports wait unchecked."""
    reveals = notebook.reveals
    if notebook.fault or not (reveals.seals or reveals.fleets.keys() - {notebook.me}):
        return []
    unrefuted = replace(notebook, reveals=replace(reveals, fleets=notebook.game.fleets))
    record = read_record(unrefuted.record())
    verdicts = verdicts_on(record) | {each.player: each.message for each in notebook.false_reports}
    if not reveals.seals:
        verdicts.pop(notebook.me, None)
    return [*verdicts.values(), *describe_hidden_tie(record)]


def answer_salvo(body: SalvoBody) -> Json:
    notebook = body.read()
    return move_to_json(notebook.answer([*map(Cell.parse, body.shots)]), notebook.rules)


def replace_reveals(body: RevealsBody) -> Json:
    """The player's own fleet stays, and so do their seal and key: nobody else has that key."""
    notebook = body.read()
    mine = notebook.reveals.of(notebook.me)
    known = notebook.reveals if body.add else mine if mine.keys else Reveals()
    reveals = read_reveals(notebook.rules, notebook.players, body.lines, known)
    return reveals_to_json(replace(reveals, fleets={**mine.fleets, **reveals.fleets}))


def export_record(body: NotebookBody) -> Download:
    return Download(body.read().record(), "paperfleet-notes.txt", "text/plain")


def import_record(content: bytes) -> Json:
    said = read_transcript(content)
    return {
        "rules": rules_to_json(said.rules),
        "players": list(said.players),
        **reveals_to_json(said.reveals),
        "moves": [move_to_json(move, said.rules) for move in said.moves],
    }


def list_doubts(body: NotebookBody) -> list[Json]:
    from paperfleet.companion.doubts import find_doubts

    return [asdict(doubt) for doubt in find_doubts(body.read())]


def hint(body: HintBody) -> Json:
    from paperfleet.coach.hints import hint

    return hint(body.read().view, body.opponent).as_json()


def blank_sheets_pdf(body: BlankSheetsBody) -> Download:
    from paperfleet.companion.sheets.pdf import blank_sheets

    rules, players = rules_from_json(body.rules), read_table(body.players)
    pdf = blank_sheets(rules, players, body.paper, body.lettering, read_language(body.language))
    return Download(pdf, "paperfleet-sheet.pdf", "application/pdf")


def notebook_pdf(
    body: NotebookPdfBody, paper: Paper, lettering: Lettering = "usual", language: str = ""
) -> Download:
    view = body.read().view
    shown = view if body.ships else replace(view, me=None, fleet=None)
    return game_pdf(shown, paper, lettering, language)


def game_pdf(
    view: View, paper: Paper, lettering: Lettering = "usual", language: str = ""
) -> Download:
    from paperfleet.companion.sheets.pdf import game_sheet

    filename = f"paperfleet-round-{len(view.rounds)}.pdf"
    with in_language(read_language(language)):
        return Download(game_sheet(view, paper, lettering), filename, "application/pdf")
