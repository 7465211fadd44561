import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperfleet.errors import PaperfleetError
from paperfleet.geo.position import Position, distance, offset
from paperfleet.geo.position_reader import read_pair, read_position

PLACE = (40 + 12.045 / 60, -(111 + 9.45 / 60))


@pytest.mark.parametrize(
    "text",
    [
        "N 40° 12.045 W 111° 09.450",
        "n40 12.045w111 9.45",
        "N 40º 12,045′, W 111º 09,450′",
        "N 40° 12, 045 W 111° 09, 450",
        "N 40 12. 045 W 111 09. 450",
        "N\u00a040°\u00a012.045\nW 111° 09.450",
        "Ｎ ４０° １２.０４５ Ｗ １１１° ０９.４５０",
        "N 40* 12.045 - W 111* 09.450",
        "N 40 12 045 W 111 09 450",
        "W 111° 09.450 N 40° 12.045",
        "40° 12.045' N, 111° 09.450' W",
        "40N 12.045 111W 09.450",
        "4012.045N 11109.450W",
        "North 40 degrees 12.045 minutes, West 111 degrees 9.45 minutes",
        "40 12.045 −111 09.450",
        "40°12′02.7″N 111°09′27″W",
        "N 40° 12' 02,7'' W 111° 09' 27''",
        "40:12:02.7N 111:09:27W",
        "40.20075, -111.1575",
        "40.20075,-111.1575",
        "40,20075; -111,1575",
        "40,20075,-111,1575",
        "40,20075, -111,1575",
        "(40.20075, -111.1575)",
        "40.20075° N 111.1575° W",
        "40.20075North 111.1575West",
        "40. 200750, -111. 157500",
        "40 12.045 Norden 111 09.450 Westen",
        "N 40 12.045 W 111 09.450 by the oak",
        "40 12.045 N 111 09.450 W - next to the bench",
        "geo:40.20075,-111.1575",
        "lat 40.20075 lon -111.1575",
        "Longitude: -111.1575, Latitude: 40.20075",
        "Stage 2: N40 12.045 / W111 09.450",
        "Final at N 40 12.045 W 111 09.450.",
        "N 40 12.045 W 111 09.450 (under the bridge)",
        "N 40 12.045 W 111 09.450 at the foot of the steps",
        "Stage two: N 40 12.045 W 111 09.450, between two oaks",
        "Stage two is at N 40 12.045 W 111 09.450 behind three big rocks",
        "N 40 12.045 W 111 09.450 (inside one of the logs)",
        "40.20075, minus 111.1575",
        "lat 40.20075 and long negative 111.1575",
        "North latitude: 40.20075, West longitude: 111.1575",
        "40.20075 North latitude, 111.1575 West longitude",
        "Latitude (N): 40.20075 Longitude (°W): 111.1575",
        "LatN 40.20075 LonW 111.1575",
        "Lat/Lon: 40.20075, -111.1575",
        "40,20075 -111,1575",
        "N 40,20075° W 111,1575°",
        "lat 40,20075, lon -111,1575",
    ],
)
def test_one_place_however_it_is_typed(text):
    assert read_position(text) == pytest.approx(PLACE, abs=1e-9)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("51 30.000 -0 07.500", (51.5, -0.125)),
        ("-0 30.000 -0 30.000", (-0.5, -0.5)),
        ("S 00° 00.600 E 180° 00.000", (-0.01, 180)),
        ("N 39° 60.000 E 007° 00.000", (40, 7)),
        ("46, -119", (46, -119)),
        ("minus 33.8568 151.2152", (-33.8568, 151.2152)),
        ("Final at minus 33,8568, 151,2152", (-33.8568, 151.2152)),
        ("South latitude: 33.8568, longitude: 151.2152", (-33.8568, 151.2152)),
        ("46,2897, 7,0875", (46.2897, 7.0875)),
        ("46,2897,7,0875", (46.2897, 7.0875)),
        ("46,5 7,25", (46.5, 7.25)),
        ("31U E 500000,0 N 5538630,7", (50, 3)),
        ("31U E 500000 N 5538631", (50, 3)),
        ("31N 500000 5538631", (50, 3)),
        ("31F 500000mE 4461369mN", (-50, 3)),
        ("31S 500000 6681215", (-30, 3)),
        ("31S E 500000 N 3873043", (35, 3)),
    ],
)
def test_signs_edges_and_utm(text, place):
    assert read_position(text) == pytest.approx(place, abs=1e-5)


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("N 50 41.209 O 7 03.518", "ambiguous", "Write E or W"),
        ("50,6868 N 7,0586 O", "ambiguous", "Write E or W"),
        ("Lat N 50,6868 Lon O 7,0586", "ambiguous", "Write E or W"),
        ("Latitude (N): 50.6868 Longitude (O): 7.0586", "ambiguous", "Write E or W"),
        ("S minus 33.8568 E 151.2152", "ambiguous", "minus sign"),
        ("N 40 12.045 W -111 09.450", "ambiguous", "minus sign"),
        ("31S 500000 3873043", "ambiguous", "band"),
        ("31U 500000 1000000", "unreadable", "not in UTM band U"),
        ("99U 500000 5538631", "unreadable", "not a UTM position"),
        ("N 40 12.045", "unreadable", "half"),
        ("40 12.045", "unreadable", "half"),
        ("40,20075", "unreadable", "half"),
        ("N 40 12.045 W 111 09", "unreadable", "not a position"),
        ("N 40 12.045 W 111", "unreadable", "not a position"),
        ("N 40 12.045 S 11 09.450", "unreadable", "not a position"),
        ("40.20075 - 111.1575", "unreadable", "not a position"),
        ("N 40 12.04_ W 111 09.450", "unreadable", "blanks"),
        ("N 40 12.045 W 111 09.45E", "unreadable", "not a position"),
        ("N 40 61.000 W 111 09.450", "unreadable", "too many"),
        ("-111.1575, 40.20075", "unreadable", "swapped"),
        ("40.2, 181.5", "unreadable", "at most 180"),
        ("nan, inf", "unreadable", "not a position"),
        ("", "unreadable", "not a position"),
        ("1" * 300, "too_large", "200 characters"),
    ],
)
def test_what_is_not_one_place_is_refused_with_its_cause(text, code, cause):
    with pytest.raises(PaperfleetError, match=cause) as refusal:
        read_position(text)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "words",
    [
        *("south", "Southern", "northeast", "NW", "westlich", "ouest", "oeste", "negative"),
        *("fifty", "feet", "metres", "20 m", "ten steps", "bearing", "doubled", "NAD27", "+5"),
        *("ten strides uphill", "two trees along", "half a furlong on"),
        *("20 strides left", "vingt pieds devant", "offset", "datum"),
    ],
)
@pytest.mark.parametrize("position", ["N 40 12.045 W 111 09.450", "40.2, 111.1"])
def test_a_word_that_could_change_a_position_is_named_wherever_it_stands(words, position):
    for text, named in (
        (f"Go {words} please: {position}", words),
        (f"{position} go {words} please", f"go {words} please"),
        (f"{position} (going {words})", ""),
    ):
        cause = named and f'(?i)^"{re.escape(named)}" could change'
        with pytest.raises(PaperfleetError, match=cause or None):
            read_position(text)


