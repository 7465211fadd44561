"""What a server gives to a phone that keeps its pages."""

import json
import re
from hashlib import sha256

from tests.support.pseudo import TAG


def kept(client):
    script = client.get("/service-worker.js").text
    assert client.get("/hunt-worker.js").text == script
    return json.loads(re.match(r"self\.edition = (.*);\n", script)[1])


def test_without_the_runtime_the_hunt_page_is_kept_but_has_no_engine(client):
    edition = kept(client)
    assert "hunt" in [page["path"] for page in edition["pages"]]
    assert not [file for file in edition["files"] if file["path"].startswith("engine/")]
    assert "site/main.js" in client.get("/hunt").text
    assert "data-engine" not in client.get("/hunt").text


def test_with_the_runtime_every_kept_file_passes_the_phones_check(
    make_client, engine_env, monkeypatch
):
    monkeypatch.setenv("PAPERFLEET_RUNTIME", engine_env["PAPERFLEET_RUNTIME"])
    client = make_client()
    files = kept(client)["files"]
    assert any(file["path"].endswith(".wasm") for file in files)
    for file in files:
        content = client.get(f"/{file['path']}").content
        assert sha256(content).hexdigest() == file["sha256"], file
    assert "data-engine" in client.get("/hunt").text
    for page in ("/", "/rules", "/g/ACEFHJ"):  # playing starts no download
        assert "site/main.js" not in client.get(page).text
    assert client.get("/engine/old/stdlib.zip").status_code == 404


def test_the_edition_does_not_depend_on_who_asks_first(make_client, pseudo_known):
    first = make_client().get("/service-worker.js", headers={"Accept-Language": TAG})
    assert first.text == make_client().get("/service-worker.js").text
