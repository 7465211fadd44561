"""`replay`, the page for seals and the companion judge a record alike."""

import pytest

from tests.companion.test_records import START, added, imported, lines_for
from tests.support.command import paperfleet, paperfleet_json
from tests.support.records import BLUE_FLEET

# No destroyer can lie in a corner whose three neighbours were missed.
CORNERED = f"""{START}Round 1: K12, K11, L11
Blue: No damage
Round 2: L12
Blue: One hit on my destroyer
"""
PLAYED = f"{START}Round 1: B2\nBlue: {{}}\nRound 2: G7\nRed resigns\n"
TRUE, FALSE = PLAYED.format("One hit on my battleship"), PLAYED.format("No damage")
REVEAL = f"Fleet Blue: {BLUE_FLEET}\n"


def checked(local, record):
    return local.post("/ui/seal/check", record.encode()).json()


def sheet_of(local, record, lines):
    notebook = imported(local, record)
    return local.post("/ui/companion/sheet", notebook | added(local, notebook, lines)).json()


def test_reports_that_no_fleet_fits_are_refused_by_all_three(local):
    [doubt] = local.post("/ui/companion/doubts", imported(local, CORNERED)).json()
    refusal = {"error": {"code": "impossible_reports", "message": doubt["message"], "line": 7}}
    assert checked(local, CORNERED) == refusal
    assert paperfleet_json("replay", "-", input=CORNERED) == refusal


@pytest.mark.parametrize("lines", [REVEAL, "\n".join(lines_for("Blue", BLUE_FLEET))])
def test_a_false_report_is_the_reporters_and_the_result_stays(local, lines):
    sheet = sheet_of(local, FALSE, lines)
    message = checked(local, FALSE + lines)["error"]["message"]
    assert (sheet["fault"], sheet["winners"]) == (None, ["Blue"])
    assert sheet["false_reports"] == [{"player": "Blue", "round": 1, "message": message}]
    assert [verdict for verdict in sheet["verdicts"] if "Blue" in verdict] == [message]


def test_a_report_that_the_keepers_own_fleet_disproves_is_theirs_to_correct(local):
    notebook = imported(local, TRUE)
    notebook["fleets"]["Red"]["sub"] = "G7-G8"
    sheet = local.post("/ui/companion/sheet", notebook).json()
    assert (sheet["fault"]["code"], sheet["false_reports"]) == ("wrong_report", [])


def test_an_honest_fleet_with_no_seal_gets_its_verdict(local):
    verdict = "Every report of Blue's fits their fleet."
    assert sheet_of(local, TRUE, REVEAL)["verdicts"] == [verdict]
    assert verdict in checked(local, TRUE + REVEAL)["verdicts"]
    assert verdict in paperfleet("replay", "-", input=TRUE + REVEAL).stdout
    beside_a_seal = checked(local, TRUE + REVEAL + lines_for("Red", BLUE_FLEET)[0])["verdicts"]
    assert beside_a_seal[-1].startswith(f"{verdict} Blue has no seal")


def test_only_what_was_written_is_passed_as_true(local):
    shots_alone = checked(local, f"{START}{REVEAL}Round 1: B2")["verdicts"]
    assert not [verdict for verdict in shots_alone if verdict.startswith("Every report of Blue")]
    said = f"{START}{REVEAL}Round 1: B2\nBlue: One hit on my battleship\n"
    assert "Every report of Blue's so far fits their fleet." in checked(local, said)["verdicts"]
    assert "took in round 2" in checked(local, said + "Round 2: C2")["verdicts"][-1]
