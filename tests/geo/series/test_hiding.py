"""Hiding the containers of a series that was built from a draft."""

import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.position import travel
from paperfleet.geo.series import upkeep
from paperfleet.geo.series.advice import advise
from paperfleet.geo.series.checklist import set_stages
from paperfleet.geo.series.copies import compare
from paperfleet.geo.series.mysteries import read_secrets
from paperfleet.geo.series.outputs import all_files
from paperfleet.geo.series.planning.build import build_draft
from paperfleet.geo.series.planning.draft import draft_gpx, read_draft, with_final
from paperfleet.geo.series.series_file import read_series, write_series
from tests.support.pdf import text_of
from tests.support.series import SMALL, listed_gpx

FIXTURES = Path(__file__).parents[2] / "fixtures"
DRAFT = read_draft((FIXTURES / "draft-1.json").read_bytes())
SERIES = build_draft(DRAFT, SMALL)[0]
PLANNED = next(cell for cell in SERIES.caches if SERIES.stage_of(cell) == "planned")


def hide(series, place):
    return upkeep.hide(series, place, travel(series.position_of(place), 30, 40), None, Random(1))


@pytest.mark.parametrize("spot", DRAFT.mysteries, ids=lambda spot: spot.number)
def test_the_owner_chooses_the_final(spot):
    series = build_draft(with_final(DRAFT, spot.number), SMALL)[0]
    assert series.mysteries["final"].secret == spot.position.rounded()
    assert series.spots["final"] == spot.number and len(set(series.spots.values())) == 19


def test_hiding_moves_a_cache_and_ticks_it_off():
    after = hide(SERIES, PLANNED).series
    assert after.position_of(PLANNED) != SERIES.position_of(PLANNED)
    assert after.stage_of(PLANNED) == "hidden" and compare(after, SERIES) == "newer"
    assert not after.events
    live = set_stages(SERIES, {"final": "published"})
    assert [event.kind for event in hide(live, PLANNED).series.events] == ["moved"]
    assert hide(live, "final").series.stage_of("final") == "published"
    with pytest.raises(PaperfleetError, match="retired"):
        hide(upkeep.retire(SERIES, PLANNED).series, PLANNED)


def test_hiding_a_mystery_reaches_its_cards():
    change = hide(SERIES, "patrol boat")
    assert change.to_print and change.series.editions == {"patrol boat": 2}
    assert change.series.stage_of("patrol boat") == "hidden"


def test_the_warning_lasts_until_every_spot_is_hidden():
    def warnings(series):
        return [one.message for one in advise(series) if one.code == "only_planned"]

    nearly = set_stages(SERIES, {place: "hidden" for place in SERIES.in_play if place != PLANNED})
    assert warnings(nearly)[0].startswith("1 spot is only planned")
    assert not warnings(hide(nearly, PLANNED).series)


def test_the_packing_list_keeps_every_number_once_the_caches_are_listed():
    listed = read_caches(listed_gpx(SERIES, {}))
    series = read_series(write_series(upkeep.refresh(SERIES, listed).series))
    printed = text_of(all_files(series)["private/packing-list.pdf"]())
    numbers = re.findall(r"(?:Spot|Mystery) (\d+):", printed)
    assert list(map(int, numbers)) == [SERIES.spots[place] for place in SERIES.in_play]
    of_version_2 = upkeep.refresh(replace(SERIES, spots={}), listed).series
    assert of_version_2.spots == {cell: SERIES.spots[cell] for cell in SERIES.caches}


def test_the_newest_formats_open():
    series = read_series(stored := (FIXTURES / "series-3.json").read_text())
    assert json.loads(write_series(series)) == json.loads(stored)
    assert series.spots["final"] == 17 and Cell(0, 0) in series.spots
    draft = read_draft((FIXTURES / "draft-2.json").read_text())
    assert (draft.final, draft.built, draft.has_final) == (17, series.mark, True)


def test_no_waypoint_shares_a_name_with_one_of_another_series_or_draft():
    """c:geo keys a waypoint by five capitals or digits in a row, or else by its whole name."""

    def waypoints(series):
        return read_caches(all_files(series)["private/secrets.gpx"]())

    other = build_draft(DRAFT, replace(SMALL, title="FINAL FRONTIER"))[0]
    elsewhere = DRAFT.model_copy(update={"trails": [[(1.0, 2.0)]]})
    files = [
        *map(waypoints, (SERIES, other)),
        *(read_caches(draft_gpx(d)) for d in (DRAFT, elsewhere)),
    ]
    names = [waypoint.code for file in files for waypoint in file]
    assert len(set(names)) == len(names) and not re.search("[0-9A-Z]{5}", " ".join(names))
    assert [one.code for one in waypoints(hide(SERIES, "final").series)] == names[:3]
    secrets = read_secrets(waypoints(other), list(other.mysteries))
    assert secrets["final"].position.rounded() == other.mysteries["final"].secret
