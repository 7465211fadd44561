"""The docs' examples work, and their links lead somewhere."""

import json
import re
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
import trustme

from paperfleet.notation.house_rules import read_rules
from tests.support.programs import free_port, require, wait_for
from tests.support.table import Party, ok

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "benchmarks/README.md"]


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link


def test_the_house_rules_example_reads():
    assert [ship.shots for ship in read_rules(example("rules.md", "toml")).ships] == [3, 2, 1]


def test_the_curl_example_plays_a_round(server):
    require("curl", "apt install curl")
    script = example("http-api.md", "sh").replace("http://127.0.0.1:8000", server.url)
    printed = subprocess.check_output(["sh", "-ec", f"export no_proxy='*'\n{script}"])
    assert json.loads(printed)["rounds"][0]["shots"] == ["C3", "C8"]


def test_the_api_page_lists_exactly_the_public_routes(server):
    page = (ROOT / "docs/http-api.md").read_text().replace("…", "/api/games/CODE")
    paths = ok(server.http.get("/openapi.json"))["paths"]
    assert set(re.findall(r"^\| `([A-Z]+ /\S+)`", page, re.M)) == {
        f"{method.upper()} {path.format(code='CODE', seat='ID', result='ID')}"
        for path, methods in paths.items()
        for method in methods
    }


@contextmanager
def nginx(folder, server_block):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {temporary}\n{server_block} }}"
    )
    program = require("nginx", "apt install nginx-light")
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_for(lambda: (folder / "pid").exists() or process.poll() is not None)
            yield
        finally:
            process.terminate()


def test_a_live_game_through_the_nginx_example(start_server, tmp_path):
    server, port, authority = start_server("--trust-proxy", "127.0.0.1"), free_port(), trustme.CA()
    certificate = tmp_path / "certificate.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(certificate)
    block = re.sub(r"/etc/letsencrypt\S+pem", str(certificate), example("hosting.md", "nginx"))
    block = block.replace("http://127.0.0.1:8000", server.url)
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    trust, url = ssl.create_default_context(), f"https://127.0.0.1:{port}"
    authority.configure_trust(trust)

    with (
        nginx(tmp_path, block),
        httpx2.Client(base_url=url, verify=trust, timeout=60, trust_env=False) as http,
    ):
        assert ok(http.post("/ui/link", json={"path": "/"}))["url"] == f"{url}/"
        party = Party.start(http)
        with party.events("Blue") as events:
            event = next(events)
            while event["status"] == "playing":
                number = len(party.play_round()["rounds"])
                event = next(events)
                assert event["round"] == number
