import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from tests.support.command import paperfleet
from tests.support.table import Party


def test_it_listens_on_loopback_and_says_how_to_let_phones_in(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
    assert "--lan" in server.log


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_stops_cleanly_with_streams_open_and_has_logged_no_secret(start_server, stop):
    server = start_server()
    party = Party.start(server.http, ["Red"], bots=["cadet"])
    party.play_round()
    party.wait_for_a_person()
    with party.events("Red") as events:
        next(events)
        server.process.send_signal(stop)
        assert list(events) == []
    assert server.process.wait(30) == 0
    assert server.log.endswith("Press Ctrl+C to stop.\n")
    assert party.code not in server.log
    assert not (server.folder / "paperfleet.db-wal").exists()


def test_what_stops_it_from_starting_gets_a_sentence(server, tmp_path):
    def complaint(*args):
        done = paperfleet("serve", "--database", tmp_path / "games.db", "--port", 0, *args)
        assert done.returncode
        assert done.stderr.count("\n") == 1
        return done.stderr

    (tmp_path / "file").touch()
    assert f"Port {server.port} is in use" in complaint("--port", server.port)
    assert "Can't use the database" in complaint("--database", tmp_path / "file/games.db")
    assert "https://games.example.org" in complaint("--url", "games.example")
    assert "takes an address" in complaint("--trust-proxy", "*")


@pytest.mark.parametrize("args", [["--help"], ["seal", "random"]])
def test_light_commands_load_nothing_heavy(args):
    command = [sys.executable, "-X", "importtime", "-m", "paperfleet", *args]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "paperfleet.game" in loaded
    assert not loaded & {"numpy", "numba", "fastapi", "uvicorn", "sqlalchemy", "reportlab"}


def test_the_port_may_come_from_the_environment(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PORT", str(server.port))
    done = paperfleet("serve", "--database", tmp_path / "games.db")
    assert f"Port {server.port} is in use" in done.stderr


def test_the_loop_for_windows_serves_and_keeps_within_what_select_takes(start_server, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from paperfleet.server import connections, serving\n"
        "serving._ON_WINDOWS, connections.MAX_SELECT_CONNECTIONS = True, 1\n"
    )
    server = start_server(env={"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])})
    assert server.http.get("/health").is_success
    with socket.create_connection(("127.0.0.1", server.port), 30) as one_too_many:
        assert one_too_many.recv(1) == b""
    assert server.http.get("/health").is_success
