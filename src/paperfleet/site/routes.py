"""A server's service worker, and the engine if the server's owner has fetched the runtime."""

import gzip
import logging
from functools import cached_property
from pathlib import PurePosixPath

from starlette.responses import Response

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, in_language
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.routing.catalogue import pages_of
from paperfleet.routing.declaring import SERVER_ONLY, Routes
from paperfleet.server.assets import FOR_EVER, asset_content, takes_gzip
from paperfleet.server.dispatch import HttpCall
from paperfleet.server.templating import render_text
from paperfleet.site import runtime
from paperfleet.site.edition import describe_engine, service_worker, shared_files

_TYPES = {
    ".js": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}
_log = logging.getLogger(__name__)


class HostedEdition:
    def __init__(self) -> None:
        files = runtime.cached()
        self.engine = describe_engine(files) if files else None
        self.pages = [page for page in pages_of("server") if page.offline == "kept"]
        self.context = {"kept": True, "engine": self.engine.description_path if self.engine else ""}
        self._compressed: dict[str, bytes] = {}
        if runtime.is_outdated():
            _log.warning("The runtime is out of date. Run: paperfleet site --runtime-only")

    @cached_property
    @in_language(ENGLISH)
    def service_worker(self) -> bytes:
        """One script for every language. If it changed, each phone would download anew."""
        pages = {
            page.path: render_text(page.template, {**self.context, **page.context})
            for page in self.pages
        }
        spares = [page for page in pages_of("server") if page.offline == "spare"]
        spare = {page.path: render_text(page.template, page.context) for page in spares}
        encoded = {path.lstrip("/"): html.encode() for path, html in (pages | spare).items()}
        spare_paths = [path.lstrip("/") for path in spare]
        script = service_worker(encoded, shared_files(), self.engine, spare_paths)
        return script + asset_content("js/alerts/push-worker.js")

    def file(self, path: str, compressed: bool) -> bytes:
        if not (self.engine and path in self.engine.files):
            raise PaperfleetError("not_found", _("There is no such file."))
        if compressed and path not in self._compressed:
            self._compressed[path] = gzip.compress(self.engine.files[path], 6, mtime=0)
        return self._compressed[path] if compressed else self.engine.files[path]


routes = Routes()
routes.page("/device", "device.html", offline="spare")
_served = routes.group(editions=SERVER_ONLY)


@_served.get("/service-worker.js")
@_served.get("/hunt-worker.js")  # where a phone that kept the first release's hunt page looks
async def service_worker_script(call: HttpCall[object]) -> Response:
    edition: HostedEdition = call.request.app.state.edition
    script = await call.workers.run_in_thread(lambda: edition.service_worker)
    return Response(script, headers={"Cache-Control": "no-cache"}, media_type="text/javascript")


@_served.get("/engine/{digest}/{name}")
async def engine_file(call: HttpCall[object], digest: str, name: str) -> Response:
    edition: HostedEdition = call.request.app.state.edition
    suffix = PurePosixPath(name).suffix
    compressed = suffix != ".zip" and takes_gzip(call.request)
    content = await call.workers.run_in_thread(edition.file, f"engine/{digest}/{name}", compressed)
    headers = {"Cache-Control": FOR_EVER, "Vary": "Accept-Encoding"}
    if compressed:
        headers["Content-Encoding"] = "gzip"
    return Response(content, headers=headers, media_type=_TYPES[suffix])
