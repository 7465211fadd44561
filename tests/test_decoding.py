import pytest

from paperfleet.geo.files.reader import read_caches
from paperfleet.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["René", "Müller", "Jürgen", "Müller, Bo\n", "N 46° 17.382", "Players: Bo, €\n", "–", ""],
)
def test_western_text(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("names", ["ñ, Иван", "山田, 👩\u200d👩\u200d👧"])
def test_names_that_look_like_no_language(names, encoding):
    assert decode(f"Players: {names}".encode(encoding)) == f"Players: {names}"


@pytest.mark.parametrize("padding", ["", " "])
def test_a_stray_byte_does_not_make_a_file_utf_16(padding):
    text = "Players: Ann, Bo\nRound 1, Ann, two shots: A1, B2\n" + padding
    assert decode(text.encode() + b"\0") == text + "\0"
    assert decode(text.encode() + b"\x81") == text + "\x81"


def gpx(name, declared):
    waypoint = f'<wpt lat="1" lon="2"><name>{name}</name></wpt>'
    return f'<?xml version="1.0" encoding="{declared}"?><gpx>{waypoint}\x0b</gpx>'


@pytest.mark.parametrize(
    ("name", "declared", "saved"),
    [
        ("Šťastný", "windows-1250", "cp1250"),
        ("Клад", "koi8-r", "koi8-r"),
        ("東京の宝", "Shift_JIS", "shift_jis"),
        ("北京", "GBK", "gbk"),
        ("René’s", "ISO-8859-1", "cp1252"),
        ("René", "ISO-8859-1", "utf-8"),
        ("Šťastný", "windows-1250", "utf-8"),
        ("東京の宝", "Shift_JIS", "utf-8"),
        ("René", "us-ascii", "cp1252"),
        ("René", "nonsense", "cp1252"),
    ],
)
def test_xml_is_read_by_its_declaration_unless_an_editor_outdated_it(name, declared, saved):
    assert read_caches(gpx(name, declared).encode(saved))[0].name == name
