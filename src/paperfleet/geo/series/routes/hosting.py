"""Routes for a hosted series: its owner's changes, the checker and the board."""

from typing import Annotated

from paperfleet.errors import PaperfleetError
from paperfleet.geo.position_reader import is_utm, read_typed
from paperfleet.geo.series import hosting
from paperfleet.geo.series.actions import verified_text
from paperfleet.geo.series.bodies import HostedChange, PositionGuess, Signature, WithSeries
from paperfleet.geo.series.routes.access import Access, owner, visitor
from paperfleet.geo.series.routes.editing import SERIES_JOBS
from paperfleet.geo.series.series_file import MAX_SERIES_BYTES
from paperfleet.i18n import N_, _
from paperfleet.routing.answers import Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import SERVER_ONLY, Routes
from paperfleet.routing.limits import Limit
from paperfleet.routing.values import Key
from paperfleet.server.services import Services

NEW_SERIES = Limit("new series", 20, 3600, N_("Too many series were hosted from your network."))
CHECKS = Limit("checker", 10, 600, N_("The checker allows 10 tries in 10 minutes."))
SIGNATURES = Limit("finishers", 60, 3600, N_("Too many names were signed from your network."))

routes = Routes("/ui/series/hosted", max_body=MAX_SERIES_BYTES, editions=SERVER_ONLY)


@routes.post("", limit=SERIES_JOBS, status=201)
async def host_series(call: Call[Services], body: WithSeries) -> Json:
    document = await call.workers.run(verified_text, body.series)
    await call.spend(NEW_SERIES)
    public_id, token = await hosting.host(call.services.database, document)
    return {"id": public_id, "token": token}


@routes.get("/{public_id}", caller=owner)
async def hosted_series(access: Access) -> Json:
    return await hosting.owner_view(access.database, access.hosted.row)


@routes.patch("/{public_id}", caller=owner)
async def change_series(access: Access, body: HostedChange) -> Json:
    document = None if body.series is None else await access.job(verified_text, body.series)
    version = await hosting.update(
        access.database, access.hosted.row, body.version, document, body.checker
    )
    return {"version": version}


@routes.delete("/{public_id}", caller=owner)
async def delete_series(access: Access) -> None:
    await hosting.stop_hosting(access.database, access.hosted.row)


@routes.post("/{public_id}/link", caller=owner, status=201)
async def new_series_link(access: Access) -> Json:
    return {"token": await hosting.replace_token(access.database, access.hosted.row)}


@routes.post("/{public_id}/check", caller=visitor)
async def check_position(access: Access, body: PositionGuess) -> Json:
    hosted, call = access.hosted, access.call
    if not hosted.row.checker:
        raise PaperfleetError("forbidden", _("The owner has turned the checker off."))
    target, text = hosted.series.target(body.mystery), body.position
    guess = await access.job(read_typed, text) if is_utm(text) else read_typed(text)
    await call.limiter.spend(CHECKS, f"{hosted.row.id} {target} {call.address}")
    verdict = hosted.checker.check(target, guess.position)
    return verdict | {"notes": guess.notes} if guess.unused else verdict


@routes.post("/{public_id}/finishers", caller=visitor, limit=SIGNATURES)
async def sign_board(access: Access, body: Signature) -> None:
    await hosting.sign_board(access.database, access.hosted, body.name, body.proofs)


@routes.delete("/{public_id}/finishers/{key}", caller=owner)
async def remove_finisher(
    access: Access, key: Annotated[str, Key(pattern="^[0-9a-f]{16}$")]
) -> None:
    await hosting.remove_finisher(access.database, access.hosted.row, key)
