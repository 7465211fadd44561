"""The `paperfleet` command, in a process of its own."""

import json
import subprocess
import sys


def paperfleet(*args, **options):
    command = [sys.executable, "-m", "paperfleet", *map(str, args)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def paperfleet_json(*args, **options):
    """What the command prints with --json. An error must come with a failing exit status."""
    done = paperfleet(*args, "--json", **options)
    document = json.loads(done.stdout)
    assert bool(done.returncode) == ("error" in document)
    return document
