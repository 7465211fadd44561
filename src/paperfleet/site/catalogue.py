"""Finds the pages and routes that the features list in their `local.py`."""

from functools import cache
from importlib import import_module
from pathlib import Path

import paperfleet
from paperfleet.routing.local_routes import Page, Routes


@cache
def _routes_by_module() -> dict[str, Routes]:
    package = Path(paperfleet.__file__).parent
    files = sorted(file.relative_to(package.parent) for file in package.rglob("local.py"))
    modules = [".".join(file.with_suffix("").parts) for file in files]
    return {module: import_module(module).routes for module in modules}


def local_pages() -> list[Page]:
    return [page for routes in _routes_by_module().values() for page in routes.pages]


def local_routes() -> list[tuple[str, str, str]]:
    """Each route's method, path and module."""
    return [
        (method, path, module)
        for module, routes in _routes_by_module().items()
        for method, path in routes.handlers
    ]
