import io
import zipfile
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.cache import MAX_CACHES, MYSTERY, Cache, cell_in
from paperfleet.geo.files.archives import MAX_CACHE_FILE_BYTES
from paperfleet.geo.files.gpx import write_caches, write_waypoints
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.position import Position

GPX = """<?xml version="1.0" encoding="utf-8"?>
<gpx xmlns="http://www.topografix.com/GPX/1/1" xmlns:g="http://www.groundspeak.com/cache/1/0/1"
     xmlns:k="http://www.gsak.net/xmlv1/5">
<metadata><name>Not a cache</name></metadata>
<wpt lat="40.2" lon="-111.6"><name>short name</name><sym>Geocache Found</sym><extensions>
  <k:wptExtension><k:Code>GC1A2B3</k:Code><k:LatBeforeCorrect>40.21</k:LatBeforeCorrect>
    <k:LonBeforeCorrect>-111.61</k:LonBeforeCorrect></k:wptExtension>
  <g:cache><g:name>Café Battleship - H10</g:name><g:difficulty>2,5</g:difficulty><g:logs><g:log>
    <g:date>2024-05-01T19:00:00Z</g:date><g:finder>Red</g:finder><g:text>Thanks&#x1B;\x0b!</g:text>
  </g:log></g:logs><g:travelbugs><g:travelbug><g:name>Bug B2</g:name></g:travelbug></g:travelbugs>
  </g:cache></extensions></wpt>
<wpt lat="0" lon="0"><name>FN1A2B3</name><type>Waypoint|Final Location</type></wpt>
<wpt lat="40.3" lon="-111.7"><name>Lunch</name></wpt>
</gpx>"""
LOC = """<loc><waypoint><name id="GC1A2"><![CDATA[BS C-6 by Team K9]]></name>
<coord lat="40.2" lon="-111.6"/></waypoint></loc>"""
TWO = [(40.20075, -111.1575), (-0.5, 7.25)]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        GPX.encode(),
        GPX.encode("utf-16"),
        ("\n" + GPX).encode("utf-8-sig"),
        GPX.replace("utf-8", "iso-8859-1").encode("latin-1"),
        GPX.encode("cp1252"),
        zipped({"1-wpts.gpx": "<gpx><wpt lat='1' lon='2'/></gpx>", "1.gpx": GPX, "._1.gpx": "\0"}),
    ],
    ids=["utf-8", "utf-16", "marked", "latin-1", "mislabelled", "zip"],
)
def test_a_listed_cache_is_read_and_other_waypoints_are_not(data):
    [cache] = read_caches(data)
    assert cache.as_json() == {
        "code": "GC1A2B3",
        "name": "Café Battleship - H10",
        "lat": 40.2,
        "lon": -111.6,
        "cell": "H10",
        "found": True,
    }
    assert (cache.posted, cache.difficulty) == ((40.21, -111.61), 2.5)
    assert [(log.finder, log.date, log.text) for log in cache.logs] == [
        ("Red", "2024-05-01", "Thanks!")
    ]


def test_in_a_file_of_plain_waypoints_each_is_a_cache():
    data = write_waypoints("mine", {"A1": Position(1, 2), "Patrol <Boat>": Position(3, 4)}, "A1F")
    assert [(cache.name, cache.cell) for cache in read_caches(data)] == [
        ("A1 pfa1f", Cell(0, 0)),
        ("Patrol <Boat> pfa1f", None),
    ]


def test_a_loc_file_takes_no_cell_from_the_owners_name():
    [cache] = read_caches(LOC.encode())
    assert (cache.code, str(cache.cell), cache.position) == ("GC1A2", "C6", (40.2, -111.6))


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, "H10") for name in ("Battleship - H10", "BS H-10", "H10 Battleship", "bs_h10")),
        *((name, "H10") for name in ("BattleshipH10", "Battleship (H 10)", "H 10 Battleship")),
        *((name, "C6") for name in ("M25 Battleship C06", "A4 Battleship - C6", "B52 C6")),
        *((name, None) for name in ("GC1A2", "A 10 minute walk", "Shy's 5", "I-90", "A1 to B2")),
        *((name, None) for name in ("Battleship 12", "Series v2.5", "R2D2", "A0")),
        *((name, None) for name in ("Bonus (D2/T3)", "Bonus D1.5 T4", "Bonus [T3/D2]")),
        *((name, None) for name in ("Bonus (D2 & T3)", "Bonus (D2; T3)", "Bonus T3-D2")),
        ("Lakeside D2 (D3/T1,5)", "D2"),
    ],
)
def test_cells_in_names(name, cell):
    assert cell_in(name) == (cell and Cell.parse(cell))


