"""The check of a saved copy: whether the engine can open what it holds."""

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.routing.bodies import Body
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import SITE_ONLY, Routes
from paperfleet.site.engine.attendance import EngineAttendance
from paperfleet.site.engine.services import DeviceServices

_MAX_ENTRIES_BYTES = 50_000_000

routes = Routes(editions=SITE_ONLY)


class EntriesBody(Body):
    entries: dict[str, str]


@routes.post("/ui/device/check", max_body=_MAX_ENTRIES_BYTES)
async def check_entries(call: Call[object], body: EntriesBody) -> None:
    """They are opened apart from the device's own, so nothing is stored."""
    services = DeviceServices(body.entries, EngineAttendance())
    for key in body.entries:
        kind, _colon, name = key.partition(":")
        try:
            if kind == "game":
                await services.games.get(name)
            elif kind == "hunt":
                await services.hunts.load(name)
            elif kind == "results":
                await services.games.results_on_paper(name)
        except (LookupError, ValueError, TypeError, AttributeError):
            message = _("That copy is cut off or damaged, so nothing was restored.")
            raise PaperfleetError("unreadable", message) from None
