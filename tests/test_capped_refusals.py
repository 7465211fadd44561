"""A file far past a limit is refused by a process that has little memory and little time."""

import os
import struct
import sys
import zipfile
import zlib
from io import BytesIO

import pytest

from tests.support.command import paperfleet, paperfleet_json

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps memory so.")

MEMORY_BYTES, CPU_SECONDS = 600_000_000, 20
MEGABYTE = 1_000_000
HEADER = b"Game: paper\nPlayers: Red, Blue\n"
HTML = b"Content-Type: text/html\n\n"


def cap():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def capped(*args):
    return paperfleet_json(*args, preexec_fn=cap, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})


def zip_bomb(claimed_size):
    """It holds 2 GB of spaces, made by repeating one compressed megabyte."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(b" " * MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH)
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        archive.writestr("1.gpx", block * 2000 + packer.flush())
    data = bytearray(buffer.getvalue())
    for method_at in 8, data.rindex(b"PK\1\2") + 10:
        struct.pack_into("<H", data, method_at, zipfile.ZIP_DEFLATED)
        struct.pack_into("<I", data, method_at + 14, claimed_size)
    return data


def billion_laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE gpx [<!ENTITY e0 "ha">{entities}]><gpx>&e10;</gpx>'.encode()


def nested_mail():
    part = "Content-Type: multipart/mixed; boundary=b{0}\n\n--b{0}\n"
    return "".join(map(part.format, range(15_000))).encode() + b"\nC3"


FILES = {
    "zip bomb": ("geo caches", lambda: zip_bomb(2000 * MEGABYTE), "limit of 30 MB"),
    "zip bomb that claims to be small": ("geo caches", lambda: zip_bomb(1000), "damaged"),
    "XML entities": ("geo caches", billion_laughs, "defines XML entities"),
    "XML nesting": ("geo caches", lambda: b"<gpx>" + b"<a>" * 9 * MEGABYTE, "40 deep"),
    "CSV rows": ("geo caches", lambda: b"lat,lon\n" + b"1,2\n" * 7 * MEGABYTE, "100,000 rows"),
    "CSV line": ("geo caches", lambda: b"lat,lon\n" + b"12," * 9 * MEGABYTE, "far too long"),
    "JSON nesting": ("geo cards", lambda: b"[" * MEGABYTE, "not a series.json"),
    "record line": ("replay", lambda: HEADER + b"Round 1: " + b"A1 " * 600_000, "4,000"),
    "hunt entries": ("geo hunt", lambda: b"A1: miss\n" * 100_000, "3,000 entries"),
    "TOML nesting": ("sheet --rules", lambda: b"ships = " + b"[" * 19_000, "too deep"),
    "mail parts": ("mail read", nested_mail, "200 parts"),
    "HTML nesting": ("mail read", lambda: HTML + b"<div>" * 190_000 + b"C3", "500 deep"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(name, tmp_path):
    command, make, cause = FILES[name]
    (path := tmp_path / "file").write_bytes(make())
    assert cause in capped(*command.split(), path)["error"]["message"]


@pytest.mark.parametrize("command", ["replay", "geo caches", "geo hunt"])
def test_a_file_with_no_end_is_refused(command):
    assert capped(*command.split(), "/dev/zero")["error"]["code"] == "too_large"


def test_a_refusal_names_the_file_and_the_line(tmp_path):
    (tmp_path / "wide.csv").write_text("Title\nlat,lon\n" + "1," * 1000)
    refusal = paperfleet("geo", "caches", "wide.csv", cwd=tmp_path).stderr
    assert refusal == "wide.csv, line 3: A spreadsheet has at most 200 columns.\n"
