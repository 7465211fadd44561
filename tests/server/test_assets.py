from pathlib import Path

from paperfleet import browser
from paperfleet.server.assets import asset_content, asset_paths

STATIC = Path(browser.__file__).parent / "static"


def test_a_served_script_loses_its_block_comments_and_keeps_every_other_line_in_place():
    for path in asset_paths():
        if not path.startswith("js/"):
            continue
        served = asset_content(path).decode()
        assert "/**" not in served, path
        source = (STATIC / path).read_text("utf-8").splitlines()
        for written, sent in zip(source, served.splitlines(), strict=True):
            assert sent == written or "/**" in written or written.lstrip().startswith("*"), path