@pytest.mark.parametrize(
    "text",
    [
        "name,lat,lon\nA1,40.20075,-111.1575\nA2,-0.5,7.25",
        "Name;Breite;Länge\r\nA1;40,20075;-111,1575\r\nA2;-0,5;7,25\r\n;;\r\n",
        'sep=,\nname,lat,lon\nA1,"40,20075","-111,1575"\nA2,"-0,5","7,25"\n',
        "My caches, 2024\n\nLongitude (°)\tLatitude (°)\tCell\n"
        "-111.1575\t40.20075\tA1\n7.25\t-.5\ta2",
        "#,Cache name,GPS Lat,GPS Long\n1,BS A1,N 40 12.045,W 111 09.450\n2,BS A2,S 0 30,E 7 15",
        "name,lat,lon\n-,(deg),(deg)\nA1,40.20075,-111.1575\n"
        "# later\nA2,-5E-01,7.25\nTotal,39.7,-104",
        "Cell,Coordinates,Notes\nA1,40.20075, -111.1575,oak\nA2,S 00° 30.000 E 007° 15.000,elm",
        "A1,40.20075,-111.1575\nA2,-0.5,7.25",
        "Plan\n1;A1;40,20075;-111,1575;2\n2;A2;-0,500;7,250;3",
        "A1 N 40° 12.045 W 111° 09.450\nA2: S 00° 30.000 E 007° 15.000",
        "Saved 12.05.2024 14.30\nA1,40.20075,-111.1575,1.5,12.05.2024\n"
        "A2,-0.500,7.250,2,13.05.2024",
        "A2 is next\nA1,40,20075,-111,1575\nA2,-0,500,7,250",
        "A1 40.20075 -111.1575\nA2 -0.500 7.250",
        "A1\tN 40° 12,045, W 111° 09,450\nA2\tS 00° 30,000, E 007° 15,000",
        "| name | lat | lon |\n|---|---|---|\n| A1 | 40.20075 | -111.1575 |\n| A2 | -0.5 | 7.25 |",
    ],
)
def test_spreadsheets_as_they_are_saved(text):
    caches = read_caches(text.encode("cp1252"))
    assert [str(cache.cell) for cache in caches] == ["A1", "A2"]
    assert [cache.position for cache in caches] == [pytest.approx(place) for place in TWO]


