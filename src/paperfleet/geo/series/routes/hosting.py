"""Routes for a hosted series: its owner's changes, the checker and the board."""

from typing import Annotated

from fastapi import Path

from paperfleet.errors import PaperfleetError
from paperfleet.geo.position_reader import is_utm, read_position
from paperfleet.geo.series import hosting
from paperfleet.geo.series.actions import verified_text
from paperfleet.geo.series.bodies import HostedChange, PositionGuess, Signature, WithSeries
from paperfleet.geo.series.routes.dependencies import JobsDep, OwnedSeries, VisitedSeries
from paperfleet.geo.series.series_file import MAX_SERIES_BYTES
from paperfleet.routing.answers import Json
from paperfleet.server.rate_limits import Limit
from paperfleet.server.routing import Address, ServicesDep, make_router

NEW_SERIES = Limit("new series", 20, 3600, "Too many series were hosted from your network.")
CHECKS = Limit("checker", 10, 600, "The checker allows 10 tries in 10 minutes.")
SIGNATURES = Limit("finishers", 60, 3600, "Too many names were signed from your network.")

router = make_router("/ui/series/hosted", max_body=MAX_SERIES_BYTES)


@router.post("", status_code=201)
async def host_series(
    body: WithSeries, services: ServicesDep, address: Address, jobs: JobsDep
) -> Json:
    document = await jobs.in_worker(verified_text, body.series)
    await services.limiter.spend(NEW_SERIES, address)
    public_id, token = await hosting.host(services.database, document)
    return {"id": public_id, "token": token}


@router.get("/{public_id}")
async def hosted_series(hosted: OwnedSeries, services: ServicesDep) -> Json:
    return await hosting.owner_view(services.database, hosted.row)


@router.patch("/{public_id}")
async def change_series(
    body: HostedChange, hosted: OwnedSeries, services: ServicesDep, jobs: JobsDep
) -> Json:
    document = None if body.series is None else await jobs.in_worker(verified_text, body.series)
    version = await hosting.update(
        services.database, hosted.row, body.version, document, body.checker
    )
    return {"version": version}


@router.delete("/{public_id}", status_code=204)
async def delete_series(hosted: OwnedSeries, services: ServicesDep) -> None:
    await hosting.stop_hosting(services.database, hosted.row)


@router.post("/{public_id}/link", status_code=201)
async def new_series_link(hosted: OwnedSeries, services: ServicesDep) -> Json:
    return {"token": await hosting.replace_token(services.database, hosted.row)}


@router.post("/{public_id}/check")
async def check_position(
    body: PositionGuess,
    hosted: VisitedSeries,
    services: ServicesDep,
    address: Address,
    jobs: JobsDep,
) -> Json:
    if not hosted.row.checker:
        raise PaperfleetError("forbidden", "The owner has turned the checker off.")
    target, text = hosted.series.target(body.mystery), body.position
    guess = await jobs.in_worker(read_position, text) if is_utm(text) else read_position(text)
    await services.limiter.spend(CHECKS, f"{hosted.row.id} {target} {address}")
    return hosted.checker.check(target, guess)


@router.post("/{public_id}/finishers", status_code=204)
async def sign_board(
    body: Signature, hosted: VisitedSeries, services: ServicesDep, address: Address
) -> None:
    await services.limiter.spend(SIGNATURES, address)
    await hosting.sign_board(services.database, hosted, body.name, body.proofs)


@router.delete("/{public_id}/finishers/{key}", status_code=204)
async def remove_finisher(
    key: Annotated[str, Path(pattern="^[0-9a-f]{16}$")], hosted: OwnedSeries, services: ServicesDep
) -> None:
    await hosting.remove_finisher(services.database, hosted.row, key)
