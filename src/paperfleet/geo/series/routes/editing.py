"""Routes for building and changing a series. The browser holds it; the server keeps nothing."""

from fastapi import Response

from paperfleet.geo.position_reader import is_utm
from paperfleet.geo.series import actions, bodies
from paperfleet.geo.series.planning import actions as planning
from paperfleet.geo.series.routes.dependencies import JobsDep
from paperfleet.routing.answers import Json
from paperfleet.server.routing import make_router, send_file

router = make_router("/ui/series", max_body=bodies.MAX_UPLOAD_BYTES * 4 // 3 + 1_000_000)


@router.post("/game")
async def series_game(body: bodies.GameOptions, jobs: JobsDep) -> Json:
    return await jobs.in_thread(actions.describe_game, body)


@router.post("/position")
async def series_position(body: bodies.TypedPosition, jobs: JobsDep) -> Json:
    if is_utm(body.text):
        return await jobs.in_worker(actions.check_position, body)
    return actions.check_position(body)


@router.post("/caches")
async def series_caches(body: bodies.GameUpload, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.check_caches, body)


@router.post("/secrets")
async def series_secrets(body: bodies.GameUpload, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.secrets_in, body)


@router.post("/build")
async def series_build(body: bodies.BuildOptions, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.build, body)


@router.post("/sample")
async def series_sample(jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.sample)


@router.post("/open")
async def series_open(body: bodies.WithSeries, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.describe, body)


@router.post("/file")
async def series_file(body: bodies.FileChoice, jobs: JobsDep) -> Response:
    return send_file(await jobs.in_worker(actions.make_file, body))


@router.post("/reprint")
async def series_reprint(body: bodies.CardChoice, jobs: JobsDep) -> Response:
    return send_file(await jobs.in_worker(actions.reprint, body))


@router.post("/move")
async def series_move(body: bodies.CacheMove, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.move, body)


@router.post("/retire")
async def series_retire(body: bodies.Retirement, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.retire, body)


@router.post("/refresh")
async def series_refresh(body: bodies.SeriesUpload, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.refresh, body)


@router.post("/spoilers")
async def series_spoilers(body: bodies.SeriesUpload, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.spoilers, body)


@router.post("/compare")
async def series_compare(body: bodies.TwoCopies, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.compare, body)


@router.post("/listing")
async def series_listing(body: bodies.ListingChoice, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.listing, body)


@router.post("/details")
async def series_details(body: bodies.NewDetails, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.set_details, body)


@router.post("/stages")
async def series_stages(body: bodies.NewStages, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.set_stages, body)


@router.post("/health")
async def series_health(body: bodies.SeriesUpload, jobs: JobsDep) -> Json:
    return await jobs.in_worker(actions.health, body)


@router.post("/plan")
async def series_plan(body: bodies.TrailUpload, jobs: JobsDep) -> Json:
    return await jobs.in_worker(planning.plan, body)


@router.post("/draft")
async def series_draft(body: bodies.Upload, jobs: JobsDep) -> Json:
    return await jobs.in_worker(planning.open_draft, body)


@router.post("/draft-gpx")
async def series_draft_gpx(body: bodies.Upload, jobs: JobsDep) -> Response:
    return send_file(await jobs.in_worker(planning.make_gpx, body))
