import gzip
import io
import json
import zipfile
from random import Random

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.geo.files.trails import simplified, survey_trails
from paperfleet.geo.position import Position, distance
from tests.support.recordings import fit, gpx, walk
from tests.support.series import at

GPX = """<?xml version="1.0" encoding="UTF-8"?>
<gpx xmlns="http://www.topografix.com/GPX/1/1" xmlns:x="urn:garmin">
<wpt lat="9" lon="9"><name>Café</name></wpt>
<rte><rtept lat="1" lon="2"><extensions><x:rpt lat="1.5" lon="2"/></extensions></rtept>
<rtept lat="1" lon="3"/></rte>
<trk><trkseg><trkpt lat="4" lon="5"/><trkpt lat="0" lon="0"/><trkpt lat="4,5" lon="6"/></trkseg>
<trkseg><trkpt lat="7" lon="8"/><trkpt lat="7" lon="9"/></trkseg>
<trkseg><trkpt lat="1" lon="1"/></trkseg></trk></gpx>"""


def read_trails(data):
    return survey_trails(data).trails


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_routes_and_each_segment_of_a_track_are_trails(encoding):
    assert read_trails(GPX.encode(encoding)) == [
        ((1, 2), (1.5, 2), (1, 3)),
        ((4, 5), (4.5, 6)),
        ((7, 8), (7, 9)),
    ]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("", "empty", None),
        (GPX[:-30], "cut off", 8),
        (GPX.replace('lat="7"', 'lat="97"'), "at most 90", 7),
        (GPX.replace('lat="4"', 'lat="nan"'), "at most 90", 6),
        (GPX.replace('lat="4"', ""), "no position", 6),
        ('<gpx><wpt lat="1" lon="1"/></gpx>', "no trails", None),
        ("<kml></kml>", "no trails", None),
        ('{"type": "LineString", "coordinates": [[1, 2],\n[3', "cut off", 2),
        ('{"type": "LineString", "coordinates": [1, 2]}', "not GeoJSON", None),
        ('{"type": "LineString", "coordinates": [[993000, 5990000]]}', "at most 90", None),
        ("lat,lon\n1,2", "not a file of trails", None),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause, line):
    with pytest.raises(PaperfleetError, match=cause) as refusal:
        read_trails(text.encode())
    assert refusal.value.line == line


def test_simplifying_keeps_the_corners_and_a_way_back():
    there = [at(east, east % 2) for east in range(0, 300, 5)]
    assert simplified((*there, at(295, 80), there[-1], there[0])) == (
        there[0],
        there[-1],
        at(295, 80),
        there[-1],
        there[0],
    )


WALK = walk([(0, 0), (0, 600), (600, 600)])


def kml(fixes):
    corners = "\n ".join(f"{at.lon}, {at.lat},12" for at, _ in fixes)
    area = "<Polygon><LinearRing><coordinates>1,1 2,2 1,2</coordinates></LinearRing></Polygon>"
    line = f"<LineString><coordinates>{corners}</coordinates></LineString>"
    return f"<kml><name>Mill & Weir &nbsp;</name>{area}{line}</kml>".encode()


def kml_track(fixes):
    whens = "".join(f"<when>{time.isoformat()}</when>" for _, time in fixes)
    coords = "".join(f"<gx:coord>{at.lon} {at.lat} 3</gx:coord>" for at, _ in fixes)
    return f'<kml xmlns:gx="urn:gx"><gx:Track>{whens}{coords}</gx:Track></kml>'.encode()


def tcx(fixes):
    def position(at):
        lat, lon = f"<LatitudeDegrees>{at.lat}</LatitudeDegrees>", f"<LongitudeDegrees>{at.lon}"
        return f"<Position>{lat}{lon}</LongitudeDegrees></Position>"

    points = "".join(
        f"<Trackpoint><Time>{time.isoformat()}</Time>{position(at)}</Trackpoint><Trackpoint/>"
        for at, time in fixes
    )
    sign = f"<CoursePoint>{position(Position(1, 1))}</CoursePoint>"
    return (
        f"<TrainingCenterDatabase><Track>{points}</Track>{sign}</TrainingCenterDatabase>".encode()
    )


def geojson(fixes):
    line = {"type": "MultiLineString", "coordinates": [[[at.lon, at.lat, 3] for at, _ in fixes]]}
    shapes = [None, {"type": "Point", "coordinates": [1, 1]}, {"geometries": [line]}]
    return json.dumps({"features": [{"geometry": shape} for shape in shapes]}).encode()


