"""`serve --share`, with stand-ins that print what tailscale and cloudflared do."""

import json
import signal
import sys

import psutil
import pytest

from tests.support.command import paperfleet
from tests.support.programs import wait_for
from tests.support.table import ok

FUNNEL = "https://laptop.tail1234.ts.net"
QUICK = "https://four-odd-words-here.trycloudflare.com"
ALLOW = "https://login.tailscale.com/f/funnel?node=n1"
WORKS = {
    "tailscale": f"To enable, visit:\n\n  {ALLOW}\n\nAvailable on the internet:\n\n{FUNNEL}/\n"
    "|-- proxy http://127.0.0.1:8000\n",
    "cloudflared": "INF Subject to https://www.cloudflare.com/website-terms/\n"
    f"INF Requesting new quick Tunnel on trycloudflare.com...\nINF |  {QUICK}  |\n",
}
FAILS = {
    "tailscale": "Logged out.",
    "cloudflared": 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"',
}


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH, so that no real tunnel can start."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    return folder


def install(programs, name, works=True):
    (programs / name).write_text(f"""#!{sys.executable}
import json, os, signal, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN if {name == "cloudflared"} else signal.SIG_DFL)
with open(sys.argv[0] + ".json", "w") as file:
    json.dump([os.getpid(), sys.argv[1:]], file)
print({(WORKS if works else FAILS)[name]!r}, file=sys.stderr, flush=True)
time.sleep(120) if {works} else sys.exit(1)
""")
    (programs / name).chmod(0o755)


def started(programs, name):
    pid, arguments = json.loads((programs / f"{name}.json").read_text())
    return psutil.Process(pid), arguments


def test_tailscale_comes_first_and_sets_the_links_and_the_limits(programs, start_server):
    for name in WORKS:
        install(programs, name)
    server = start_server("--share", rate_limits=True)
    tunnel, arguments = started(programs, "tailscale")
    assert arguments == ["funnel", str(server.port)]
    assert ok(server.http.post("/ui/link", json={"path": "/g/X"}))["url"] == f"{FUNNEL}/g/X"
    assert f"open {FUNNEL} or scan" in server.log

    def guess(address):
        return server.http.get("/api/games/AAAAAA", headers={"X-Forwarded-For": address})

    assert [guess("192.0.2.1").status_code for _ in range(301)][-2:] == [404, 429]
    assert guess("192.0.2.2").status_code == 404
    server.stop()
    assert not tunnel.is_running()
    assert "has stopped" not in server.log


def test_cloudflared_is_next_and_ends_even_with_a_killed_server(programs, start_server):
    install(programs, "tailscale", works=False)
    install(programs, "cloudflared")
    server = start_server("--share")
    tunnel, arguments = started(programs, "cloudflared")
    assert arguments[-2:] == ["--url", server.url]
    wait_for(lambda: "changes with each run" in server.log)
    assert "Logged out.\nIt must be running and logged in." in server.log
    assert f"open {QUICK} or scan" in server.log
    server.kill()
    wait_for(lambda: not tunnel.is_running())


def test_a_tunnel_that_dies_is_reported(programs, start_server):
    install(programs, "tailscale")
    server = start_server("--share")
    started(programs, "tailscale")[0].send_signal(signal.SIGKILL)
    wait_for(lambda: f"tailscale has stopped, so {FUNNEL} no longer works" in server.log)
    assert server.http.get("/health").is_success


def test_what_stops_it_from_sharing_is_said(programs, tmp_path):
    def complaint(*args):
        done = paperfleet("serve", "--share", "--port", 0, "--database", tmp_path / "db", *args)
        assert done.returncode
        return done.stderr

    assert "tailscale.com/download" in complaint()
    assert "Leave out" in complaint("--url", "https://games.example.org")
    install(programs, "cloudflared", works=False)
    assert FAILS["cloudflared"] in complaint()
