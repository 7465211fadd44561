"""A server's service worker, and the engine if the server's owner has fetched the runtime."""

import gzip
import logging
from functools import cached_property, partial
from pathlib import PurePosixPath

from starlette.responses import Response

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.routing.catalogue import pages_of
from paperfleet.routing.declaring import SERVER_ONLY, Routes
from paperfleet.server.assets import FOR_EVER, asset_content, takes_gzip
from paperfleet.server.dispatch import HttpCall
from paperfleet.server.templating import render_text
from paperfleet.site import runtime
from paperfleet.site.edition import Pages, bundles, describe_engine, service_worker, shared_files
from paperfleet.site.packs import Files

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
    def _kept_pages(self) -> Pages:
        return {
            page.path.lstrip("/"): partial(
                render_text,
                page.template,
                {**(self.context if page.offline == "kept" else {}), **page.context},
            )
            for page in pages_of("server")
            if page.offline in ("kept", "spare")
        }

    @cached_property
    def _bundles(self) -> Files:
        return bundles(self._kept_pages)

    @cached_property
    def service_worker(self) -> bytes:
        """One script for every language. If it changed, each phone would download anew."""
        files = shared_files() | self._bundles | (self.engine.files if self.engine else {})
        spare = [page.path.lstrip("/") for page in pages_of("server") if page.offline == "spare"]
        script = service_worker(self._kept_pages, files, spare)
        return script + asset_content("js/alerts/push-worker.js")

    def file(self, path: str, compressed: bool) -> bytes:
        of_engine = self.engine.files if self.engine else {}
        files = of_engine if path.startswith("engine/") else self._bundles
        if path not in files:
            raise PaperfleetError("not_found", _("There is no such file."))
        if compressed and path not in self._compressed:
            self._compressed[path] = gzip.compress(files[path], 6, mtime=0)
        return self._compressed[path] if compressed else files[path]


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
    return await _send(call, f"engine/{digest}/{name}", FOR_EVER)


@_served.get("/languages/{name}")
async def language_bundle(call: HttpCall[object], name: str) -> Response:
    """Its name changes with its scripts, but not with its pages."""
    return await _send(call, f"languages/{name}", "no-cache")


async def _send(call: HttpCall[object], path: str, caching: str) -> Response:
    edition: HostedEdition = call.request.app.state.edition
    suffix = PurePosixPath(path).suffix
    compressed = suffix != ".zip" and takes_gzip(call.request)
    content = await call.workers.run_in_thread(edition.file, path, compressed)
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if compressed:
        headers["Content-Encoding"] = "gzip"
    return Response(content, headers=headers, media_type=_TYPES[suffix])