def zipped(**files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in files.items():
            opened.writestr(name.replace("_", "."), content)
    return archive.getvalue()


@pytest.mark.parametrize("write", [gpx, kml, kml_track, tcx, geojson, fit])
def test_every_format_gives_the_same_trail_however_it_is_packed(write):
    data = write(WALK)
    for file in (
        data,
        gzip.compress(data),
        zipped(doc_kml=data, icon_png=b"\x89PNG"),
        zipped(ride_fit_gz=gzip.compress(data)),
    ):
        [trail] = read_trails(file)
        assert all(distance(a, b) < 0.1 for a, (b, _) in zip(trail, WALK, strict=True))
        with pytest.raises(PaperfleetError, match="cut off"):
            read_trails(file[: len(file) // 2])


def test_a_damaged_fit_file_is_refused_and_never_misread():
    rng, whole = Random(1), fit(WALK)
    for _ in range(100):
        damaged = bytearray(whole)
        damaged[rng.randrange(14, 60)] ^= rng.randrange(1, 256)
        with pytest.raises(PaperfleetError):
            read_trails(bytes(damaged))


def test_gzip_is_held_to_the_limit_of_a_zip():
    with pytest.raises(PaperfleetError, match="Unzipped"):
        read_trails(gzip.compress(b" " * 30_000_001, 1))


@pytest.mark.parametrize(
    ("write", "gap"),
    [(gpx, 150), (fit, 150), (tcx, 150), (kml_track, 150), (kml, 500), (geojson, 71_000)],
)
def test_a_pause_is_no_trail(write, gap):
    later = walk([(600 + gap, 600), (600 + gap, 0)], start=7200)
    survey = survey_trails(write(WALK + later))
    assert list(map(len, survey.trails)) == [len(WALK), len(later)]
    assert survey.jumps == [pytest.approx(gap, rel=0.01)] and [*survey.notes] == ["trail_jump"]


@pytest.mark.parametrize("seed", range(30))
def test_wild_fixes_are_dropped_and_nothing_else(seed):
    rng, fixes = Random(seed), list(WALK)
    count = rng.choice([1, 1, 2, 5])
    first = rng.choice([0, len(fixes) - count, rng.randrange(8, len(fixes) - 13)])
    for index in range(first, first + count):
        away = rng.choice([900, 5000, 3_000_000]) * (1 + (index - first) / 2)
        fixes[index] = (at(-away, -away), fixes[index][1])
    survey = survey_trails(rng.choice([gpx, kml])(fixes))
    kept = [point for trail in survey.trails for point in trail]
    assert kept == [point for point, time in fixes if (point, time) in WALK]
    assert survey.wild_fixes == count and "wild_fix" in survey.notes


@pytest.mark.parametrize(
    "fixes",
    [
        walk([(0, 0), (20, 0), (20, 3000), (40, 3000)], step=3000),  # drawn by hand
        WALK + walk([(900, 600), (900, 0)], start=1500),  # mapped, with a straight of 300 m
        WALK + walk([(600, 600), (9600, 600)], start=1200, step=600),  # recorded, and then drawn
        WALK + walk([(601, 600), (601, 0)], start=9000),  # a long rest
    ],
)
def test_a_sound_trail_is_left_whole(fixes):
    survey = survey_trails(gpx(fixes))
    assert list(map(len, survey.trails)) == [len(fixes)] and not survey.notes


def test_a_route_counts_only_where_it_leaves_the_track():
    corners = [at(-80, 0), at(600, 600), at(1500, 600)]
    route = "".join(f'<rtept lat="{lat}" lon="{lon}"/>' for lat, lon in corners)
    survey = survey_trails(gpx(WALK).replace(b"<trk>", f"<rte>{route}</rte><trk>".encode()))
    assert survey.trails == [tuple(corners[1:]), tuple(point for point, _ in WALK)]
    assert [*survey.notes] == ["repeated_route"]


def test_longitudes_past_180_are_wrapped():
    fixes = [(Position(-16.8, 179.995 + step / 1000), WALK[step][1]) for step in range(12)]
    [trail] = read_trails(gpx(fixes))
    assert len(trail) == 12 and trail[-1].lon == pytest.approx(-179.994)


def test_a_trail_too_sparse_to_judge_is_kept_with_a_warning():
    survey = survey_trails(gpx(walk([(0, 0), (0, 9000), (7000, 9000)], step=9000)))
    assert len(survey.trails[0]) == 3 and "straight for 9.00 km" in survey.notes["long_leg"]


def test_kml_may_use_a_prefix_that_it_never_declares():
    file = b"""<kml xmlns="http://www.opengis.net/kml/2.2"><Document xsi:schemaLocation="a b">
    <gx:Track><gx:coord>8.9 47.3 0</gx:coord><gx:coord>8.9 47.301 0</gx:coord></gx:Track>
    </Document></kml>"""
    assert read_trails(file) == [((47.3, 8.9), (47.301, 8.9))]
