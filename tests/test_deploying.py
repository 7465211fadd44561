"""The Caddyfile carries a game, and the files that deploy the image agree with it."""

import os
import re
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx2

from tests.support.programs import free_port, require, wait_for
from tests.support.table import Party, ok

ROOT = Path(__file__).parents[1]


def test_a_live_game_through_the_caddyfile(start_server, tmp_path):
    caddy = require("caddy", "apt install caddy")
    server, url = start_server("--trust-proxy", "127.0.0.1"), f"https://127.0.0.1:{free_port()}"
    (tmp_path / "Caddyfile").write_text(
        "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
        f"default_bind 127.0.0.1\n}}\nimport {ROOT / 'Caddyfile'}\n"
    )
    folders = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    env = os.environ | folders | {"DOMAIN": url, "UPSTREAM": f"127.0.0.1:{server.port}"}
    authority = tmp_path / "caddy/pki/authorities/local/root.crt"

    def connected():
        with suppress(OSError, httpx2.TransportError):
            trust = ssl.create_default_context(cafile=authority)
            httpx2.get(f"{url}/health", verify=trust, trust_env=False)
            return httpx2.Client(base_url=url, verify=trust, timeout=60, trust_env=False)

    with subprocess.Popen([caddy, "run"], cwd=tmp_path, env=env) as process:
        try:
            with wait_for(connected) as http:
                assert ok(http.post("/ui/link", json={"path": "/"}))["url"] == f"{url}/"
                party = Party.start(http)
                with party.events("Blue") as events:
                    event = next(events)
                    while event["status"] == "playing":
                        number = len(party.play_round()["rounds"])
                        event = next(events)
                        assert event["round"] == number
        finally:
            process.kill()


def test_the_games_are_on_the_disk_that_lasts_and_the_build_gets_its_files():
    image = (ROOT / "Dockerfile").read_text()
    folder = re.search(r"PAPERFLEET_DATABASE=(\S+)/", image)[1]
    assert f"VOLUME {folder}\n" in image
    assert f"- games:{folder}\n" in (ROOT / "compose.yaml").read_text()
    assert f"mountPath: {folder}\n" in (ROOT / "render.yaml").read_text()
    let_in = re.findall("^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
    assert " ".join(re.findall(r"^COPY (?!--)(.*) \S+$", image, re.M)).split() == let_in
    assert all((ROOT / name).exists() for name in let_in)
