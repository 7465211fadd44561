"""The pages and routes for games on paper: the companion, sheets to print, and seals."""

import asyncio

from fastapi import Request, Response, params

from paperfleet.companion import actions
from paperfleet.companion.bodies import (
    MAX_NOTEBOOK_BYTES,
    BlankSheetsBody,
    ChosenRulesBody,
    HintBody,
    NotebookBody,
    NotebookPdfBody,
    RevealsBody,
    SalvoBody,
    SealBody,
)
from paperfleet.companion.by_link import actions as by_link
from paperfleet.companion.by_link.bodies import (
    FireBody,
    JoinBody,
    PastedBody,
    ReceiveBody,
    SideBody,
)
from paperfleet.notation.house_rules import MAX_RULES_BYTES
from paperfleet.printing.paper import Paper
from paperfleet.rooms.access import Visitor
from paperfleet.routing.answers import Json
from paperfleet.server.rate_limits import Limit
from paperfleet.server.routing import Address, ServicesDep, make_router, send_file
from paperfleet.server.templating import render


def _limited_by(limit: Limit) -> list[params.Depends]:
    async def spend(services: ServicesDep, address: Address) -> None:
        await services.limiter.spend(limit, address)

    return [params.Depends(spend)]


# Rate limits. The companion sends a request at each tap, and all players may share one address.
_REQUEST_LIMIT = _limited_by(Limit("paper", 1200, 60, "Too many requests came from your network."))
_PDF_LIMIT = _limited_by(Limit("pdfs", 30, 60, "Too many sheets were asked for from your network."))
_SOLVER_LIMIT = _limited_by(
    Limit("paper solver", 240, 60, "Too many checks were asked for from your network.")
)

# A router for each limit on a body's size. FastAPI runs a plain `def` route in a thread.
router = make_router()
_rules = make_router(max_body=MAX_RULES_BYTES)
_notebooks = make_router(max_body=MAX_NOTEBOOK_BYTES)


@router.get("/companion")
async def companion_page(request: Request) -> Response:
    return render(request, "companion.html")


@router.get("/seal")
async def seal_page(request: Request) -> Response:
    return render(request, "seal.html")


@router.get("/link")
async def link_page(request: Request) -> Response:
    return render(request, "link.html")


@router.get("/sheets")
async def sheets_page(request: Request) -> Response:
    return render(request, "sheets.html")


@router.post("/ui/sheets", dependencies=_PDF_LIMIT)
async def blank_sheets_pdf(body: BlankSheetsBody, services: ServicesDep) -> Response:
    return send_file(await services.workers.tools.run(actions.blank_sheets_pdf, body))


@router.get("/ui/games/{code}/sheet", dependencies=_PDF_LIMIT)
async def game_pdf(access: Visitor, paper: Paper = "letter") -> Response:
    view = access.table.view(access.seat)
    return send_file(await access.services.workers.tools.run(actions.game_pdf, view, paper))


@_rules.post("/ui/rules", dependencies=_REQUEST_LIMIT)
def choose_rules(body: ChosenRulesBody) -> Json:
    return actions.choose_rules(body)


@_rules.post("/ui/rules/file", dependencies=_REQUEST_LIMIT)
async def import_rules(request: Request) -> Json:
    return await asyncio.to_thread(actions.import_rules, await request.body())


@_notebooks.post("/ui/seal", dependencies=_REQUEST_LIMIT)
def seal_fleet(body: SealBody) -> Json:
    return actions.seal_fleet(body)


@_notebooks.post("/ui/seal/check", dependencies=_SOLVER_LIMIT)
async def check_seals(request: Request, services: ServicesDep) -> Json:
    return await services.workers.tools.run(actions.check_seals, await request.body())


@_notebooks.post("/ui/companion/sheet", dependencies=_REQUEST_LIMIT)
def view_notebook(body: NotebookBody) -> Json:
    return actions.view_notebook(body)


@_notebooks.post("/ui/companion/salvo", dependencies=_REQUEST_LIMIT)
def answer_salvo(body: SalvoBody) -> Json:
    return actions.answer_salvo(body)


@_notebooks.post("/ui/companion/reveals", dependencies=_REQUEST_LIMIT)
def replace_reveals(body: RevealsBody) -> Json:
    return actions.replace_reveals(body)


@_notebooks.post("/ui/companion/record", dependencies=_REQUEST_LIMIT)
def export_record(body: NotebookBody) -> Response:
    return send_file(actions.export_record(body))


@_notebooks.post("/ui/companion/import", dependencies=_SOLVER_LIMIT)
async def import_record(request: Request, services: ServicesDep) -> Json:
    return await services.workers.tools.run(actions.import_record, await request.body())


@_notebooks.post("/ui/companion/pdf", dependencies=_PDF_LIMIT)
async def notebook_pdf(body: NotebookPdfBody, services: ServicesDep, paper: Paper) -> Response:
    return send_file(await services.workers.tools.run(actions.notebook_pdf, body, paper))


@_notebooks.post("/ui/companion/doubts", dependencies=_SOLVER_LIMIT)
async def list_doubts(body: NotebookBody, services: ServicesDep) -> list[Json]:
    return await services.workers.tools.run(actions.list_doubts, body)


@_notebooks.post("/ui/companion/hint", dependencies=_SOLVER_LIMIT)
async def hint(body: HintBody, services: ServicesDep) -> Json:
    return await services.workers.tools.run(actions.hint, body)


@_notebooks.post("/ui/by-link/identify", dependencies=_REQUEST_LIMIT)
def identify_link(body: PastedBody) -> Json:
    return by_link.identify(body)


@_notebooks.post("/ui/by-link/invite", dependencies=_REQUEST_LIMIT)
def invite_by_link(body: SealBody) -> Json:
    return by_link.invite(body)


@_notebooks.post("/ui/by-link/join", dependencies=_REQUEST_LIMIT)
def join_by_link(body: JoinBody) -> Json:
    return by_link.join(body)


@_notebooks.post("/ui/by-link/view", dependencies=_REQUEST_LIMIT)
def view_link_game(body: SideBody) -> Json:
    return by_link.view(body)


@_notebooks.post("/ui/by-link/receive", dependencies=_REQUEST_LIMIT)
def receive_link(body: ReceiveBody) -> Json:
    return by_link.receive(body)


@_notebooks.post("/ui/by-link/fire", dependencies=_REQUEST_LIMIT)
def fire_by_link(body: FireBody) -> Json:
    return by_link.fire(body)


@_notebooks.post("/ui/by-link/resign", dependencies=_REQUEST_LIMIT)
def resign_by_link(body: SideBody) -> Json:
    return by_link.resign(body)


@_notebooks.post("/ui/by-link/record", dependencies=_REQUEST_LIMIT)
def export_link_game(body: SideBody) -> Response:
    return send_file(by_link.export_record(body))


router.include_router(_rules)
router.include_router(_notebooks)
