"""The pages and routes for games on paper: the companion, sheets to print, and seals."""

from paperfleet.companion import actions, bodies
from paperfleet.companion.by_link import actions as by_link
from paperfleet.companion.by_link import bodies as link_bodies
from paperfleet.i18n import N_
from paperfleet.notation.house_rules import MAX_RULES_BYTES
from paperfleet.printing.paper import Lettering, Paper
from paperfleet.rooms.access import Access, visitor
from paperfleet.routing.answers import Download
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import Routes
from paperfleet.routing.limits import Limit

# The companion sends a request at each tap, and all players may share one address.
TAPS = Limit("paper", 1200, 60, N_("Too many requests came from your network."))
PDFS = Limit("pdfs", 30, 60, N_("Too many sheets were asked for from your network."))
CHECKS = Limit("paper solver", 240, 60, N_("Too many checks were asked for from your network."))

routes = Routes()
for _name in "companion", "link", "seal", "sheets":
    routes.page(f"/{_name}", f"{_name}.html", offline="kept")

routes.action("/ui/sheets", actions.blank_sheets_pdf, bodies.BlankSheetsBody, "worker", limit=PDFS)

_rules = routes.group("/ui/rules", limit=TAPS, max_body=MAX_RULES_BYTES)
_rules.action("", actions.choose_rules, bodies.ChosenRulesBody, "thread")
_rules.action("/file", actions.import_rules, bytes, "thread")

_seals = routes.group("/ui/seal", limit=TAPS, max_body=bodies.MAX_NOTEBOOK_BYTES)
_seals.action("", actions.seal_fleet, bodies.SealBody, "thread")
_seals.action("/check", actions.check_seals, bytes, "worker", limit=CHECKS)

_notebooks = routes.group("/ui/companion", limit=TAPS, max_body=bodies.MAX_NOTEBOOK_BYTES)
_notebooks.action("/sheet", actions.view_notebook, bodies.NotebookBody, "thread")
_notebooks.action("/salvo", actions.answer_salvo, bodies.SalvoBody, "thread")
_notebooks.action("/reveals", actions.replace_reveals, bodies.RevealsBody, "thread")
_notebooks.action("/record", actions.export_record, bodies.NotebookBody, "thread")
_notebooks.action("/import", actions.import_record, bytes, "worker", limit=CHECKS)
_notebooks.action("/doubts", actions.list_doubts, bodies.NotebookBody, "worker", limit=CHECKS)
_notebooks.action("/hint", actions.hint, bodies.HintBody, "worker", limit=CHECKS)

_links = routes.group("/ui/by-link", limit=TAPS, max_body=bodies.MAX_NOTEBOOK_BYTES)
_links.action("/identify", by_link.identify, link_bodies.PastedBody, "thread")
_links.action("/invite", by_link.invite, bodies.SealBody, "thread")
_links.action("/join", by_link.join, link_bodies.JoinBody, "thread")
_links.action("/view", by_link.view, link_bodies.SideBody, "thread")
_links.action("/receive", by_link.receive, link_bodies.ReceiveBody, "thread")
_links.action("/fire", by_link.fire, link_bodies.FireBody, "thread")
_links.action("/resign", by_link.resign, link_bodies.SideBody, "thread")
_links.action("/record", by_link.export_record, link_bodies.SideBody, "thread")


@_notebooks.post("/pdf", limit=PDFS)
async def notebook_pdf(
    call: Call[object],
    paper: Paper,
    body: bodies.NotebookPdfBody,
    lettering: Lettering = "usual",
    language: str = "",
) -> Download:
    return await call.workers.run(actions.notebook_pdf, body, paper, lettering, language)


@routes.get("/ui/games/{code}/sheet", caller=visitor, limit=PDFS)
async def game_pdf(
    access: Access, paper: Paper = "letter", lettering: Lettering = "usual", language: str = ""
) -> Download:
    view = access.table.view(access.seat)
    return await access.call.workers.run(actions.game_pdf, view, paper, lettering, language)
