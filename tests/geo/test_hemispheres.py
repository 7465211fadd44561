import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.geo.files.reader import read_caches


def position_in(header, row):
    [cache] = read_caches(f"Name,{header}\nOak,{row}\n".encode())
    assert cache.name == "Oak"
    return cache.position


@pytest.mark.parametrize(
    ("header", "signs"),
    [
        ("Latitude (N),Longitude (W)", (1, -1)),
        ("Lat N,Lon W", (1, -1)),
        ("Latitude (°S),Longitude (°E)", (-1, 1)),
        ("Latitude °S,Longitude ºW", (-1, -1)),
        ("lat_s,lon-w", (-1, -1)),
        ("LatS,LonW", (-1, -1)),
        ("South latitude,West longitude", (-1, -1)),
        ("Latitude [deg south],Longitude (decimal degrees west)", (-1, -1)),
        ("Degrees North,Degrees West", (1, -1)),
        ("S,W", (-1, -1)),
        ("Südbreite,Westlänge", (-1, -1)),
        ("LAT,LONW", (1, -1)),
        ("Lat (degs),Lon (degw)", (1, -1)),
        ("südliche Breite,Länge (O)", (-1, 1)),
        ("Latitude Nord,Longitude Ouest", (1, -1)),
        ("Lat,Lon (west positive)", (1, -1)),
        ("Coordinates (S/W)", (-1, -1)),
        ("Lat,Lon\n,(°S),(°W)", (-1, -1)),
        ("Lat,Lon\n-,deg N,W", (1, -1)),
        ("Lat (N/S),Lon (E/W)", (1, 1)),
        ("Lat (d m s),Lon (WGS 84)", (1, 1)),
        ("Lat (south is negative),Lon (+E/-W)", (1, 1)),
        ("Lat (-S),Lon (negative = west)", (1, 1)),
    ],
)
def test_a_headers_hemisphere_is_used(header, signs):
    assert position_in(header, "46.25,119.5") == (46.25 * signs[0], 119.5 * signs[1])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Lat,N/S,Lon,E/W", "46.25,S,119.5,w"),
        ("Latitude,Latitude Ref,Longitude,Longitude Ref", "46.25,South,119.5,West"),
        ("Hemisphere,Latitude,Hemisphere,Longitude", "S,46.25,W,119.5"),
        ("Lat,,Lon", "46.25,S,119.5,W"),
        ("Lat,Dir,Lon,Dir", "46.25,S,119.5,W"),
        ("Lat,Lon", "-46.25,119.5,W"),
        ("Lat N/S,Lat,Lon E/W,Lon", "S,46.25,W,119.5"),
        ("Lat (S),Lon (W)", "46° 15.000,W 119° 30.000"),
        ("Lat (N),Lon (E)", "-46.25,119.5 W"),
        ("Latitude (°S),Longitude (°W)", "-46.25,-119.5"),
        ("Position (S/W)", '"46.25, -119.5"'),
    ],
)
def test_so_is_a_column_of_letters_and_a_values_own(header, row):
    assert position_in(header, row) == (-46.25, -119.5)


def test_a_lone_letter_under_another_heading_is_no_hemisphere():
    assert position_in("Box,Lat,Lon,Side", "S,46.25,119.5,W") == (46.25, 119.5)


def test_posted_columns_and_a_lone_column_have_their_own():
    file = b"Lat S;Lon W;Posted lat (S);Posted lon (W)\n1,5;2,5;1,6;2,6"
    assert [(one.position, one.posted) for one in read_caches(file)] == [
        ((-1.5, -2.5), (-1.6, -2.6))
    ]
    assert read_caches(b"Position (N/W)\n46.25, 119.5")[0].position == (46.25, -119.5)


@pytest.mark.parametrize(
    ("header", "row", "cause", "line"),
    [
        ("Lat,Lon (W)", "51.5,0.02\nElm,51.5,-0.01", "Under W, a minus sign", 3),
        ("Lat,Lon (W)", "51.5,-0.02\nElm,51.5,0.01", "Under W, a minus sign", 3),
        ("Lat,Lon (west positive)", "46.25,-119.5", "Under W, a minus sign", 2),
        ("Lat,Longitude (O)", "46.25,119.5", r"Longitude \(O\)", 1),
        ("Lat,Lon (+W/-E)", "46.25,119.5", "hemisphere clear", 1),
        ("Lat,Lon,E/W", "46.25,119.5,left", '"left" is no hemisphere', 2),
        ("Start lat,Start lon W", "46.2501,119.5001", "Start lon W", 1),
    ],
)
def test_a_hemisphere_in_doubt_is_refused(header, row, cause, line):
    with pytest.raises(PaperfleetError, match=cause) as refusal:
        position_in(header, row)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    "sign",
    ["minus", "Oak minus", "Oak - minus", "Oak: minus", "negative", "Oak,menos", "Oak moins"],
)
def test_with_no_header_a_sign_in_words_is_not_taken_for_a_name(sign):
    assert read_caches(f"{sign} 33.8568, 151.2152".encode())[0].position == (-33.8568, 151.2152)


@pytest.mark.parametrize(
    "row",
    [
        "Oak,South,33.8568,151.2152",
        "Oak;46.2897;119.1341;W",
        "Oak;46.2897;119.1341;(W)",
        "Oak,minus,33.8568,151.2152",
        "33.8568,151.2152,southern hemisphere",
    ],
)
def test_with_no_header_a_letter_apart_from_its_number_is_refused(row):
    with pytest.raises(PaperfleetError, match="may be a hemisphere"):
        read_caches(row.encode())


@pytest.mark.parametrize(
    "row",
    [
        "Oak south latitude: 33.8568, 151.2152",
        "Oak lon/lat: 9.1401, 51.3301",
        "Oak neg 33.8568, 151.2152",
        "Oak: N 46 17.382 W 119 08.047, then fifty feet north",
    ],
)
def test_with_no_header_words_that_change_the_position_are_not_taken_for_a_name(row):
    with pytest.raises(PaperfleetError):
        read_caches(row.encode())


@pytest.mark.parametrize("name", ["Ten Mile Creek North", "5 m north of the oak", "Far West"])
def test_with_no_header_a_name_may_have_a_direction(name):
    [cache] = read_caches(f"{name}: N 46 15.000 W 119 30.000".encode())
    assert (cache.name, cache.position) == (name, (46.25, -119.5))