@pytest.mark.parametrize(
    "text",
    [
        "N 40° 12.045 W 111° 09.450\nS 00° 30.000 E 007° 15.000\n",
        "Coordinates\nN 40° 12,045, W 111° 09,450\n-0.5, 7.25\n",
        'Where they are\n\n"40.20075, -111.1575"\n"-0.5, 7.25"',
        "40,20075 -111,1575\n-0,5 7,25",
        "40°12'02.7\"N 111°09'27\"W\n0°30'00\"S 7°15'00\"E",
    ],
)
def test_one_column_of_typed_positions(text):
    caches = read_caches(text.encode())
    assert [cache.position for cache in caches] == [pytest.approx(place) for place in TWO]
    assert [(cache.name, cache.cell) for cache in caches] == [("Cache 1", None), ("Cache 2", None)]


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        ("", "empty", None),
        ("name,lat,lon\n", "no caches", None),
        ("Dear reviewer", "no positions", None),
        ("name,lat,lon\nA1,40.2,-111.6\nA2,40.3", '"A2": The longitude is missing', 3),
        ("name,lat,lon\nA1,40,2,11,6", "more commas", 2),
        ("name,lat,lon,hint,size\nA1,40,2,11,6", "more commas", 2),
        ("name;lat;lon\nA1;40.200.750;11,6", "not a latitude", 2),
        ("name,lat,lon\nA1,0,0", "no position", 2),
        ("name,lat,lat,lon\nA1,1.5,2.5,3.5", "mean the same", 1),
        ('name,lat,lon\nA1,1.5,2.5\n"A2,1.5,2.5\nA3,1.5,2.5\n', "never closed", 3),
        ("N 40 12.045 W 111 09.450\nN 40 12.045 O 11 09.450", "E or W", 2),
        ("N 40 12.045\nN 40 12.045 W 111 09.450", "half", 1),
        ("N 4O 12 W 111 09\nN 40 12.045 W 111 09.450", "position", 1),
        (GPX[:-20], "cut off", 13),
        (GPX.replace('"40.2"', '"94"'), 'Waypoint 1 ."short name".: A latitude', 5),
        ("<gpx><wpt lat='nan' lon='1'/></gpx>", "Waypoint 1", 1),
        ("<gpx><wpt lat='0' lon='0'><name>A1</name></wpt></gpx>", "no position", 1),
        ("<kml></kml>", "Export it as GPX", None),
        ('<!DOCTYPE gpx [<!ENTITY a "b">]><gpx>&a;</gpx>', "entities", None),
        (zipped({"1.gpx": GPX})[:-30], "cut off", None),
        (zipped({"1.gpx": GPX[:-20]}), 'In "1.gpx"', 13),
        (zipped({"1.gpx": GPX}, zipfile.ZIP_BZIP2), "Unzip it", None),
        (zipped({"[Content_Types].xml": ""}), "Save it as CSV", None),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_bad_files_name_the_cause_and_the_place(data, cause, line):
    with pytest.raises(PaperfleetError, match=cause) as refusal:
        read_caches(data if isinstance(data, bytes) else data.encode())
    assert refusal.value.line == line


@pytest.mark.parametrize(
    "make",
    [
        lambda: b" " * (MAX_CACHE_FILE_BYTES + 1),
        lambda: zipped({"1.gpx": b" " * (MAX_CACHE_FILE_BYTES + 1)}),
        lambda: zipped({f"{number}.gpx": "" for number in range(201)}),
        lambda: b"<gpx>" + b"<a>" * 100_000,
        lambda: b"<gpx>" + b"<wpt lat='1' lon='2'/>" * (MAX_CACHES + 1),
        lambda: b"\n" * 200_000 + b"1.234, 5.678",
        lambda: b"lat,lon\n" + b"1," * 1000,
    ],
    ids=["bytes", "unzipped", "members", "depth", "waypoints", "rows", "columns"],
)
def test_limits(make):
    with pytest.raises(PaperfleetError) as refusal:
        read_caches(make())
    assert refusal.value.code == "too_large"


_SAMPLES = [
    GPX.encode(),
    LOC.encode(),
    zipped({"1.gpx": GPX}),
    zipped({"1.loc": LOC}, zipfile.ZIP_STORED),
    b'Title\ncode;name;lat;lon;posted\nGC1;"A1";40,2;-111,6;40.21, -111.61\n',
    b"name,position\nA1,40.20075, -111.1575\n",
    b"A1,N 40 12.045 W 111 09.450\nA2,40.2007,-111.157\n",
]
_SCRAPS = st.binary(max_size=3) | st.sampled_from([b'"', b",", b"\n", b"<", b"&#0;", b";", b"#"])


@settings(max_examples=500)
@given(
    st.sampled_from(_SAMPLES),
    st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 6), _SCRAPS), max_size=4),
)
def test_a_damaged_file_gives_caches_or_our_error(data, edits):
    for place, length, scrap in edits:
        place %= len(data)
        data = data[:place] + scrap + data[place + length :]
    with suppress(PaperfleetError):
        assert all(abs(cache.position.lat) <= 90 for cache in read_caches(data))


