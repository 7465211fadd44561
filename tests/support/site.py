"""The edition with no server: its routes without a browser, and its folder on a file server."""

import gzip
import json
import os
import re
import socket
import threading
from contextlib import ExitStack, closing, suppress
from functools import cached_property, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2
import pytest
from filelock import FileLock
from platformdirs import user_cache_path

from paperfleet.i18n import current_language
from tests.support.programs import require
from tests.support.relay import Relay

SUB_PATH = "/family/games"
# Not the user's own runtime, which would give every server in the tests an engine.
RUNTIME = user_cache_path("paperfleet-tests") / "runtime"


class LocalAnswer:
    def __init__(self, answer):
        self.status, self.content = answer.status, answer.content
        self.media_type = answer.media_type

    def json(self):
        return json.loads(self.content)


class LocalClient:
    """The engine in this process, over a dict. `http` reaches it as a client does a server."""

    def __init__(self):
        from paperfleet.site.edition import engine_routes
        from paperfleet.site.engine.answering import Router

        self.router, self.store = Router(engine_routes()), {}
        for method in ("get", "post", "put", "patch", "delete"):
            setattr(self, method, partial(self.request, method.upper()))

    def request(self, method, path, body=b"", token=None, language=None, guest=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        language = language or current_language()
        answer = self.router.answer(method, path, token, content, self.store, language, guest)
        assert answer.status != 500
        for key, value in answer.changes.items():
            if value is None:
                self.store.pop(key, None)
            else:
                self.store[key] = value
        return LocalAnswer(answer)

    @cached_property
    def http(self):
        def handle(request):
            token = request.headers.get("authorization", "").removeprefix("Bearer ")
            path, language = request.url.raw_path.decode(), request.headers.get("accept-language")
            answer = self.request(request.method, path, request.read(), token, language)
            headers = {"Content-Type": answer.media_type}
            return httpx2.Response(answer.status, content=answer.content, headers=headers)

        client = httpx2.Client(transport=httpx2.MockTransport(handle), base_url="http://engine")
        client.store = self.store
        return client


class FileServer:
    """A plain file server, with the folder under a sub-path. It starts again on the same port."""

    def __init__(self, folder, port=0, under=SUB_PATH):
        self.folder, self.port, self.under, self.server = Path(folder), port, under, None
        self.requested = []
        self.before_sending = lambda path: True  # False drops the connection
        self.start()

    def url(self, path="/"):
        """A page's address, from its path in the hosted edition."""
        end = min((path.index(mark) for mark in "?#" if mark in path), default=len(path))
        return f"http://127.0.0.1:{self.port}{self.under}{path[:end].rstrip('/')}/{path[end:]}"

    def start(self):
        site = self

        class Handler(SimpleHTTPRequestHandler):
            extensions_map = SimpleHTTPRequestHandler.extensions_map | {"": "text/html"}

            def translate_path(self, path):
                self.directory = str(site.folder)
                inside = path.startswith(f"{site.under}/")
                return super().translate_path(path.removeprefix(site.under) if inside else "/none")

            def do_GET(self):
                site.requested.append(self.path)
                del self.headers["If-Modified-Since"]  # a test's editions share their second
                with suppress(ConnectionError):
                    if site.before_sending(self.path):
                        super().do_GET()
                    else:
                        self.connection.shutdown(socket.SHUT_RDWR)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self.server = Server(("127.0.0.1", self.port), Handler)
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
            self.server = None

    close = stop


def download_sizes(folder):
    """Of each file that a device keeps, as a host would compress it."""
    script = (folder / "service-worker.js").read_text(encoding="utf-8")
    kept = json.loads(re.match(r"self\.edition = (.*);\n", script)[1])["files"]
    contents = {file["path"]: (folder / file["path"]).read_bytes() for file in kept}
    return {
        path: len(content if path.endswith(".zip") else gzip.compress(content, 6))
        for path, content in contents.items()
    }


def download_in(sizes, language):
    """For play and hunts, and then with printing and FIT files. Other languages come after."""
    from paperfleet.i18n.catalogues import languages, tag_of
    from paperfleet.server.assets import assets_folder

    others = [
        end
        for other in set(languages()) - {language}
        for end in (
            f"/{assets_folder(other)}.json",
            f".{tag_of(other)}.json",
            f".{tag_of(other)}.zip",
        )
    ]
    own = {path: size for path, size in sizes.items() if not path.endswith(tuple(others))}
    last = sum(
        size for path, size in own.items() if path.endswith(("/printing.zip", "/trails.zip"))
    )
    return sum(own.values()) - last, sum(own.values())


def wait_until_offline_ready(page):
    page.wait_for_selector("html[data-offline=ready]", state="attached", timeout=180_000)


def call_api(page, path, **call):
    """Through the page's own `api`, which is left in `window` for a test's scripts."""
    return page.evaluate(
        """async ([path, call]) => {
            const script = document.querySelector("script[type=module]").src;
            window.api = (await import(new URL("../lib/api.js", script))).api;
            return window.api(path, call);
        }""",
        [path, call],
    )


@pytest.fixture(scope="session")
def runtime_files(not_quick):
    from paperfleet.site import runtime

    require("npm", "apt install npm")
    with pytest.MonkeyPatch.context() as patch, FileLock(RUNTIME / "lock"):
        patch.setitem(os.environ, "PAPERFLEET_RUNTIME", str(RUNTIME))
        return runtime.prepare_for_site(print)


@pytest.fixture
def engine_env(runtime_files):
    """The environment of a server whose owner has fetched the runtime."""
    return {"PAPERFLEET_RUNTIME": str(RUNTIME)}


@pytest.fixture(scope="session")
def relay():
    with closing(Relay()) as started:
        yield started


@pytest.fixture(scope="session")
def network(relay):
    """Nothing in a test may reach a public relay or STUN server."""
    from paperfleet.site.peers import read_network

    return read_network([relay.url], ["none"])


@pytest.fixture(scope="session")
def built_site(runtime_files, network, tmp_path_factory):
    from paperfleet.site import build

    folder = tmp_path_factory.mktemp("site")
    build.write_site(folder, build.site_files(runtime_files, network))
    return folder


@pytest.fixture
def serve_site(built_site):
    with ExitStack() as stack:
        yield lambda folder=built_site: stack.enter_context(closing(FileServer(folder)))


@pytest.fixture
def open_offline(serve_site, open_page):
    """A new device that has visited the home page once. Its file server is gone."""

    def open_at(path="/", **options):
        site = serve_site()
        page = open_page(site.url(), secure=True, **options)
        wait_until_offline_ready(page)
        site.stop()
        page.site = site
        if path != "/":
            page.goto(site.url(path))
        return page

    return open_at


@pytest.fixture
def local():
    return LocalClient()
