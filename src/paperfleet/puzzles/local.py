"""The puzzles' page and its routes, for a browser with no server."""

from paperfleet.puzzles import actions
from paperfleet.puzzles.lessons import LESSONS
from paperfleet.routing.answers import Download, Json
from paperfleet.routing.local_routes import Request, Routes

routes = Routes()
routes.page("/puzzles", "puzzles.html", lessons=LESSONS)


@routes.get("/ui/lessons/{number}")
def lesson(request: Request) -> Json:
    return actions.lesson(request.number("number"))


@routes.get("/ui/puzzles/{level}/{seed}")
def puzzle(request: Request) -> Json:
    return actions.puzzle(request.params["level"], request.number("seed"))


@routes.get("/ui/puzzles/{level}/{seed}/booklet")
def booklet(request: Request) -> Download:
    paper = request.query.get("paper", "letter")
    return actions.booklet(request.params["level"], request.number("seed"), paper)
