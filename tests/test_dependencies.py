"""What is imported is declared, and what is declared is pinned."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
FOR_USERS = PROJECT["dependencies"] + [
    line for extra, lines in EXTRAS.items() if extra != "dev" for line in lines
]
EVERYTHING = FOR_USERS + [line for line in EXTRAS["dev"] if not line.startswith("paperfleet")]
# Too large to depend on. Each file says what it needs, and no test runs it.
INSTALLED_BY_HAND = {"examples/learner.py": "torch", "benchmarks/environments/run.py": "pyspiel"}


def name_of(line):
    return canonicalize_name(Requirement(line).name)


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folders", "requirements"),
    [(["src", "examples"], FOR_USERS), (["tests", "benchmarks", "scripts"], EVERYTHING)],
    ids=["for users", "for developers"],
)
def test_every_import_is_declared(folders, requirements):
    declared = set(map(name_of, requirements))
    known = {
        "paperfleet",
        "tests",
        "benchmarks",
        "scripts",
        "_typeshed",
        *sys.stdlib_module_names,
    } | {
        module
        for module, distributions in packages_distributions().items()
        if declared.intersection(map(canonicalize_name, distributions))
    }
    undeclared = [
        f"{path.relative_to(ROOT)} imports {module}"
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
        for module in set(imports(path)) - known
        if not path.with_name(f"{module}.py").exists()
        and INSTALLED_BY_HAND.get(path.relative_to(ROOT).as_posix()) != module
    ]
    assert not undeclared


def test_every_requirement_has_a_pin_that_it_allows():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    unpinned = [
        line
        for line in EVERYTHING
        if not any(
            pin.name == name_of(line) and exact.version in Requirement(line).specifier
            for pin in pins
            for exact in pin.specifier
        )
    ]
    assert not unpinned, "Run scripts/pin-versions."
