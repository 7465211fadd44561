"""What a new process pays for, and where it keeps compiled code."""

import os
import subprocess
import sys

from tests.support.records import NOTES

KERNEL = """
from paperfleet.solver.jit import compiled

@compiled
def double(number):
    return 2 * number
"""


def python(code, **options):
    command = [sys.executable, "-B", "-c", code]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def run_where_the_code_is_read_only(folder, cache):
    """A file in the way of each folder stops even the superuser, as permissions would not."""
    (folder / "kernel.py").write_text(KERNEL)
    (folder / "__pycache__").touch()
    settings = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    settings |= {"XDG_CACHE_HOME": str(cache), "HOME": str(cache)}
    code = "from kernel import double; print(double(21), len(double.stats.cache_hits))"
    return python(code, cwd=folder, env=settings).split()


def test_a_first_solve_does_not_wait_for_the_compiler():
    code = f"""
import sys, paperfleet
print(paperfleet.solve(paperfleet.read_notes({NOTES!r}), "Green").layouts, "numba" in sys.modules)
"""
    assert python(code).split() == ["2208009", "False"]


def test_a_read_only_install_caches_in_the_users_folder(tmp_path):
    assert run_where_the_code_is_read_only(tmp_path, tmp_path / "cache") == ["42", "0"]
    assert run_where_the_code_is_read_only(tmp_path, tmp_path / "cache") == ["42", "1"]


def test_with_nowhere_to_cache_it_still_runs(tmp_path):
    (tmp_path / "cache").touch()
    assert run_where_the_code_is_read_only(tmp_path, tmp_path / "cache") == ["42", "0"]
