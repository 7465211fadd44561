"""Routes for building and changing a series. The browser holds it; nothing is kept here."""

from paperfleet.geo.position_reader import is_utm
from paperfleet.geo.series import actions, bodies
from paperfleet.geo.series.planning import actions as planning
from paperfleet.i18n import N_
from paperfleet.routing.answers import Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import Routes
from paperfleet.routing.limits import Limit

SERIES_JOBS = Limit(
    "series jobs", 600, 600, N_("Too much work on series was asked for from your network.")
)

routes = Routes(
    "/ui/series", limit=SERIES_JOBS, max_body=bodies.MAX_UPLOAD_BYTES * 4 // 3 + 1_000_000
)
routes.action("/game", actions.describe_game, bodies.GameOptions, "thread")
routes.action("/caches", actions.check_caches, bodies.GameUpload, "worker")
routes.action("/secrets", actions.secrets_in, bodies.GameUpload, "worker")
routes.action("/build", actions.build, bodies.BuildOptions, "worker")
routes.action("/open", actions.describe, bodies.WithSeries, "worker")
routes.action("/file", actions.make_file, bodies.FileChoice, "worker")
routes.action("/reprint", actions.reprint, bodies.CardChoice, "worker")
routes.action("/move", actions.move, bodies.CacheMove, "worker")
routes.action("/retire", actions.retire, bodies.Retirement, "worker")
routes.action("/refresh", actions.refresh, bodies.SeriesUpload, "worker")
routes.action("/spoilers", actions.spoilers, bodies.SeriesUpload, "worker")
routes.action("/compare", actions.compare, bodies.TwoCopies, "worker")
routes.action("/listing", actions.listing, bodies.ListingChoice, "worker")
routes.action("/details", actions.set_details, bodies.NewDetails, "worker")
routes.action("/stages", actions.set_stages, bodies.NewStages, "worker")
routes.action("/language", actions.set_language, bodies.NewLanguage, "worker")
routes.action("/health", actions.health, bodies.SeriesUpload, "worker")
routes.action("/plan", planning.plan, bodies.TrailUpload, "worker")
routes.action("/draft", planning.open_draft, bodies.Upload, "worker")
routes.action("/draft-gpx", planning.make_gpx, bodies.Upload, "worker")


@routes.post("/sample")
async def sample(call: Call[object]) -> Json:
    return await call.workers.run(actions.sample)


@routes.post("/position", limit=None)
async def read_position(call: Call[object], body: bodies.TypedPosition) -> Json:
    if not is_utm(body.text):
        return actions.check_position(body)
    await call.spend(SERIES_JOBS)
    return await call.workers.run(actions.check_position, body)
