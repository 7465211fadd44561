import math
from itertools import combinations, pairwise, product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperfleet.errors import PaperfleetError
from paperfleet.geo.cache import Cache
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.files.trails import Survey, survey_trails
from paperfleet.geo.position import Position, distance
from paperfleet.geo.series.planning.build import build_draft
from paperfleet.geo.series.planning.draft import draft_gpx, read_draft, write_draft
from paperfleet.geo.series.planning.neighbours import neighbours_in
from paperfleet.geo.series.planning.propose import propose
from tests.support.series import FULL, HOME, SMALL, at, others_gpx, trails_gpx

DRAFT = (Path(__file__).parents[2] / "fixtures/draft-1.json").read_text()


def planned(metres, count, others=(), seed=1):
    waypoints = read_caches(others_gpx(*others), children=True) if others else []
    return propose(survey_trails(trails_gpx([(0, 0), (0, metres)])), waypoints, count, Random(seed))


@settings(max_examples=12, deadline=None)
@given(
    st.sampled_from([HOME, Position(0.001, -0.001), Position(-45, 179.99), Position(78, 15)]),
    st.integers(0, 999),
)
@pytest.mark.slow
def test_spots_lie_on_the_trails_and_clear_of_everything(origin, seed):
    rng = Random(seed)
    places = [at(rng.uniform(0, 3000), rng.uniform(0, 3000), origin) for _ in range(38)]
    trails, others = [tuple(places[:9]), tuple(places[9:18])], places[18:]
    draft, _ = propose(Survey(trails), [Cache("GC1", "Theirs", place) for place in others], 16, rng)
    spots = [spot.position.rounded() for spot in draft.spots]
    assert (len(draft.caches), len(draft.mysteries)) == (16, 6)
    assert (
        min(distance(*pair) for pair in [*combinations(spots, 2), *product(spots, others)]) > 170.9
    )
    legs = [(*leg, distance(*leg)) for trail in trails for leg in pairwise(trail)]
    for spot in spots:
        assert min(distance(a, spot) + distance(spot, b) - length for a, b, length in legs) < 4


def test_spots_on_a_scrap_of_trail_far_from_the_rest_are_warned_of():
    survey = Survey([(at(0, 0), at(0, 3500)), (at(70_000, 0), at(70_000, 200))])
    draft, advice = propose(survey, [], 17, Random(1))
    assert sum(distance(spot.position, HOME) > 50_000 for spot in draft.spots) == 2
    assert [one.code for one in advice] == ["full_trails", "far_away"]


def test_a_trail_is_used_to_its_end_and_a_short_one_names_a_smaller_game():
    assert [one.code for one in planned(105 * 173, 100)[1]] == ["full_trails"]
    with pytest.raises(PaperfleetError, match=r"Only 47 of the 106 .* 6x6, with 36") as error:
        planned(8000, 100)
    assert error.value.code == "no_room" and len(planned(8000, 41)[0].caches) == 41
    with pytest.raises(PaperfleetError, match="too few for a game"):
        planned(500, 100)


@pytest.mark.parametrize(
    ("kind", "blocks"),
    [
        ("Geocache|Traditional Cache", True),
        ("Geocache|Multi-cache", True),
        ("Waypoint|Physical Stage", True),
        ("Waypoint|Final Location", True),
        ("Waypoint|Parking Area", False),
        ("Waypoint|Virtual Stage", False),
        ("Geocache|Earthcache", False),
        ("Geocache|Event Cache", False),
        ("Geocache|Unknown Cache", False),
    ],
)
def test_only_a_container_takes_room(kind, blocks):
    others = [(at(20, north), kind) for north in range(0, 4000, 200)]
    if blocks:
        with pytest.raises(PaperfleetError, match="Only 0 of"):
            planned(3900, 16, others)
    else:
        codes = [one.code for one in planned(3900, 16, others)[1]]
        assert ("near_puzzle" in codes) == ("Unknown" in kind)


def test_with_room_a_puzzle_is_avoided_and_a_gap_does_not_mean_a_mystery():
    puzzles = [(at(0, north), "Geocache|Unknown Cache") for north in (9000, 20000)]
    draft, advice = planned(60_000, 100, puzzles)
    assert not advice
    assert all(distance(s.position, p) > 170 for s in draft.spots for p, _ in puzzles)
    gaps = [distance(a.position, b.position) for a, b in pairwise(draft.caches)]
    assert sum(gap > 300 for gap in gaps) > 18 and math.fsum(gaps) < 33_000
    assert len({round(gap, -1) for gap in gaps if gap < 300}) > 5
    assert draft.mysteries != planned(60_000, 100, puzzles, seed=2)[0].mysteries


def test_a_draft_of_version_1_becomes_a_series_with_what_is_hidden():
    draft = read_draft(DRAFT.encode("utf-16"))
    assert read_draft(write_draft(draft)) == draft and len(read_caches(draft_gpx(draft))) == 22
    series, advice = build_draft(draft, SMALL)
    assert {cache.position for cache in series.caches.values()} == {
        s.position for s in draft.caches
    }
    assert series.mysteries["destroyer"].secret == draft.mysteries[-1].position.rounded()
    [cell] = [cell for cell, cache in series.caches.items() if cache.name == "Spot 1"]
    assert series.stages == {cell: "hidden", "destroyer": "hidden"}
    assert advice[0].code == "only_planned" and advice[0].message.startswith("17 spots")
    assert [one.message for one in advice[1:]] == [
        "This game has no use for Mystery 19, Mystery 20 and Mystery 21.",
        "Spot 1 is 100 m from Old Oak (GC7B1). Caches must be at least 161 m apart.",
    ]
    with pytest.raises(PaperfleetError, match=r"needs 100 spots .* has 16 and 6"):
        build_draft(draft, FULL)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version":1', '"version":3', "newer"),
        ('"version":1', '"version":2,"final":1', "one of the draft's mysteries"),
        ('"number":2,', '"number":1,', "same number"),
        ('"lat":40', '"lat":140', "spots.0.lat"),
        ("}]}", "", "cut off"),
    ],
)
def test_a_damaged_draft_is_refused(old, new, cause):
    with pytest.raises(PaperfleetError, match=cause):
        read_draft(DRAFT.replace(old, new, 1))


def test_a_puzzle_that_cgeo_marks_as_solved_always_takes_room():
    file = others_gpx(
        (at(0, 900), "Geocache|Unknown Cache"), (at(900, 0), "Waypoint|Original Coordinates")
    )
    for name, certain in (b"OR7B0", True), (b"OR999", False):
        waypoints = read_caches(file.replace(b"GC7B1", name), children=True)
        assert [one.certain for one in neighbours_in(waypoints)] == [certain]
