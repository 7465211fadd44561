"""A record as people type and save it reads the same as a clean one."""

import codecs

import pytest

from tests.support.records import GREEN_SAYS, NOTES, SALVO, changed, replayed

WAYS = {
    SALVO: [
        "c 3, c 8, g 5, h 1, l 12, e 10, e 11",
        "c 3 c 8 g 5 h 1 l 12 e 10 e 11",
        "C-3 C-8 G-5 H-1 L-12 E-10 E-11",
        "C–3; C—8; G‑5; H−1; L–12; E–10; E–11;",
        "C3,C8,G5,H1,L12,E10,E11.",
        "C3, C8, G5, H1, L12, E10, and E11",
        "“C3, C8, G5, H1, L12, E10, E11”",
        "C03\tC08\u00a0G05  H01 L12 E10 E11 # a guess",
        "Ｃ３，Ｃ８，Ｇ５，Ｈ１，Ｌ１２，Ｅ１０，Ｅ１１",
    ],
    "Round 1, Red, seven shots: ": [
        "Round 1: ",
        "Round 1. ",
        "Round 1, Red: ",
        "Round 1, 7 shots: ",
        "Round 1 (Red): ",
        "Round one, Red fires: ",
        "Round #1: Red: ",
        "Round 1 — Red — seven shots — ",
        "Round 1—Red—",
        "Round 1 , Red , seven shots : ",
        "Round 1, Red, seven shots ",
    ],
    f"Green: {GREEN_SAYS}": [
        f'Green reports "{GREEN_SAYS}."',
        f"Green reports: “{GREEN_SAYS}”.",
        f"Green said ‘{GREEN_SAYS}!’",
        f"Green—{GREEN_SAYS} # ouch",
        "Green: 2 hits on my cruiser; 1 hit on my destroyer; 1 hit on my battleship",
        "Green: A hit on battleship, two on cruiser, & one on the destroyer",
        "Green: Hit my battleship. Hit my cruiser twice. Hit my destroyer once.",
    ],
    "Green: No damage": [
        "Green: miss",
        "Green: Miss!",
        'Green reports "No damage."',
        "Green reports no damage",
        "Green: (no hits)",
        "Green: You missed. # phew",
        "",
    ],
    "Red: Two hits on my sub": [
        "Red: You sank my sub!",
        "Red: 2 hits on my submarine (sunk)",
        "Red: Two hits on my sub. Sunk: sub.",
        "Red: Two hits on my sub, and it's sunk",
        "",
    ],
    "Blue resigns": ["Blue resigns.", "Blue resigned # dinner", "Blue: I resign", "Blue — resigns"],
    "Game: paper": [
        "Reunion 2024\n============\n\nGame: paper",
        "Fleet week: the final\nRound 2 of the cup: July\nGame : Paper Battleship.",
        "# Kept by Red\nGame: “paper” # as ever\nGrid: 12 × 12",
    ],
    "Players: Red, Blue, Green": [
        "Players: Red, Blue and Green.",
        "Players: Red, Blue, and Green",
        "Players: Red and Blue and Green",
        "Players:Red;Blue;Green # by age",
        "Players: “Red”, “Blue” and “Green”",
    ],
    "Fleet Red: battleship A1-A5, cruiser C4-F7": [
        "Fleet Red: battleship A5-A1, cruiser F7-C4",
        "Fleet Red: cruiser c 4 - f 7; battleship A-1–A-5",
        "Red’s fleet: Battleship: A1 to A5, Cruiser: C4 D5 E6 F7",
        "Fleet Red — battleship A1—A5 and cruiser (C4..F7)",
    ],
}


@pytest.mark.parametrize(
    ("clean", "typed"), [(clean, typed) for clean, ways in WAYS.items() for typed in ways]
)
def test_ways_of_typing(clean, typed):
    assert replayed(changed(NOTES, clean, typed)) == replayed(NOTES)


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title, str.swapcase])
def test_any_letter_case(case):
    players = "Players: Red, Blue, Green"
    assert replayed(changed(case(NOTES), case(players), players)) == replayed(NOTES)


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n", " \t\n  ", "\n\n", "\u2028"])
def test_any_line_ends(line_end):
    assert replayed(NOTES.replace("\n", line_end).encode()) == replayed(NOTES)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_any_encoding(mark, encoding):
    record = NOTES.replace("Green", "Zoë").replace("A1-A5", "A1–A5")
    assert replayed(mark + record.encode(encoding))["turn"] == "Zoë"


def test_no_final_line_end():
    assert replayed(NOTES.rstrip()) == replayed(NOTES)


def test_an_initial_keeps_its_full_stop():
    assert replayed("Game: paper\nPlayers: Al, Bo Jr.\nAl resigns")["winners"] == ["Bo Jr."]


def test_a_player_with_a_one_letter_name_is_not_taken_for_a_cell():
    record = "Game: paper\nPlayers: C, D\nRound 1 - C-3, D-4\nRound 2, D: D 5"
    assert [played["shots"] for played in replayed(record)["rounds"]] == [["C3", "D4"], ["D5"]]
