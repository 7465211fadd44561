"""Every failure, as our one error shape, or as a page for a browser."""

import orjson
from starlette.requests import Request
from starlette.responses import Response

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.routing.limits import RateLimitedError
from paperfleet.routing.refusals import status_of
from paperfleet.server.templating import render


def not_found() -> PaperfleetError:
    return PaperfleetError("not_found", _("There is nothing at this address. Check the link."))


async def error_response(request: Request, error: Exception) -> Response:
    if not isinstance(error, PaperfleetError):
        error = PaperfleetError("server_error", _("Something went wrong on the server. Try again."))
    status = status_of(error)
    for_a_person = "text/html" in request.headers.get("accept", "")
    if for_a_person and not request.url.path.startswith("/api/"):
        response = render(request, "error.html", status=status, message=str(error))
    else:
        response = Response(orjson.dumps(error.as_json()), status, media_type="application/json")
    if isinstance(error, RateLimitedError):
        response.headers["Retry-After"] = str(error.retry_after)
    elif status == 503:
        response.headers["Retry-After"] = "2"
    elif status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
