"""Each request is served in the language that it asks for."""

from starlette.requests import cookie_parser
from starlette.types import ASGIApp, Receive, Scope, Send

from paperfleet.i18n import in_language
from paperfleet.i18n.catalogues import best_language

COOKIE = "paperfleet-language"  # `js/lib/language-choice.js` writes it


class RequestLanguage:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with in_language(best_language(_wanted(scope)[:200])):
            await self.app(scope, receive, send)


def _wanted(scope: Scope) -> str:
    """A script names its language. Where the browser asks by itself, the choice is in a cookie."""
    headers = dict(scope.get("headers", ()))
    accepted: str = headers.get(b"accept-language", b"").decode("latin-1")
    if b"cookie" in headers and (
        b"text/html" in headers.get(b"accept", b"") or scope["path"].endswith(".webmanifest")
    ):
        chosen = cookie_parser(headers[b"cookie"].decode("latin-1")).get(COOKIE, "")
        return f"{chosen},{accepted}"
    return accepted
