import json
import re
import shlex
from pathlib import Path

import pytest

from paperfleet.cli.main import main
from paperfleet.errors import PaperfleetError
from paperfleet.geo.series.folder import write_folder
from paperfleet.geo.series.series_file import read_series
from tests.support.pdf import text_of
from tests.support.recordings import gpx, walk
from tests.support.series import SMALL, at, files, listed_gpx, others_gpx, series_of, trails_gpx

BUILD = ("build", "caches.csv", "--secrets", "secrets.csv", "--out", "deep/out", "--grid", "4x4")
BUILD += ("--ships", "destroyer 3, patrol boat 2")
SERIES = Path("deep/out/private/series.json")


@pytest.fixture
def geo(tmp_path, monkeypatch, capsys):
    """Runs `paperfleet geo` in a folder with a small game's two files."""
    monkeypatch.chdir(tmp_path)
    for name, data in zip(("caches.csv", "secrets.csv"), files(), strict=True):
        Path(name).write_bytes(data)

    def run(*args, as_json=True):
        monkeypatch.setattr(
            "sys.argv", ["paperfleet", "geo", *map(str, args), *["--json"] * as_json]
        )
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert bool(ended.value.code) == bool(re.sub("Note: .*\n", "", printed.err))
        return json.loads(printed.out) if as_json else printed.out + printed.err

    return run


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_position_and_caches(geo):
    assert geo("position", "N 40 12.345 W 111 39.450") == {"lat": 40.20575, "lon": -111.6575}
    assert geo("position", "-33.5,", "-70.25") == {"lat": -33.5, "lon": -70.25}
    assert geo("position", "N 40 12.345")["error"]["code"] == "unreadable"
    assert [cache["cell"] for cache in geo("caches", "caches.csv")["caches"][:2]] == ["A1", "A2"]
    assert "With a cell: 16" in geo("caches", "caches.csv", as_json=False)


def test_the_demo_is_a_whole_series_that_its_cards_win(geo):
    assert geo("demo")["warnings"] == []
    cards = geo("cards", "sample-series/private/series.json")["cards"]
    assert [card["cache"] == "mystery" for card in cards] == [False] * 17 + [True] * 5
    assert {path.name for path in Path("sample-series/private").iterdir()} >= {
        *("cards-letter.pdf", "cards-a4.pdf", "packing-list.pdf", "answer-grid.pdf", "map.pdf"),
        *("reviewer-note.txt", "report.txt", "series.json"),
    }
    Path("log").write_text(geo("cards", "sample-series", as_json=False) + "Found final")
    assert geo("hunt", "log")["won"]


def test_a_fleet_by_hand_with_sums_and_no_final(geo):
    fleet = "destroyer A1-A3, patrol boat C4-D4"
    built = geo(*BUILD, "--fleet", fleet, "--split", "sums", "--no-final")
    cards = geo("cards", SERIES)["cards"]
    assert [card["cache"] for card in cards] == ["A1", "A2", "A3", "C4", "D4"]
    assert all(card["text"].startswith("Sum ") for card in cards)
    assert geo("report", SERIES) == built and built["one_card_short"][0]["spots"] > 100_000


def test_a_series_is_never_overwritten_silently_and_never_lost(geo):
    geo(*BUILD)
    first = contents("deep")
    assert geo(*BUILD)["error"]["code"] == "exists" and contents("deep") == first
    geo(*BUILD, "--replace", "--no-final")
    assert (SERIES.parent / "earlier/series-1.json").read_bytes() == first[SERIES]
    assert not Path("deep/out/public/listings/mystery-final.txt").exists()
    earlier = SERIES.parent / "earlier/series-1.json"
    assert geo("files", earlier, "--out", "deep/out")["error"]["code"] == "exists"
    geo("files", earlier, "--out", "again")
    assert sorted(contents("again").values()) == sorted(first.values())
    SERIES.write_text('{"format": "paperfleet series", "version": 99}')
    assert geo(*BUILD, "--replace")["error"]["code"] == "newer_format"


