import subprocess
import sys


def test_the_server_leaves_numpy_and_reportlab_to_its_workers():
    code = "import sys, paperfleet.app as app; app.create_app(None); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert {"paperfleet.companion.actions", "paperfleet.coach.actions"} <= loaded
    assert not loaded & {"numpy", "reportlab"}
