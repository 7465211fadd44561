"""Planning, building and keeping a series in the browser. Only hosting needs a server."""

from paperfleet.geo.series import actions, bodies
from paperfleet.geo.series.page_context import NEW_PAGE, PLAN_PAGE
from paperfleet.geo.series.planning import actions as planning
from paperfleet.routing.answers import Json
from paperfleet.routing.local_routes import Request, Routes

routes = Routes()

routes.page("/series", "series/home.html")
routes.page("/series/plan", "series/plan.html", kept_by_server=True, **PLAN_PAGE)
routes.page("/series/new", "series/new.html", **NEW_PAGE)
routes.page("/series/manage", "series/manage.html")

routes.action("/ui/series/game", actions.describe_game, bodies.GameOptions)
routes.action("/ui/series/position", actions.check_position, bodies.TypedPosition)
routes.action("/ui/series/caches", actions.check_caches, bodies.GameUpload)
routes.action("/ui/series/secrets", actions.secrets_in, bodies.GameUpload)
routes.action("/ui/series/build", actions.build, bodies.BuildOptions)
routes.action("/ui/series/open", actions.describe, bodies.WithSeries)
routes.action("/ui/series/file", actions.make_file, bodies.FileChoice)
routes.action("/ui/series/reprint", actions.reprint, bodies.CardChoice)
routes.action("/ui/series/move", actions.move, bodies.CacheMove)
routes.action("/ui/series/retire", actions.retire, bodies.Retirement)
routes.action("/ui/series/refresh", actions.refresh, bodies.SeriesUpload)
routes.action("/ui/series/spoilers", actions.spoilers, bodies.SeriesUpload)
routes.action("/ui/series/compare", actions.compare, bodies.TwoCopies)
routes.action("/ui/series/listing", actions.listing, bodies.ListingChoice)
routes.action("/ui/series/details", actions.set_details, bodies.NewDetails)
routes.action("/ui/series/stages", actions.set_stages, bodies.NewStages)
routes.action("/ui/series/health", actions.health, bodies.SeriesUpload)
routes.action("/ui/series/plan", planning.plan, bodies.TrailUpload)
routes.action("/ui/series/draft", planning.open_draft, bodies.Upload)
routes.action("/ui/series/draft-gpx", planning.make_gpx, bodies.Upload)


@routes.post("/ui/series/sample")
def sample(request: Request) -> Json:
    return actions.sample()
