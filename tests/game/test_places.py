"""The finishing order."""

from tests.support.records import replayed

TABLE = """\
Game: paper
Players: Red, Blue, Green, Gold
Fleet Red: battleship A1-A5, cruiser B1-B4, destroyer C1-C3, sub L11-L12
Fleet Blue: battleship A1-A5, cruiser B1-B4, destroyer C1-C3, sub D1-D2
Fleet Green: battleship A1-A5, cruiser B1-B4, destroyer C1-C3, sub D1-D2
Fleet Gold: battleship H1-H5, cruiser I1-I4, destroyer J1-J3, sub K1-K2
"""
SINK_BLUE_AND_GREEN = """\
Round 1, Red: A1 A2 A3 A4 A5 B1 B2
Round 2, Blue: B3 B4 C1 C2
Round 3, Green: C3 D1
"""


def test_those_who_go_out_together_share_a_place():
    record = f"{TABLE}Gold resigns\n{SINK_BLUE_AND_GREEN}"
    assert "places" not in replayed(record)
    places = replayed(f"{record}Round 4, Red: D2\n")["places"]
    assert list(places.items()) == [("Red", 1), ("Blue", 2), ("Green", 2), ("Gold", 4)]


def test_a_resignation_counts_from_its_own_moment_and_a_tie_shares_first_place():
    ends = "Round 4, Gold: G1\nRound 5, Red: D2\nRed resigns\n"
    places = replayed(TABLE + SINK_BLUE_AND_GREEN + ends)["places"]
    assert places == {"Gold": 1, "Red": 2, "Blue": 3, "Green": 3}
    places = replayed(f"{TABLE}Red resigns\nGold resigns\n")["places"]
    assert places == {"Blue": 1, "Green": 1, "Gold": 3, "Red": 4}