def test_gpx_is_written_as_garmin_devices_need_it():
    caches = [
        Cache("GCK25B", "<b>&\x00 A1", Position(-0.5, 179.9), hint="]]>"),
        Cache("GC1BKP3", "Mystery", Position(1, 2), kind=MYSTERY),
        Cache("PF123A1", "Unlisted", Position(1, 3)),
    ]
    data = write_caches("Series", caches, {"GCK25B": "<script>"})
    root = ElementTree.fromstring(data)
    blocks = root.findall("{*}wpt/{http://www.groundspeak.com/cache/1/0/1}cache")
    assert (root.tag, root.get("version")) == ("{http://www.topografix.com/GPX/1/0}gpx", "1.0")
    assert " ".join(child.tag.partition("}")[2] for child in blocks[0]) == (
        "name placed_by owner type container attributes difficulty terrain country state "
        "short_description long_description encoded_hints logs travelbugs"
    )
    ids = [int(block.get("id")) for block in blocks]
    assert ids[1] == 859_046 and len(set(ids)) == 3 and max(ids) < 2**31
    assert root.findall("{*}wpt/{*}type")[1].text == "Geocache|Unknown Cache"
    first = read_caches(data)[0]
    assert (first.name, first.hint, first.position) == ("<b>& A1", "]]>", (-0.5, 179.9))


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ('<name>Park C6</name><link href="https://coord.info/GC7X"/>', ("GC7X", "Park C6", False)),
        (
            "<name>Park C6</name><url>https://www.geocaching.com/geocache/GC7X_park</url>",
            ("GC7X", "Park C6", False),
        ),
        (
            "<name>GC7X</name><desc>Park C6</desc>"
            "<wptExtension><UserFound>2026-05-01</UserFound></wptExtension>",
            ("GC7X", "Park C6", True),
        ),
        (
            "<name>TC7X</name><desc>Point</desc><terracache><name>Park C6</name></terracache>",
            ("TC7X", "Park C6", False),
        ),
    ],
)
def test_other_programs_keep_a_code_a_name_or_a_find_elsewhere(inside, expected):
    [cache] = read_caches(f'<gpx><wpt lat="1" lon="2">{inside}</wpt></gpx>'.encode())
    assert ((cache.code, cache.name, cache.found), str(cache.cell)) == (expected, "C6")


def test_a_cache_is_written_with_what_its_file_said_and_nothing_made_up():
    source = f"""<gpx><wpt lat="1" lon="2"><name>GC7X</name>
    <cache available="False" archived="False"><name>Park C6</name><terrain>4</terrain>
    <attributes><attribute id="1" inc="0">Dogs</attribute></attributes>
    <short_description html="False">Short &lt;3</short_description>
    <long_description html="True">&lt;p&gt;One&lt;/p&gt;Two &amp;amp; three</long_description>
    <encoded_hints>{"long " * 99}</encoded_hints></cache></wpt>
    <wpt lat="1" lon="3"><name>GC7Y</name><sym>Geocache</sym></wpt></gpx>"""
    whole, bare = caches = read_caches(source.encode())
    assert (whole.status, whole.attributes) == ("disabled", (("1", False, "Dogs"),))
    assert (whole.description.plain, len(whole.hint)) == ("One\n\nTwo & three", 494)
    assert (bare.status, bare.difficulty, bare.container) == ("", None, "")
    assert read_caches(write_caches("Outing", caches)) == caches


def test_a_plain_waypoint_has_nothing_for_which_cgeo_would_drop_it():
    point = ElementTree.fromstring(write_waypoints("Solved", {"sub": Position(1, 2)}))[1]
    assert [child.tag.partition("}")[2] for child in point] == ["name", "desc"]


@pytest.mark.parametrize(
    ("heading", "field"),
    [("Listing", "https://example.net/GC1"), ("Published", "01.05.2024"), ("Case", "ammo can")],
)
def test_an_everyday_word_heads_cells_or_posted_positions_only_if_some_are_there(heading, field):
    def read(*fields):
        rows = (f"Oak,40.2,-111.6,{each}" for each in fields)
        return read_caches("\n".join([f"Name,Lat,Lon,{heading}", *rows]).encode())

    assert [(cache.cell, cache.posted) for cache in read(field)] == [(None, None)]
    meant = "A1" if heading == "Case" else "N 40 12.345 W 111 36.450"
    assert [bool(cache.cell or cache.posted) for cache in read("", meant)] == [False, True]
    with pytest.raises(PaperfleetError) as refusal:
        read(field, meant)
    assert refusal.value.line == 2
