"""The routes for hints and reviews, for a browser with no server."""

from paperfleet.coach import actions
from paperfleet.rooms.local_games import find_access
from paperfleet.routing.answers import Json
from paperfleet.routing.local_routes import Request, Routes

routes = Routes()
routes.page("/review", "review.html")
routes.action("/ui/records/replay", actions.replay)


@routes.get("/ui/games/{code}/hint")
def hint(request: Request) -> Json:
    access = find_access(request)
    view = access.table.view(access.player)
    return actions.hint(view, access.table.hints_allowed, request.query.get("opponent"))


@routes.get("/ui/games/{code}/places")
def places(request: Request) -> Json:
    access = find_access(request)
    return actions.places(access.table.view(access.player), access.table.hints_allowed)


@routes.get("/ui/games/{code}/review")
def review(request: Request) -> Json:
    return actions.review(actions.check_finished(find_access(request).table.game))


@routes.get("/ui/games/{code}/review/{number}")
def revisit_round(request: Request) -> Json:
    game = actions.check_finished(find_access(request).table.game)
    return actions.revisit_round(game, request.number("number"), request.query.get("salvo"))


@routes.post("/ui/records/review")
def review_record(request: Request) -> Json:
    return actions.review(actions.read_game(request.content))


@routes.post("/ui/records/review/{number}")
def revisit_record(request: Request) -> Json:
    number, salvo = request.number("number"), request.query.get("salvo")
    return actions.revisit_record(request.content, number, salvo)
