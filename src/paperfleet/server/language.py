"""Each request is served in the language that it asks for."""

from starlette.types import ASGIApp, Receive, Scope, Send

from paperfleet.i18n import in_language
from paperfleet.i18n.catalogues import best_language


class RequestLanguage:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        accepted = dict(scope.get("headers", ())).get(b"accept-language", b"")
        with in_language(best_language(accepted[:200].decode("latin-1"))):
            await self.app(scope, receive, send)
