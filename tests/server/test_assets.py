"""Comments are cut by a pattern, so real parsers check that nothing else goes with them."""

import subprocess
from pathlib import Path

import pytest

from paperfleet import browser
from paperfleet.server.assets import asset_content, asset_paths
from tests.support.programs import missing, require

ROOT = Path(__file__).parents[2]
STATIC = Path(browser.__file__).parent / "static"
PRINT_SCRIPTS = """\
{"compilerOptions": {"allowJs": true, "noCheck": true, "removeComments": true, "types": [],
"target": "esnext", "module": "preserve", "rootDir": ".", "outDir": "printed"}}
"""
PRINT_STYLES = """
import { readFileSync } from "node:fs";
import { generate, parse } from "css-tree";
for (const path of process.argv.slice(1)) console.log(generate(parse(readFileSync(path, "utf8"))));
"""


def written(path):
    return (STATIC / path).read_bytes()


def run_node(*arguments):
    if not (ROOT / "node_modules/typescript").exists():
        missing("TypeScript", "npm ci")
    command = [require("node", "install Node.js"), *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def without_comments(folder, content_of):
    paths = [path for path in asset_paths() if path.startswith(("js/", "css/"))]
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content_of(path))
    (folder / "tsconfig.json").write_text(PRINT_SCRIPTS)
    run_node("node_modules/typescript/bin/tsc", "--project", folder)
    scripts = {path: (folder / "printed" / path).read_bytes() for path in paths if "js/" in path}
    styles = [folder / path for path in paths if path not in scripts]
    return scripts, run_node("--input-type=module", "--eval", PRINT_STYLES, *styles).splitlines()


@pytest.mark.slow
def test_served_scripts_and_styles_lose_nothing_but_comments(tmp_path):
    scripts, styles = without_comments(tmp_path / "served", asset_content)
    their_sources, styles_sources = without_comments(tmp_path / "written", written)
    assert [path for path in scripts if scripts[path] != their_sources[path]] == []
    assert styles == styles_sources


def test_a_served_script_has_no_block_comments_and_keeps_its_line_numbers():
    for path in asset_paths():
        if path.startswith("js/"):
            assert b"/**" not in asset_content(path), path
            assert asset_content(path).count(b"\n") == written(path).count(b"\n"), path
