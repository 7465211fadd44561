from dataclasses import replace

import pytest

from paperfleet.geo.cache import Attribute, Log
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.position import travel
from paperfleet.geo.series import upkeep
from paperfleet.geo.series.health import check_health
from paperfleet.geo.series.spoilers import find_spoilers
from tests.support.series import SMALL, listed_gpx, series_of

SERIES = series_of(SMALL)
HIT = SERIES.fleet["destroyer"][0]
MISS = next(cell for cell in SERIES.caches if not SERIES.card_in(cell))
DNF, FOUND = "Didn't find it", "Found it"


def download(series=SERIES):
    places = [*series.caches, *series.mysteries]
    return dict(zip(places, read_caches(listed_gpx(series, {})), strict=True))


def logs(*kinds, text=""):
    """Oldest first."""
    return tuple(Log("Red", f"2030-01-{day:02}", kind, text) for day, kind in enumerate(kinds, 1))


def test_a_series_that_is_all_disabled_is_listed_by_what_each_cache_blocks():
    dead = [replace(c, status="disabled", logs=logs(DNF, DNF, DNF)) for c in download().values()]
    troubles = check_health(SERIES, dead).troubles
    blocks = {one.place: one.blocks for one in troubles}
    assert [len(one.blocks) for one in troubles] == [2] * 7 + [1] + [0] * 11
    assert blocks[HIT] == blocks["destroyer"] == ("destroyer", "final")
    assert (blocks["final"], blocks[MISS]) == (("final",), ())
    assert "needs_visit" in [one.code for one in upkeep.refresh(SERIES, dead).warnings]


@pytest.mark.parametrize(
    ("history", "says"),
    [
        (logs(FOUND, DNF, "Write note", DNF), "The last 2 searches failed (2030-01-04)."),
        (logs(FOUND, DNF, DNF)[::-1], "The last 2 searches failed"),
        (logs(DNF), None),
        (logs(DNF, DNF, FOUND), None),
        (logs(DNF, DNF, "Needs Maintenance", "Owner Maintenance"), None),
        (logs("Owner Attention Requested", FOUND), "owner's attention"),
        (logs("needs_maintenance", text="No lid."), '(2030-01-01). "No lid."'),
        (logs("didnt_find", "didnt_find"), "The last 2 searches failed"),
        (logs("DNF it", "DNF it"), "The last 2 searches failed"),
        (logs("needs_archived", "owner_maintenance"), None),
        (logs(FOUND, text="I had no clue in which tree to look."), None),
    ],
)
def test_what_the_logs_say(history, says):
    caches = download()
    caches[HIT] = replace(caches[HIT], logs=history)
    troubles = check_health(SERIES, list(caches.values())).troubles
    assert [says in one.message for one in troubles] == [True] * bool(says)


def test_a_cache_that_is_absent_may_be_archived_unless_it_is_retired_or_most_are_absent():
    caches = download()
    del caches[HIT]
    assert [one.place for one in check_health(SERIES, list(caches.values())).troubles] == [HIT]
    assert not check_health(upkeep.retire(SERIES, HIT).series, list(caches.values())).troubles
    partial = check_health(SERIES, [caches[MISS]])
    assert not partial.troubles and partial.checked == 1 and "not checked" in partial.notes[0]


def test_a_cell_in_the_name_of_another_owners_cache_does_not_make_it_ours():
    caches = {place: replace(cache, owner="Us") for place, cache in download().items()}
    near = travel(caches[HIT].position, 0, 900)
    caches[HIT] = replace(caches[HIT], code="GC777", position=near)
    assert upkeep.refresh(SERIES, list(caches.values())).series.caches[HIT].position == near
    caches[HIT] = replace(caches[HIT], name=f"Canal Walk {HIT}", owner="Them")
    theirs = list(caches.values())
    assert [one.place for one in check_health(SERIES, theirs).troubles] == [HIT]
    assert upkeep.refresh(SERIES, theirs).series.caches[HIT] == SERIES.caches[HIT]


def test_with_no_final_a_hit_blocks_only_its_ship():
    series = series_of(SMALL, has_final=False)
    archived = [replace(cache, status="archived") for cache in download(series).values()]
    assert {one.blocks for one in check_health(series, archived).troubles} == {
        ("destroyer",),
        ("patrol boat",),
        (),
    }


def health_with(place, **changes):
    caches = download()
    caches[place] = replace(caches[place], **changes)
    return check_health(SERIES, list(caches.values()))


def test_logs_that_speak_of_a_card_are_quoted_if_the_cache_holds_one():
    written = [
        (FOUND, "The card is pulp."),
        ("Owner Maintenance", "New card."),
        (FOUND, "There wasn't a <b>card</b> in it."),
        (FOUND, "Discarded some cardboard."),
        (FOUND, "Die Hinweiskarte fehlt."),
        ("Write note", "No CLUES left!"),
    ]
    history = tuple(Log("Red", "", *log, (0, serial)) for serial, log in enumerate(written))
    for place in HIT, "destroyer":
        health = health_with(place, logs=history)
        assert [one["text"] for one in health.as_json()["to_read"]] == [
            "No CLUES left!",
            "Die Hinweiskarte fehlt.",
            "There wasn't a card in it.",
        ]
        assert not health.troubles
        asked = Log("Red", "", "Needs Maintenance", "Card gone.", (0, len(written)))
        health = health_with(place, logs=(*history, asked))
        [trouble] = health.troubles
        assert trouble.message.count('"Card gone."') == trouble.message.count("No CLUES left!") == 1
        assert not health.to_read
    assert not health_with(MISS, logs=history).to_read + health_with("final", logs=history).to_read


@pytest.mark.parametrize("applies", [True, False])
def test_the_needs_maintenance_attribute_stands_without_its_log(applies):
    health = health_with(HIT, logs=logs(FOUND), attributes=(Attribute("42", applies, ""),))
    assert [one.place for one in health.troubles] == [HIT] * applies


@pytest.mark.parametrize("newest_first", [True, False])
@pytest.mark.parametrize(
    "stamps",
    [
        [(3, "06T08:00:00Z"), (2, "06T13:00:00Z"), (1, "06T17:00:00")],
        [(9, "06T19:00:00Z"), (10, "06T19:00:00Z"), (11, "06T19:00:00Z")],
        [("", "07T01:00:00+10:00"), ("", "06T16:00:00Z"), ("", "06T10:00:00.5-07:00")],
    ],
)
def test_logs_go_by_time_and_then_by_id(stamps, newest_first):
    entries = [
        f'<log id="{serial}"><date>2030-06-{time}</date><type>{kind}</type></log>'
        for (serial, time), kind in zip(stamps, (FOUND, DNF, DNF), strict=True)
    ]
    listed = "".join(entries[:: -1 if newest_first else 1]).encode()
    file = listed_gpx(SERIES, {}).replace(b"<logs>", b"<logs>" + listed, 1)
    assert len(check_health(SERIES, read_caches(file)).troubles) == 1


def test_health_and_spoilers_say_how_far_back_they_could_see():
    caches = {place: replace(cache, logs=logs(FOUND, FOUND)) for place, cache in download().items()}
    caches[HIT] = replace(caches[HIT], logs=logs(FOUND, FOUND)[1:])
    caches[MISS] = replace(caches[MISS], logs=logs(FOUND, FOUND, "Publish Listing")[2:])
    notes = check_health(SERIES, list(caches.values())).notes
    assert f"as far as 2030-01-01, but those of {HIT} only to 2030-01-02" in notes[0]
    assert find_spoilers(SERIES, list(caches.values()))[2] == notes
