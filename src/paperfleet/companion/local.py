"""The pages and routes for games on paper and by link, for a browser with no server."""

from paperfleet.companion import actions, bodies
from paperfleet.companion.by_link import actions as by_link
from paperfleet.companion.by_link import bodies as link_bodies
from paperfleet.printing.paper import read_paper
from paperfleet.routing.answers import Download
from paperfleet.routing.local_routes import Request, Routes

routes = Routes()

for name in "companion", "link", "seal", "sheets":
    routes.page(f"/{name}", f"{name}.html", kept_by_server=True)

routes.action("/ui/rules", actions.choose_rules, bodies.ChosenRulesBody)
routes.action("/ui/rules/file", actions.import_rules)
routes.action("/ui/sheets", actions.blank_sheets_pdf, bodies.BlankSheetsBody)
routes.action("/ui/seal", actions.seal_fleet, bodies.SealBody)
routes.action("/ui/seal/check", actions.check_seals)

routes.action("/ui/companion/sheet", actions.view_notebook, bodies.NotebookBody)
routes.action("/ui/companion/salvo", actions.answer_salvo, bodies.SalvoBody)
routes.action("/ui/companion/reveals", actions.replace_reveals, bodies.RevealsBody)
routes.action("/ui/companion/record", actions.export_record, bodies.NotebookBody)
routes.action("/ui/companion/import", actions.import_record)
routes.action("/ui/companion/doubts", actions.list_doubts, bodies.NotebookBody)
routes.action("/ui/companion/hint", actions.hint, bodies.HintBody)

routes.action("/ui/by-link/identify", by_link.identify, link_bodies.PastedBody)
routes.action("/ui/by-link/invite", by_link.invite, bodies.SealBody)
routes.action("/ui/by-link/join", by_link.join, link_bodies.JoinBody)
routes.action("/ui/by-link/view", by_link.view, link_bodies.SideBody)
routes.action("/ui/by-link/receive", by_link.receive, link_bodies.ReceiveBody)
routes.action("/ui/by-link/fire", by_link.fire, link_bodies.FireBody)
routes.action("/ui/by-link/resign", by_link.resign, link_bodies.SideBody)
routes.action("/ui/by-link/record", by_link.export_record, link_bodies.SideBody)


@routes.post("/ui/companion/pdf")
def notebook_pdf(request: Request) -> Download:
    paper = read_paper(request.query.get("paper", "letter"))
    return actions.notebook_pdf(request.body(bodies.NotebookPdfBody), paper)


@routes.get("/ui/games/{code}/sheet")
def game_pdf(request: Request) -> Download:
    from paperfleet.rooms.local_games import find_access

    access = find_access(request)
    paper = read_paper(request.query.get("paper", "letter"))
    return actions.game_pdf(access.table.view(access.seat), paper)
