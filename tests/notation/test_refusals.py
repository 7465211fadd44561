"""A bad record is refused with a code, a line, and words that name the cause."""

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.notation.reader import MAX_LINE, MAX_RECORD_BYTES, read_record
from tests.support.records import GREEN_SAYS, NOTES, RED_FLEET, changed, refusal, replayed


@pytest.mark.parametrize(
    ("added", "code", "line", "words"),
    [
        ("Round 3: A1 A2 A3 A4 A5 A6 A7 A8", "too_many_shots", 15, "seven shots"),
        ("Round 3: A1, C3", "already_called", 15, "C3 was already called in round 1"),
        ("Round 3: A1, A1", "already_called", 15, "twice"),
        ("Round 3: M1", "off_grid", 15, "A1 to L12"),
        ("Round 3: A13", "off_grid", 15, "A13"),
        ("Round 3: A0", "off_grid", 15, "A0"),
        ("Round 3, Red: A1", "not_your_turn", 15, "Green's turn"),
        ("Round 3, Mauve: A1", "unreadable", 15, "Red, Blue and Green"),
        ("Round 4: A1", "unreadable", 15, "Round 3 should come next"),
        ("Round 3: A1, 55", "unreadable", 15, '"55" is not a cell'),
        ("Round 3, two shots: A1", "unreadable", 15, "says two shots"),
        ("Round 3:", "unreadable", 15, "stops short"),
        ("Round 3: A1\nRed: No damage", "wrong_report", 16, "the battleship at A1"),
        ("Round 3: B1\nRed: One hit on my cruiser", "wrong_report", 16, "hit nothing"),
        ("Round 3: B2\nBlue: One hit on my battleship", "wrong_report", 16, "not fired at"),
        ("Round 3: B1\nGreen: Two hits on my sub", "impossible_reports", 16, "one shot"),
        ("Round 3: B1 B3 B4\nGreen: 3 hits on my sub", "impossible_reports", 16, "two cells"),
        ("Round 3: B1\nGreen: One hit", "unreadable", 16, "which ship"),
        ("Round 3: B1\nGreen: One hit on my canoe", "unreadable", 16, "canoe"),
        ("Round 3: B1\nGreen: miss\nGreen: miss", "unreadable", 17, "twice"),
        ("Green: miss", "unreadable", 15, "needs a round"),
        ("Blue resigns", "already_out", 15, "already out"),
        ("Red resigns\nRound 3: A1", "game_over", 16, "Green won"),
        ("Tie", "wrong_report", 15, "not a tie"),
        (f"Fleet Red: {RED_FLEET}", "unreadable", 15, "two fleets"),
    ],
)
def test_bad_moves(added, code, line, words):
    error = refusal(read_record, f"{NOTES}{added}\n")
    assert (error.code, error.line) == (code, line)
    assert words in error.message


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("Game: paper", "Game: chess", "unreadable", 1),
        ("Game: paper", "Game: classic", "too_large", 2),
        ("Game: paper", "Game: paper\nGrid: 27x12", "too_large", 2),
        ("Game: paper", "Game: paper\nGrid: 3x3", "bad_rules", 2),
        ("Game: paper", "Game: paper\nGrid: wide", "unreadable", 2),
        ("Game: paper", "Game: paper\nDiagonals: no", "bad_placement", 4),
        ("Game: paper", "Game: paper\nReports: loud", "bad_rules", 2),
        ("Game: paper", "Game: paper\nShips: tug", "unreadable", 2),
        ("Game: paper", "Game: paper\nGame: paper", "unreadable", 2),
        ("Game: paper\n", "", "unreadable", 2),
        ("Red, Blue, Green", "Red", "too_few_players", 2),
        ("Red, Blue, Green", "Red, Blue, RED", "name_taken", 2),
        ("Red, Blue, Green", "Red, , Green", "unreadable", 2),
        ("Red, Blue, Green", ", ".join("ABCDEFGHIJKLM"), "too_large", 2),
        ("A1-A5", "A1-A4", "bad_placement", 3),
        ("A1-A5", "A1-C5", "bad_placement", 3),
        ("A1-A5", "C1-C5", "bad_placement", 3),
        ("A1-A5", "A9-A13", "off_grid", 3),
        (", sub K9-L10", "", "bad_placement", 3),
        ("sub K9", "canoe K9", "bad_placement", 3),
        ("sub K9-L10", "sub K9-L10, sub K1-L1", "bad_placement", 3),
    ],
)
def test_bad_set_ups(old, new, code, line):
    error = refusal(read_record, changed(NOTES, old, new))
    assert (error.code, error.line) == (code, line)


@pytest.mark.parametrize("data", [b"", b"\n \n", b"\xef\xbb\xbf", b"\xff\xfe", b"# only this\n"])
def test_an_empty_file(data):
    assert "empty" in refusal(read_record, data).message


def test_a_cut_inside_a_line_is_refused_unless_what_is_left_is_whole():
    whole = []
    for end in range(1, len(NOTES)):
        try:
            replayed(NOTES[:end])
        except PaperfleetError:
            continue
        if "\n" not in NOTES[end - 1 : end + 1]:
            whole.append(NOTES[:end].splitlines()[-1].strip())
    assert list(dict.fromkeys(line for line in whole if not line.startswith("Players"))) == [
        "Round 1, Red, seven shots: C3, C8, G5, H1, L12, E10, E1",
        "Green: One hit on my battleship",
        f"Green: {GREEN_SAYS.partition(' and')[0]}",
        "Round 2, Blue, two shots: K9, L1",
        "Red: Two hit",
        "Red: Two hits",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_cut_inside_a_character(encoding):
    error = refusal(read_record, f"{NOTES}Round 3, Zoë".encode(encoding)[:-1])
    assert error.code == "unreadable"
    assert "cut off" in error.message or error.line == len(NOTES.splitlines()) + 1


def test_limits():
    assert refusal(read_record, NOTES + "\n" * MAX_RECORD_BYTES).code == "too_large"
    error = refusal(read_record, NOTES + "#" * (MAX_LINE + 1))
    assert (error.code, error.line) == ("too_large", 15)


@pytest.mark.parametrize(
    ("report", "reason"),
    [
        ("Two hits on my destroyer", "That is two hits from one shot."),
        ("B2 hit my destroyer", "B2 was not in the salvo."),
    ],
)
def test_why_a_report_is_impossible_is_a_whole_sentence(report, reason):
    with pytest.raises(PaperfleetError) as refused:
        read_record(
            f"Game: classic\nReports: cell\nPlayers: Red, Blue\nRound 1: A1\nBlue: {report}"
        )
    assert refused.value.message == f"No fleet fits Blue's reports as of round 1. {reason}"
