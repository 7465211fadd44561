"""The routes for hints and reviews. A refusal costs no worker and none of the rate limit."""

from hashlib import sha256
from typing import Annotated

from fastapi import Path, Query, Request, Response

from paperfleet.coach import actions
from paperfleet.notation.reader import MAX_RECORD_BYTES
from paperfleet.rooms.access import Player, Visitor
from paperfleet.routing.answers import Json
from paperfleet.server.rate_limits import Limit
from paperfleet.server.routing import Address, ServicesDep, make_router
from paperfleet.server.templating import render

HINT_LIMIT = Limit("hints", 300, 60, "That is a lot of hints.")
REVIEW_LIMIT = Limit("reviews", 30, 60, "That is a lot of reviews.")

RoundNumber = Annotated[int, Path(ge=1)]
Salvo = Annotated[str | None, Query(max_length=4000)]

router = make_router()
_games = make_router(prefix="/ui/games/{code}")
_records = make_router(prefix="/ui/records", max_body=MAX_RECORD_BYTES)


@_games.get("/hint")
async def hint(
    access: Player, address: Address, opponent: Annotated[str | None, Query(max_length=200)] = None
) -> Json:
    view, allowed = access.table.view(access.player), access.table.hints_allowed
    actions.check_hints_allowed(allowed)
    await access.services.limiter.spend(HINT_LIMIT, address)
    return await access.services.workers.tools.run(actions.hint, view, allowed, opponent)


@_games.get("/places")
async def places(access: Player, address: Address) -> Json:
    view, allowed = access.table.view(access.player), access.table.hints_allowed
    actions.check_hints_allowed(allowed)
    await access.services.limiter.spend(HINT_LIMIT, address)
    return await access.services.workers.tools.run(actions.places, view, allowed)


@_games.get("/review")
async def review(access: Visitor, address: Address) -> Json:
    game = actions.check_finished(access.table.game)
    await access.services.limiter.spend(REVIEW_LIMIT, address)
    key = "review", access.table.code
    return await access.services.workers.tools.run_in_steps(key, actions.review_step, game)


@_games.get("/review/{number}")
async def revisit_round(
    access: Visitor, address: Address, number: RoundNumber, salvo: Salvo = None
) -> Json:
    game = actions.check_finished(access.table.game)
    await access.services.limiter.spend(HINT_LIMIT, address)
    return await access.services.workers.tools.run(actions.revisit_round, game, number, salvo)


@router.get("/review")
async def review_page(request: Request) -> Response:
    return render(request, "review.html")


@_records.post("/replay")
async def replay(request: Request, services: ServicesDep, address: Address) -> Json:
    await services.limiter.spend(HINT_LIMIT, address)
    return await services.workers.tools.run(actions.replay, await request.body())


@_records.post("/review")
async def review_record(request: Request, services: ServicesDep, address: Address) -> Json:
    await services.limiter.spend(REVIEW_LIMIT, address)
    record, tools = await request.body(), services.workers.tools
    game = await tools.run(actions.read_game, record)
    return await tools.run_in_steps(("record", sha256(record).digest()), actions.review_step, game)


@_records.post("/review/{number}")
async def revisit_record(
    request: Request,
    services: ServicesDep,
    address: Address,
    number: RoundNumber,
    salvo: Salvo = None,
) -> Json:
    await services.limiter.spend(HINT_LIMIT, address)
    record = await request.body()
    return await services.workers.tools.run(actions.revisit_record, record, number, salvo)


router.include_router(_games)
router.include_router(_records)
