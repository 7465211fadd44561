"""`sheet`, `seal` and `replay`, as they are run."""

import os

import pytest

from tests.support.command import paperfleet, paperfleet_json
from tests.support.pdf import pages_of, text_of
from tests.support.records import BLUE_FLEET, NOTES, RED_FLEET, changed, replayed


@pytest.fixture
def notes(tmp_path):
    (path := tmp_path / "notes.txt").write_text(NOTES)
    return path


def test_replay_with_every_fleet_needs_neither_the_server_nor_numpy(notes):
    green = "battleship C3-G3, cruiser E9-E12, destroyer H1-J1, sub A1-A2"
    notes.write_text(f"{NOTES}Fleet Green: {green}")
    done = paperfleet("replay", notes, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Red: Two hits on my sub. Sunk: sub." in done.stdout
    assert "It is Green's turn, with seven shots.\n" in done.stdout
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "paperfleet.notation.reader" in imported
    assert not imported & {"numpy", "fastapi", "sqlalchemy", "reportlab", "matplotlib"}


def test_replay_as_json():
    assert paperfleet_json("replay", "-", input=NOTES) == replayed(NOTES)
    error = paperfleet_json("replay", "-", input=NOTES + "Round 3: C3")["error"]
    assert (error["code"], error["line"]) == ("already_called", 15)


def test_names_stay_whole_in_a_file_whatever_the_locale():
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = paperfleet("replay", "-", input=NOTES.replace("Green", "Zoë"), env=plain)
    assert "It is Zoë's turn, with seven shots.\n" in done.stdout


def test_a_game_by_post_from_the_seal_to_the_verdict():
    printed = paperfleet("seal", BLUE_FLEET, "--name", "Blue").stdout
    seal, fleet, key = (line.strip() for line in printed.splitlines() if line.startswith("    "))
    record = f"Game: paper\nPlayers: Red, Blue\n{seal}\nRound 1: G7\nBlue: miss\n{fleet}\n{key}\n"
    assert "Blue's fleet matches their seal" in paperfleet("replay", "-", input=record).stdout
    cheated = paperfleet_json("replay", "-", input=changed(record, "H11-H12", "G11-G12"))
    assert cheated["error"]["code"] == "broken_seal"
    again = paperfleet_json("seal", *BLUE_FLEET.split(), "--key", key.removeprefix("Key Blue:"))
    assert f"Seal Blue: {again['seal']}" == seal


def test_a_random_fleet_can_be_sealed():
    sealed = paperfleet_json("seal", "random", "--rules", "classic")
    assert len(sealed["fleet"]) == 5


def test_a_blank_sheet_needs_no_options(tmp_path):
    assert paperfleet("sheet", cwd=tmp_path).stdout == "Wrote sheet.pdf.\n"
    assert "Paper Battleship" in text_of((tmp_path / "sheet.pdf").read_bytes())


def test_a_games_sheet(notes, tmp_path):
    out = tmp_path / "red.pdf"
    assert paperfleet_json("sheet", notes, "--me", "red", "--paper", "A4", "-o", out) == {
        "file": str(out)
    }
    assert RED_FLEET in text_of(out.read_bytes())
    assert round(pages_of(out.read_bytes())[0].mediabox.width) == 595


@pytest.mark.parametrize(
    ("options", "code"),
    [
        (["--paper", "legal"], "unreadable"),
        (["notes.txt", "--grid", "9x9"], "usage"),
        (["notes.txt", "--out", "notes.txt"], "unwritable"),
    ],
)
def test_a_refused_sheet_writes_nothing(notes, options, code):
    assert paperfleet_json("sheet", *options, cwd=notes.parent)["error"]["code"] == code
    assert [path.read_text() for path in notes.parent.iterdir()] == [NOTES]
