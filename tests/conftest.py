import random
import shutil
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import browser as chromium
from tests.support.postgres import Postgres
from tests.support.pseudo import in_pseudo, pseudo_env, pseudo_known, pseudo_server  # noqa: F401
from tests.support.server import Server
from tests.support.site import (  # noqa: F401
    built_site,
    engine_env,
    local,
    network,
    open_offline,
    relay,
    runtime_files,
    serve_site,
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
_seed = random.Random.seed


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A test gets the same fleets, bots' seeds and codes each time, unless it starts a process.

    `secrets` and `SystemRandom` draw all their bytes through `_urandom`. `Random()` does not.
    """
    random._urandom = random.Random(item.nodeid).randbytes
    seeds = random.Random(f"seeds of {item.nodeid}")

    def seed(self, a=None, version=2):
        _seed(self, seeds.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed


@pytest.fixture(scope="session", autouse=True)
def no_runtime(tmp_path_factory):
    """A runtime that the developer has fetched would give every server here an engine."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PAPERFLEET_RUNTIME", str(tmp_path_factory.mktemp("runtime")))
        yield


@pytest.fixture(scope="session")
def postgres(not_quick):
    with closing(Postgres()) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "paperfleet.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A copy of it opens in a tenth of the time that the migrations take."""
    from paperfleet.server.store.database import Database
    from paperfleet.server.store.location import Location

    Database(Location.parse(path := tmp_path_factory.mktemp("empty") / "paperfleet.db")).close()
    return path


@pytest.fixture
def make_client(tmp_path, monkeypatch, empty_database):
    """Servers in this process. `client.app.state.services` has their parts."""
    from starlette.testclient import TestClient

    from paperfleet.app import ServerServices, create_app
    from paperfleet.server.services import Settings
    from paperfleet.server.store.database import Database
    from paperfleet.server.store.location import Location

    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    numbers = count()

    async def run_here(function, *arguments):
        return function(*arguments)

    def make(database=None, workers=True, **changes):
        """Without `workers`, jobs run where they are asked for: a worker takes seconds to start."""
        database = database or tmp_path / f"client{next(numbers)}.db"
        if "://" not in str(database) and not Path(database).exists():
            shutil.copy(empty_database, database)
        opened = stack.enter_context(closing(Database(Location.parse(database))))
        chosen = {"data_dir": tmp_path, "rate_limits": False, "warm_up": False} | changes
        services = ServerServices(Settings(**chosen), opened)
        if not workers:
            services.workers.tools.run = run_here
        return stack.enter_context(TestClient(create_app(services)))

    with ExitStack() as stack:
        yield make


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture(params=["server", "site"])
def edition(request):
    """An HTTP client of each edition in turn, for what both must do alike."""
    if request.param == "site":
        return request.getfixturevalue("local").http
    return request.getfixturevalue("make_client")(workers=False)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("server"))) as shared:
        yield shared
    assert "Traceback" not in shared.log, shared.log


@pytest.fixture
def start_server(tmp_path):
    numbers = count()

    def start(*args, **options):
        started = Server(tmp_path / f"server{next(numbers)}", *args, **options)
        return stack.enter_context(closing(started))

    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="module")
def browser(not_quick):
    """Not for the whole run: while Playwright is up, its thread can run no other event loop."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright, closing(chromium.launch(playwright)) as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """Each page is another person's device. A script error on any of them fails the test."""
    faults = []

    def open_at(url, phone=True, dark=False, secure=False, **options):
        device = chromium.PHONE if phone else chromium.DESKTOP
        scheme = {"color_scheme": "dark" if dark else "light"}
        context = stack.enter_context(closing(browser.new_context(**device | scheme | options)))
        context.set_default_timeout(60_000)
        chromium.watch_for_faults(context, faults)
        page = context.new_page()
        page.goto(url if secure else chromium.insecure(url))
        return page

    with ExitStack() as stack:
        yield open_at
    assert not faults
