"""The series' HTML pages. The public one is drawn from public facts alone."""

from datetime import UTC, datetime

from starlette.responses import Response

from paperfleet.geo.cache import LISTED_CODE, Cache
from paperfleet.geo.series.actions import make_public_file, public_file_type
from paperfleet.geo.series.history import change_lines
from paperfleet.geo.series.hosting import finishers
from paperfleet.geo.series.listings import published_lines, rules_of
from paperfleet.geo.series.page_context import NEW_PAGE, PLAN_PAGE
from paperfleet.geo.series.routes.access import Access, visitor
from paperfleet.i18n import current_language
from paperfleet.i18n.formats import month
from paperfleet.routing.answers import Download
from paperfleet.routing.declaring import SERVER_ONLY, Routes
from paperfleet.server.templating import render

routes = Routes("/series")
routes.page("", "series/home.html")
routes.page("/new", "series/new.html", **NEW_PAGE)
routes.page("/plan", "series/plan.html", offline="kept", **PLAN_PAGE)
routes.page("/manage", "series/manage.html", **PLAN_PAGE)


@routes.get("/{public_id}", caller=visitor, editions=SERVER_ONLY)
async def series_public(access: Access) -> Response:
    hosted = access.hosted
    board = await finishers(access.database, hosted.row)
    return render(
        access.call.request,
        "series/public.html",
        public_id=hosted.row.id,
        checker=hosted.row.checker,
        in_this_language=f"?language={current_language()}",
        series=hosted.public,
        rules=rules_of(hosted.public),
        published=published_lines(hosted.public),
        changes=change_lines(hosted.public.events),
        listing_url=_listing_url,
        # A month, not a day: beside the logs of that day, a day would point to the last cache.
        board=[(one.name, month(datetime.fromtimestamp(one.signed_at, UTC))) for one in board],
    )


def _listing_url(cache: Cache) -> str:
    on_geocaching_com = cache.code.startswith("GC") and LISTED_CODE.fullmatch(cache.code)
    return f"https://coord.info/{cache.code}" if on_geocaching_com else ""


@routes.get("/{public_id}/{filename}", caller=visitor, editions=SERVER_ONLY)
async def series_public_file(access: Access, filename: str, language: str = "") -> Download:
    public_file_type(filename)  # a wrong name is refused before it costs a job
    return await access.job(make_public_file, access.hosted.public, filename, language)