def test_columns_that_are_swapped_are_noticed():
    assert read_pair("40,20075", "W 111° 09.450") == pytest.approx(PLACE)
    with pytest.raises(PaperfleetError, match="not a latitude"):
        read_pair("E 007° 03.518", "N 50° 41.209")


def test_printing_never_gives_sixty_minutes_or_drops_a_zero():
    assert str(Position(39.9999999, -7.000783)) == "N 40° 00.000 W 007° 00.047"
    assert str(Position(-0.5, -0.0000001)) == "S 00° 30.000 E 000° 00.000"


@settings(max_examples=300)
@given(st.integers(-5_400_000, 5_400_000), st.integers(-10_800_000, 10_800_000))
def test_a_round_trip_loses_nothing(north, east):
    assert read_position(str(Position.from_ticks(north, east))).ticks == (north, east)


def test_distances_are_on_the_ellipsoid():
    assert distance(Position(0, 0), Position(1, 0)) == pytest.approx(110_574.4, abs=0.1)
    assert distance(Position(0, 179.5), Position(0, -179.5)) == pytest.approx(111_319.5, abs=0.1)
    assert offset(Position(0, 179.5), Position(0, -179.5)) == pytest.approx((111_319.5, 0), abs=0.1)


_PIECES = [
    *"NSEWO °'\".,;:-+/(_e",
    "40",
    "111",
    "12.045",
    "0",
    "60",
    "32U ",
    "500000 ",
    "lat",
    "lon",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=2), max_size=14).map("".join))
def test_any_text_gives_a_place_on_earth_or_our_error(text):
    with suppress(PaperfleetError):
        lat, lon = read_position(text)
        assert abs(lat) <= 90 and abs(lon) <= 180


@pytest.mark.parametrize(
    "text",
    [
        "POINT (9.14 51.33)",
        "SRID=4326;Point(9.14 51.33)",
        '"coordinates": [9.14, 51.33]',
        "N 51 20.345 E 009 08.600 - A",
        "N 51 20.345 E 009 08.600 plus seven",
        "N 51 20.345 E 009 08.60²",
        "51.33 9.14 západ",
        "Lon/Lat: 9.14, 51.33",
        "below the equator 33.85, 151.2",
        "N 51 20.345 E 009 08.600 then fifty feet north",
        "N 51 20.345 E 009 08.600 then a stone's throw uphill",
        "N 51 20.345 E 009 08.600 and one minute up",
        "N 51 20.345 E 009 08.600 fünfzig Fuß weiter",
        "N 51 20.345 E 009 08.600 double the minutes",
        "Longitude first: 9.14, 51.33",
        "South latitude: 33.8568 151.2152",
        "N 51 20.345 E 009 08.600 or else: N 51 20.346 E 009 08.600",
        "N 51 20 minus 3 E 009 08 minus 3",
    ],
)
def test_what_may_mean_another_place_is_refused(text):
    with pytest.raises(PaperfleetError):
        read_position(text)
