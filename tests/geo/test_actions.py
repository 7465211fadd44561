"""The use cases, called with no server."""

import json
import subprocess
import sys

from paperfleet.geo.series import actions as series
from paperfleet.geo.series.bodies import FileChoice, Retirement


def test_a_series_passes_from_one_action_to_the_next():
    change = series.retire(Retirement(series=series.sample()["series"], cell="A1", retired=True))
    after = json.loads(json.dumps(change))["after"]
    file = series.make_file(
        FileChoice(series=after["series"], path="private/series.json", paper="a4")
    )
    assert after["places"]["A1"]["retired"]
    assert (file.filename, file.content.decode()) == ("series.json", after["series"])


def test_the_routes_load_neither_numpy_nor_reportlab():
    code = "import sys, paperfleet.app as app; app.create_app(None); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"starlette", "numpy", "reportlab"} & set(loaded) == {"starlette"}
