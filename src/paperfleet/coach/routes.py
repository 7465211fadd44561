"""The routes for hints and reviews. A refusal costs no worker and none of the rate limit."""

from hashlib import sha256
from typing import Annotated, Literal

from paperfleet.coach import actions
from paperfleet.i18n import N_
from paperfleet.notation.reader import MAX_RECORD_BYTES
from paperfleet.rooms.access import Access, Rooms, player, visitor
from paperfleet.routing.answers import Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import Routes
from paperfleet.routing.limits import Limit
from paperfleet.routing.values import Key

HINT_LIMIT = Limit("hints", 300, 60, N_("That is a lot of hints."))
REVIEW_LIMIT = Limit("reviews", 30, 60, N_("That is a lot of reviews."))

RoundNumber = Annotated[int, Key(ge=1)]
Salvo = Annotated[str | None, Key(max_length=4000)]
Advice = Literal["likeliest", "strongest"]
Opponent = Annotated[str | None, Key(max_length=200)]


async def _player_with_hints(call: Call[Rooms]) -> Access:
    access = await player(call)
    access.table.view(access.player)  # which is refused in a lobby
    actions.check_hints_allowed(access.table.hints_allowed)
    return access


async def _visitor_after_the_end(call: Call[Rooms]) -> Access:
    access = await visitor(call)
    actions.check_finished(access.table.game)
    return access


routes = Routes()
routes.page("/review", "review.html")
_games = routes.group("/ui/games/{code}")
_records = routes.group("/ui/records", max_body=MAX_RECORD_BYTES)
_records.action("/replay", actions.replay, bytes, "worker", limit=HINT_LIMIT)


@_games.get("/hint", caller=_player_with_hints, limit=HINT_LIMIT)
async def hint(access: Access, opponent: Opponent = None) -> Json:
    view, allowed = access.table.view(access.player), access.table.hints_allowed
    return await access.call.workers.run(actions.hint, view, allowed, opponent)


@_games.get("/places", caller=_player_with_hints, limit=HINT_LIMIT)
async def places(access: Access) -> Json:
    view, allowed = access.table.view(access.player), access.table.hints_allowed
    return await access.call.workers.run(actions.places, view, allowed)


@_games.get("/review", caller=_visitor_after_the_end, limit=REVIEW_LIMIT)
async def review(access: Access) -> Json:
    key = "review", access.table.code
    return await access.call.workers.run_in_steps(key, actions.review_step, access.table.game)


@_games.get("/review/{number}", caller=_visitor_after_the_end, limit=HINT_LIMIT)
async def revisit_round(
    access: Access, number: RoundNumber, salvo: Salvo = None, advice: Advice = "likeliest"
) -> Json:
    # Pages that don't name their `advice` show the reason beside the round's `best_salvo`.
    workers, game = access.call.workers, access.table.game
    if salvo is None and advice == "likeliest":
        return await workers.run(actions.likeliest_in_round, game, number)
    return await workers.run(actions.revisit_round, game, number, salvo)


@_records.post("/review", limit=REVIEW_LIMIT)
async def review_record(call: Call[object], body: bytes) -> Json:
    game, key = await call.workers.run(actions.read_game, body), ("record", sha256(body).digest())
    return await call.workers.run_in_steps(key, actions.review_step, game)


@_records.post("/review/{number}", limit=HINT_LIMIT)
async def revisit_record(
    call: Call[object], body: bytes, number: RoundNumber, salvo: Salvo = None
) -> Json:
    return await call.workers.run(actions.revisit_record, body, number, salvo)
