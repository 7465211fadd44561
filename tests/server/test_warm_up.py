import os
import signal
import sys
from functools import partial

import psutil
import pytest

from paperfleet.cli.serve import WORKER_MODULES
from paperfleet.rooms import services
from paperfleet.rooms.bot_jobs import prepare_worker
from tests.server.jobs import hold
from tests.support.programs import wait_for
from tests.support.table import Party


def test_what_a_spare_worker_imports_exists():
    prepare_worker(WORKER_MODULES)
    assert set(WORKER_MODULES) <= sys.modules.keys()


def test_compiling_has_a_process_of_its_own_that_ends_when_it_is_done(
    make_client, monkeypatch, tmp_path
):
    compiling = tmp_path / "compiling"
    monkeypatch.setattr(services, "compile_solver", partial(hold, compiling))
    party = Party.start(make_client(warm_up=True), ["Red"], bots=["admiral"])
    wait_for(compiling.exists)
    party.play_round()
    assert len(party.wait_for_a_person()["rounds"]) == 2
    compiler = psutil.Process(int(compiling.read_text()))
    assert compiler.nice() > psutil.Process().nice()
    compiling.unlink()
    wait_for(lambda: not compiler.is_running())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_while_the_workers_start_says_nothing(start_server, stop, tmp_path):
    """Ctrl+C signals the process group, and a service manager signals every process."""
    # With a full cache, the process that compiles could end before it is seen.
    env = {"PAPERFLEET_NO_WARM_UP": "", "NUMBA_CACHE_DIR": str(tmp_path)}
    server = start_server(env=env, process_group=0)
    children = psutil.Process(server.process.pid).children
    wait_for(lambda: len(children()) > 1)
    for child in children() if stop == signal.SIGTERM else ():
        child.send_signal(stop)
    os.killpg(server.process.pid, stop)
    assert server.process.wait(30) == 0
    assert server.log.endswith("Press Ctrl+C to stop.\n")
