"""Finds every list of routes: `routes` in a `routes.py`, or in a file of a `routes/` folder."""

from functools import cache
from importlib import import_module
from pathlib import Path

from paperfleet.routing.declaring import Edition, Page, Route, Routes


@cache
def lists_by_module() -> dict[str, Routes]:
    package = Path(__file__).parents[1]
    files = sorted([*package.rglob("routes.py"), *package.rglob("routes/*.py")])
    names = [".".join(file.relative_to(package.parent).with_suffix("").parts) for file in files]
    modules = [import_module(name.removesuffix(".__init__")) for name in names]
    return {module.__name__: module.routes for module in modules if hasattr(module, "routes")}


def routes_of(edition: Edition) -> list[Route]:
    lists = lists_by_module().values()
    return [route for each in lists for route in each.routes if edition in route.editions]


def pages_of(edition: Edition) -> list[Page]:
    lists = lists_by_module().values()
    return [page for each in lists for page in each.pages if edition in page.editions]