@pytest.mark.parametrize(
    ("file", "old", "new", "message", "line"),
    [
        ("caches.csv", b"A2,N", b"A2,X", 'caches.csv: "Sample Battleship - A2": "X 40', 3),
        ("caches.csv", b"A2", b"A1", "caches.csv: A1 is doubled", None),
        ("secrets.csv", b"final", b"end", "secrets.csv: There is no secret position", None),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(geo, file, old, new, message, line):
    Path(file).write_bytes(Path(file).read_bytes().replace(old, new))
    error = geo(*BUILD)["error"]
    assert error["message"].startswith(message) and error.get("line") == line
    assert not Path("deep").exists()


def test_a_full_disk_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    write_folder(series_of(SMALL), tmp_path)
    before, write = contents(tmp_path), Path.write_bytes

    def fill_up(path, data):
        if path.name == "D4.txt":
            raise OSError(28, "No space left on device")
        write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(PaperfleetError, match="No space"):
        write_folder(series_of(SMALL, seed=2), tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_upkeep_over_the_years(geo):
    geo(*BUILD, "--split", "sums", "--seed", "1")
    before = contents("deep")
    assert len(geo("move", SERIES, "Patrol Boat", "40.21,", "-111.61", "--dry-run")["changed"]) == 1
    assert contents("deep") == before
    [card] = geo("move", SERIES, "Patrol Boat", "40.21,", "-111.61")["changed"]
    assert card in geo("cards", SERIES)["cards"]
    reprint = geo("reprint", SERIES, card["cache"], "destroyer")["file"]
    assert card["text"] in text_of(Path(reprint).read_bytes())
    assert "no card in the final" in geo("reprint", SERIES, "final", as_json=False)
    assert card["text"] in geo("retire", "deep/out", card["cache"], as_json=False)
    assert card["text"] in Path("deep/out/public/listings/mystery-final.txt").read_text()

    hit = geo("cards", SERIES)["cards"][0]["cache"]
    Path("fresh.gpx").write_bytes(listed_gpx(read_series(SERIES.read_bytes()), {hit: ["Hit!"]}))
    assert "say hit, and it is one" in geo("spoilers", SERIES, "fresh.gpx", as_json=False)
    geo("refresh", SERIES, "fresh.gpx")
    assert "GC9A018" in Path("deep/out/public/caches.gpx").read_text()


@pytest.mark.parametrize("count", [16, 25, 49])
def test_the_command_that_a_small_plan_suggests_builds_it(geo, count):
    Path("trails.gpx").write_bytes(trails_gpx([(0, 0), (0, 12_000)]))
    said = geo("plan", "trails.gpx", "--count", count, "--out", "my draft.json", as_json=False)
    assert "error" not in geo(*shlex.split(said.split("paperfleet geo ")[-1]))
    assert len(read_series(Path("FOLDER/private/series.json").read_bytes()).caches) == count


@pytest.mark.slow
def test_from_trails_to_a_series_that_is_ticked_off_and_checked(geo):
    Path("trails.gpx").write_bytes(trails_gpx([(0, 0), (0, 7000)]))
    Path("others.gpx").write_bytes(others_gpx((at(0, 500), "Geocache|Traditional Cache")))
    assert geo("plan", "trails.gpx")["error"]["code"] == "no_room"
    plan = ("plan", "trails.gpx", "--avoid", "others.gpx", "--count", 16, "--out", "draft.json")
    spots = geo(*plan)
    assert (len(spots["caches"]), len(spots["mysteries"])) == (16, 6)
    assert geo(*plan)["error"]["code"] == "exists"
    assert geo("build", "caches.csv", *BUILD[4:])["error"]["code"] == "usage"
    built = geo("build", "draft.json", *BUILD[4:])
    assert [warning["code"] for warning in built["warnings"]] == ["only_planned", "left_out"]
    series = read_series(SERIES.read_bytes())
    assert series.split == "sums"
    assert series.mysteries["destroyer"].secret.as_json() == spots["mysteries"][0]

    geo("checklist", SERIES, "all", "--mark", "hidden")
    assert geo("checklist", SERIES, "a1", "--mark", "published")["stages"]["A1"] == "published"
    assert "19 hidden, 1 submitted, 1 published" in SERIES.with_name("checklist.txt").read_text()
    hit = str(series.fleet["destroyer"][0])
    Path("fresh.gpx").write_bytes(listed_gpx(series, {hit: ["The card is missing."]}))
    health = geo("health", SERIES, "fresh.gpx")
    [log] = health["to_read"]
    assert (log["cache"], log["text"], health["troubles"]) == (hit, "The card is missing.", [])


def test_a_copy_of_a_hosted_series_says_so(geo):
    copy = Path(__file__).parents[2] / "fixtures/series-2.json"
    assert "a series that is online" in geo("cards", copy, as_json=False)


def test_a_plan_says_what_it_left_out_and_a_draft_remembers_its_final(geo):
    Path("walk.gpx").write_bytes(gpx(walk([(0, 0), (0, 6000)]) + walk([(900, 0), (900, 400)])))
    plan = ("plan", "walk.gpx", "--count", "16")
    assert geo(*plan, as_json=False).startswith("By the listing guidelines")
    assert "That is left out" in geo("plan", "walk.gpx")["error"]["message"]
    planned = geo(*plan, "--no-final", "--out", "draft.json")
    assert len(planned["mysteries"]) == 5 and planned["warnings"][0]["code"] == "trail_jump"

    build = ("build", "draft.json", *BUILD[4:], "--replace")
    geo(*build)
    assert not read_series(SERIES.read_bytes()).has_final
    assert "and 3 is not" in geo(*build, "--final-spot", "3")["error"]["message"]
    geo(*build, "--final-spot", "17")
    geo("move", SERIES, "final", at(50, 50), "--hidden")
    series = read_series(SERIES.read_bytes())
    assert (series.spots["final"], series.stages) == (17, {"final": "hidden"})
