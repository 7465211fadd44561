"""The puzzles' page and its routes. The server keeps nothing of them."""

from fastapi import Request, Response

from paperfleet.puzzles import actions
from paperfleet.puzzles.lessons import LESSONS
from paperfleet.routing.answers import Json
from paperfleet.server.rate_limits import Limit
from paperfleet.server.routing import Address, ServicesDep, make_router, send_file
from paperfleet.server.templating import render

PUZZLE_LIMIT = Limit("puzzles", 300, 60, "Too many puzzles were asked for from your network.")
BOOKLET_LIMIT = Limit("booklets", 30, 60, "Too many booklets were asked for from your network.")

router = make_router()


@router.get("/puzzles")
async def puzzles_page(request: Request) -> Response:
    return render(request, "puzzles.html", lessons=LESSONS)


@router.get("/ui/lessons/{number}")
async def lesson(number: int, services: ServicesDep, address: Address) -> Json:
    await services.limiter.spend(PUZZLE_LIMIT, address)
    return actions.lesson(number)


@router.get("/ui/puzzles/{level}/{seed}")
async def puzzle(level: str, seed: int, services: ServicesDep, address: Address) -> Json:
    await services.limiter.spend(PUZZLE_LIMIT, address)
    return await services.workers.tools.run(actions.puzzle, level, seed)


@router.get("/ui/puzzles/{level}/{seed}/booklet")
async def booklet(
    level: str, seed: int, services: ServicesDep, address: Address, paper: str = "letter"
) -> Response:
    await services.limiter.spend(BOOKLET_LIMIT, address)
    return send_file(await services.workers.tools.run(actions.booklet, level, seed, paper))
