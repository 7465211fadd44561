import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.geo.files.reader import read_caches
from paperfleet.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["René", "Müller, Bo\n", "N 46° 17.382", "Players: Bo, €\n", "–", ""]
)
def test_western_text(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("names", ["ñ, Иван", "山田, 👩\u200d👩\u200d👧"])
def test_names_that_look_like_no_language(names, encoding):
    assert decode(f"Players: {names}".encode(encoding)) == f"Players: {names}"


def gpx(name, declared):
    waypoint = f'<wpt lat="1" lon="2"><name>{name}</name></wpt>'
    return f'<?xml version="1.0" encoding="{declared}"?><gpx>{waypoint}\x0b</gpx>'


@pytest.mark.parametrize(
    ("name", "declared", "saved"),
    [
        ("Šťastný", "windows-1250", "cp1250"),
        ("Клад", "koi8-r", "koi8-r"),
        ("René", "ISO-8859-1", "utf-8"),
    ],
)
def test_xml_is_read_by_its_declaration_unless_an_editor_outdated_it(name, declared, saved):
    assert read_caches(gpx(name, declared).encode(saved))[0].name == name


@pytest.mark.parametrize("declared", ["shift_jis", "nonsense"])
def test_an_encoding_that_the_parser_lacks_is_named_as_the_cause(declared):
    with pytest.raises(PaperfleetError, match="Save it as UTF-8"):
        read_caches(gpx("A1", declared).encode())
