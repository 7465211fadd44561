"""`paperfleet site`: the folder that it writes, and what it says when it can't."""

import json
import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.i18n.catalogues import languages, tag_of
from paperfleet.server.assets import assets_folder
from paperfleet.site import build, fetching, peers, runtime
from tests.support.site import download_in, download_sizes


@pytest.fixture
def run_site(tmp_path, monkeypatch):
    """In a folder of its own, with only the programs that a test puts in its `bin`."""
    (tmp_path / "bin").mkdir()

    def run(*args, **env):
        with monkeypatch.context() as patch:
            alone = {"PATH": str(tmp_path / "bin"), "PAPERFLEET_RUNTIME": str(tmp_path / "cache")}
            for name, value in (alone | env).items():
                patch.setenv(name, value)
            command = [sys.executable, "-m", "paperfleet", "site", *args]
            return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("npm", "complaint"),
    [
        (None, "npm is missing"),
        ("echo 'npm error code ENOTFOUND' >&2; exit 1", "needs a network. npm said:\n  npm error"),
        (f"echo other > {fetching.PYODIDE.filename}", "its hash differs"),
    ],
)
def test_without_the_runtime_it_says_why_and_leaves_nothing(run_site, tmp_path, npm, complaint):
    if npm:
        (tmp_path / "bin/npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "bin/npm").chmod(0o755)
    done = run_site("out")
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert complaint in done.stderr
    assert not (tmp_path / "out").exists()
    assert not [path for path in tmp_path.glob("cache/**/*") if path.is_file()]


def test_when_pip_finds_nothing_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(PaperfleetError, match="pip could not fetch NumPy"):
        fetching.fetch_wheels(tmp_path)
    assert not list(tmp_path.iterdir())


def test_from_the_cache_it_needs_no_program_and_writes_the_same_site(
    run_site, tmp_path, engine_env, built_site, relay
):
    done = run_site("out", "--relay", relay.url, "--ice", "none", "--json", **engine_env)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["relays"] == [relay.url]
    worker = "service-worker.js"  # it lists the hash of every file
    assert (tmp_path / "out" / worker).read_bytes() == (built_site / worker).read_bytes()


def test_after_an_upgrade_a_server_uses_the_runtime_uncompiled(engine_env, monkeypatch):
    monkeypatch.setenv("PAPERFLEET_RUNTIME", engine_env["PAPERFLEET_RUNTIME"])
    monkeypatch.setattr(runtime.packs, "own_files", lambda: {"paperfleet/new.py": b"x = 1"})
    assert runtime.unzipped(runtime.cached()["paperfleet.zip"]) == {"paperfleet/new.py": b"x = 1"}
    assert not runtime.is_outdated()
    monkeypatch.setattr(runtime.packs, "RECIPE", "other libraries")
    assert (runtime.cached(), runtime.is_outdated()) == (None, True)


def listing(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_it_replaces_its_own_files_and_no_others(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(PaperfleetError, match=r"already holds other files, such as notes\.txt"):
        build.write_site(tmp_path, {"index.html": b"1"})
    with pytest.raises(PaperfleetError, match="is a file"):
        build.write_site(tmp_path / "notes.txt", {"index.html": b"1"})

    site = tmp_path / "site"
    build.write_site(site, {"index.html": b"1", "static/1/a.js": b"a", "gone/index.html": b""})
    (site / "CNAME").write_text("games.example")
    build.write_site(site, {"index.html": b"2", "static/2/a.js": b"b"})
    visible = {name: content for name, content in listing(site).items() if name[0] != "."}
    assert visible == {"index.html": b"2", "static/2/a.js": b"b", "CNAME": b"games.example"}

    (site / "news").write_text("mine")
    before = listing(site)
    with pytest.raises(PaperfleetError, match=r"needs the name .*news"):
        build.write_site(site, {"index.html": b"3", "news/index.html": b"3"})
    assert listing(site) == before


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch, step):
    build.write_site(tmp_path / "old", {"index.html": b"1", "last": b"1"})
    before, real = listing(tmp_path), getattr(Path, step)

    def fail_at_the_last(path, argument):
        if path.parts[-2:] == ("new", "last"):
            raise OSError(28, "No space left on device")
        return real(path, argument)

    monkeypatch.setattr(Path, step, fail_at_the_last)
    for name in ("old", "fresh"):
        with pytest.raises(PaperfleetError, match="No space left"):
            build.write_site(tmp_path / name, {"index.html": b"2", "last": b"2"})
    assert listing(tmp_path) == before
    assert not (tmp_path / "fresh").exists()


def html_in(script):
    return json.loads(script.removeprefix("document.write(").removesuffix(");\n"))


def test_every_link_is_relative_and_leads_to_a_file(built_site):
    pages = {page: page.read_text() for page in built_site.rglob("index.html")}
    assert len(pages) >= 4
    scripts = [page.with_suffix(f".{tag_of(each)}.js") for page in pages for each in languages()]
    for page, html in (pages | {one: html_in(one.read_text()) for one in scripts}).items():
        for link in re.findall(r'\b(?:href|src)="([^"#][^"]*)"', html):
            if not link.startswith("https://"):
                target = Path(urlsplit(urljoin(page.as_uri(), link)).path)
                file = target / "index.html" if target.is_dir() else target
                assert file.is_file(), f"{page}: {link}"
                assert file.is_relative_to(built_site)


def test_the_download_is_within_its_limits_in_every_language(built_site):
    sizes = download_sizes(built_site)
    for language in languages():
        assert f"languages/{assets_folder(language)}.json" in sizes
        for_play, whole = download_in(sizes, language)
        assert for_play <= 13e6, language
        assert whole <= 20e6, language


def test_a_killed_build_leaves_nothing_in_the_published_folder(tmp_path):
    site = tmp_path / "site"
    build.write_site(site, {"index.html": b"1"})
    before = listing(site)
    killed = (
        "import os, pathlib, sys; from paperfleet.site import build;"
        "build._swap_in = lambda *_: os._exit(9);"
        "build.write_site(pathlib.Path(sys.argv[1]), {'index.html': b'2'})"
    )
    assert subprocess.run([sys.executable, "-c", killed, site]).returncode == 9
    assert listing(site) == before
    (site / ".draft-123").mkdir()
    build.write_site(site, {"index.html": b"3"})
    assert not list(tmp_path.rglob("*draft*"))


@pytest.mark.parametrize(
    ("relays", "ice", "complaint"),
    [
        (["https://relay.example"], [], "not an address like"),
        (["wss://relay.example; script-src *"], [], "not an address like"),
        (["ws://relay.example"], [], "only on loopback"),
        ([], ["none", "stun:stun.example"], "not both"),
        ([], ["turn:turn.example:3478"], "turn:USER:PASSWORD@HOST:PORT"),
        ([], ["stun.example:3478"], "stun:HOST:PORT"),
    ],
)
def test_a_wrong_relay_or_server_is_refused(relays, ice, complaint):
    with pytest.raises(PaperfleetError, match=complaint):
        peers.read_network(relays, ice)


def test_only_the_game_page_may_reach_the_relays_and_no_others(runtime_files):
    def built(relays, ice):
        files = build.site_files(runtime_files, peers.read_network(relays, ice))
        names = [name for name in files if name.endswith("index.en.js")]
        pages = {name: unescape(html_in(files[name].decode())) for name in names}
        allowed = {name: re.search("connect-src 'self'(.*?);", pages[name])[1] for name in pages}
        assert [name for name in allowed if allowed[name]] == ["g/index.en.js"]
        settings = json.loads(re.search('data-peers="({.*})"', pages["g/index.en.js"])[1])
        return allowed["g/index.en.js"].split(), settings

    allowed, settings = built(["wss://a.example/n"], ["turn:me:p%40ss@t.example:3478"])
    assert (allowed, settings["relays"]) == (["wss://a.example"], ["wss://a.example/n"])
    assert settings["ice"] == [
        {"urls": "turn:t.example:3478", "username": "me", "credential": "p@ss"}
    ]
    allowed, settings = built([], [])
    assert (allowed, len(allowed), settings["ice"]) == (settings["relays"], 6, None)
