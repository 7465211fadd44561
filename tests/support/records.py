"""Short records, for tests that need one."""

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.notation.reader import read_record
from paperfleet.notation.summary import game_to_json

RED_FLEET = "battleship A1-A5, cruiser C4-F7, destroyer J1-J3, sub K9-L10"
BLUE_FLEET = "battleship B2-F2, cruiser A9-A12, destroyer I5-K7, sub H11-H12"
SALVO = "C3, C8, G5, H1, L12, E10, E11"
GREEN_SAYS = "One hit on my battleship, two hits on my cruiser and one hit on my destroyer"

# Green's fleet is not given, so Green's words are all that there is to go on.
NOTES = f"""\
Game: paper
Players: Red, Blue, Green
Fleet Red: {RED_FLEET}
Fleet Blue: {BLUE_FLEET}

Round 1, Red, seven shots: {SALVO}
Red: No damage
Blue: No damage
Green: {GREEN_SAYS}
Round 2, Blue, two shots: K9, L10
Red: Two hits on my sub
Blue: No damage
Green: No damage
Blue resigns
"""


def replayed(record):
    return game_to_json(read_record(record).game.public)


def changed(record, old, new):
    assert old in record
    return record.replace(old, new, 1)


def refusal(read, *args):
    with pytest.raises(PaperfleetError) as caught:
        read(*args)
    return caught.value
