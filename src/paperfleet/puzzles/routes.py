"""The puzzles' page and its routes. Nothing of them is stored."""

from paperfleet.i18n import N_
from paperfleet.puzzles import actions
from paperfleet.puzzles.lessons import LESSONS
from paperfleet.routing.answers import Download, Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import Routes
from paperfleet.routing.limits import Limit

PUZZLE_LIMIT = Limit("puzzles", 300, 60, N_("Too many puzzles were asked for from your network."))
BOOKLET_LIMIT = Limit("booklets", 30, 60, N_("Too many booklets were asked for from your network."))

routes = Routes()
routes.page("/puzzles", "puzzles.html", lessons=LESSONS)


@routes.get("/ui/lessons/{number}", limit=PUZZLE_LIMIT)
async def lesson(_call: Call[object], number: int) -> Json:
    return actions.lesson(number)


@routes.get("/ui/puzzles/{level}/{seed}", limit=PUZZLE_LIMIT)
async def puzzle(call: Call[object], level: str, seed: int) -> Json:
    return await call.workers.run(actions.puzzle, level, seed)


@routes.get("/ui/puzzles/{level}/{seed}/booklet", limit=BOOKLET_LIMIT)
async def booklet(
    call: Call[object], level: str, seed: int, paper: str = "letter", language: str = ""
) -> Download:
    return await call.workers.run(
        actions.booklet, level, seed, paper, actions.BOOKLET_PUZZLES, language
    )
