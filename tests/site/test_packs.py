"""What is shipped to the browser is all that the routes import there."""

import ast
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from gettext import GNUTranslations
from io import BytesIO
from multiprocessing import get_context
from types import SimpleNamespace

import pytest

from paperfleet.i18n import catalogues
from paperfleet.site.edition import engine_routes
from paperfleet.site.packs import language_packs, own_files, unzipped, zipped
from tests.support.pseudo import TAG, accented

# Each is imported only where it is found, or only by a command.
NOT_IN_A_BROWSER = (
    "babel",
    "numba",
    "platformdirs",
    "paperfleet.solver.compil",
    "paperfleet.solver.cache",
)


def imports_in(source):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.module, f"{node.module}.{alias.name}") for alias in node.names)


def module_of(path):
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def test_no_route_reaches_a_module_that_is_left_out(runtime_files):
    own = {module_of(path): source for path, source in own_files().items()}
    archives = [content for name, content in runtime_files.items() if name.endswith(".zip")]
    shipped = {module_of(path) for archive in archives for path in unzipped(archive)}
    compiled_in = {
        *sys.builtin_module_names,
        "math",
        "unicodedata",
        "zlib",
        "binascii",
        "collections.abc",
    }
    seen, missing = {module for _, _, module in engine_routes()}, set()
    seen.add("paperfleet.site.engine.main")
    waiting = [*seen]
    while waiting:
        importer = waiting.pop()
        for module, member in imports_in(own[importer]):
            if module not in shipped | compiled_in and not module.startswith(NOT_IN_A_BROWSER):
                missing.add(f"{importer} imports {module}")
            found = {module, member} & own.keys() - seen
            seen |= found
            waiting += found
    assert len(seen) > 30
    assert not missing, "\n".join(missing)


def test_a_languages_pack_has_the_engines_messages(pseudo_known):
    (content,) = unzipped(language_packs()[f"messages.{TAG}.zip"]).values()
    catalogue = GNUTranslations(BytesIO(content))
    assert catalogue.gettext("sub") == accented("sub")
    assert catalogue.gettext("Starting…") == "Starting…", "only scripts have it"
    assert catalogue.plural(2) == 1


def test_a_further_language_adds_only_a_few_words_to_what_everyone_downloads(pseudo_known):
    assert len(zipped({"": own_files()[f"paperfleet/locale/{TAG}.mo"]})) < 4000


def packs_loaded(folder, requests):
    """By the engine, as `python.js` drives it. It gets a process, as it changes the catalogues."""
    from paperfleet.site.engine.main import Engine

    os.environ.update(PYTHONPATH=f"{folder}/own.zip", PAPERFLEET_LOCALES=f"{folder}/locale")
    catalogues._files.cache_clear()
    described = {"packs": {}, "routes": engine_routes(), "languages": ["de", "es", "fr"]}
    engine, entries, token, loaded = Engine(json.dumps(described)), {}, "", []
    for language, method, path, body in requests:
        content = SimpleNamespace(to_bytes=body.encode)
        question = method, path, token, content, entries, language, ""
        while isinstance(answer := engine.answer(*question), str):
            engine.add_pack(answer, f"{folder}/{answer}.zip")
            loaded.append(answer)
        entries.update(answer[3])
        token = json.loads(answer[2]).get("token", token)
        loaded.append(answer[0])
    return loaded, json.loads(answer[2])


@pytest.mark.slow
def test_the_engine_reads_a_hunt_in_every_language_but_loads_only_its_askers(tmp_path):
    for name, content in (language_packs() | {"own.zip": zipped(own_files())}).items():
        (tmp_path / name).write_bytes(content)
    log = "C6: agua\nTag 2\nE5: TREFFER! Zerstörer Ost 7 03,518\nTu as coulé mon cuirassé : B=4"
    entry = {"kind": "hit", "cell": "A1", "ship": "submarine", "card": "TREFFER! U-Boot C=1"}
    requests = [
        ("en", "POST", "/ui/hunts/from-log", log),
        ("en", "PUT", "/ui/hunts/caches", "Feld;Breite;Länge\nA1;40,2;-111,6"),
        ("en", "POST", "/ui/hunts/sync", json.dumps({"edits": [{"id": "a" * 8, "entry": entry}]})),
        ("de", "GET", "/nowhere", ""),
    ]
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        loaded, last = process.submit(packs_loaded, tmp_path, requests).result()
    *hunting, pack, _refused = loaded
    assert (hunting, pack) == ([201, 200, 200], "messages.de")
    english = "That needs a paperfleet server, and this has none."
    assert last["error"]["message"] == catalogues.catalogue("de").gettext(english) != english
