"""What is shipped to the browser is all that the routes import there."""

import ast
import sys
from gettext import GNUTranslations
from io import BytesIO

from paperfleet.site.edition import engine_routes
from paperfleet.site.packs import own_files, unzipped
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


def test_each_catalogue_is_shipped_compiled_with_the_engines_messages(pseudo_known):
    catalogue = GNUTranslations(BytesIO(own_files()[f"paperfleet/locale/{TAG}.mo"]))
    assert catalogue.gettext("sub") == accented("sub")
    assert catalogue.gettext("Starting…") == "Starting…", "only scripts have it"
    assert catalogue.plural(2) == 1
