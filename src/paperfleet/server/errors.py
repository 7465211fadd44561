"""Every failure, as our one error shape, or as a page for a browser."""

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from paperfleet.errors import PaperfleetError
from paperfleet.routing.refusals import invalid_body, status_of
from paperfleet.server.rate_limits import RateLimitedError
from paperfleet.server.templating import render


def handle_errors(app: FastAPI) -> None:
    for kind in (PaperfleetError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, error_response)


async def error_response(request: Request, failure: Exception) -> Response:
    error = _as_paperfleet_error(failure)
    status = status_of(error)
    for_a_person = "text/html" in request.headers.get("accept", "")
    if for_a_person and not request.url.path.startswith("/api/"):
        response = render(request, "error.html", status=status, message=str(error))
    else:
        response = Response(orjson.dumps(error.as_json()), status, media_type="application/json")
    if isinstance(failure, HTTPException):
        response.headers.update(failure.headers or {})
    if isinstance(error, RateLimitedError):
        response.headers["Retry-After"] = str(error.retry_after)
    elif status == 503:
        response.headers["Retry-After"] = "2"
    elif status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _as_paperfleet_error(failure: Exception) -> PaperfleetError:
    match failure:
        case PaperfleetError():
            return failure
        case RequestValidationError():
            fault = failure.errors()[0]
            return invalid_body(fault, fault["loc"][1:])
        case HTTPException(status_code=404):
            return PaperfleetError("not_found", "There is nothing at this address. Check the link.")
        case HTTPException(status_code=405):
            return PaperfleetError("wrong_method", "This address doesn't take that HTTP method.")
        case HTTPException():
            return PaperfleetError("unreadable", f"{failure.detail}.")
    return PaperfleetError("server_error", "Something went wrong on the server. Try again.")
