"""What the first release read rightly is read still, or asked about with its reading on offer."""

from itertools import product

import pytest

from paperfleet.geo.hunt import actions
from paperfleet.geo.hunt.assembly import assemble
from paperfleet.geo.hunt.edits import Edit
from paperfleet.geo.hunt.entries import Entry
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.hunt.state import HuntState

PLACE = "N 46° 17.342 E 007° 05.250"
FORMULA = "N 46 17.AB2 E 007 05.250"

BEFORE = ["", "* ", "+ ", ">> ", "-> ", "x ", "plus ", "north side: ", "Limited edition "]
AROUND = ["{}", "*{}*", "**{}**", "<{}>", "`{}`", "[{}]", "~{}~"]
AFTER = ["", " x", " x x", " +", " -", " ^^", " :D", " times up", " plus a trackable", " - ok"]
AFTER += [" less muggles today", " south of the bridge", " w/ the dog", " limited edition"]


def test_marks_and_words_with_nothing_to_act_on_are_remarks():
    for before, around, after in product(BEFORE, AROUND, AFTER):
        card = before + around.format("A=3") + after
        assert str(assemble([card, "B=4", FORMULA]).position) == PLACE, card


@pytest.mark.parametrize("gap", [" + ", "+", " x ", " * ", " plus ", " -> ", "** **", " // "])
def test_an_operator_between_two_letters_only_parts_them(gap):
    assert str(assemble([f"A=3{gap}B=4!", FORMULA]).position) == PLACE


@pytest.mark.parametrize(
    ("card", "bare", "others"),
    [
        *(
            (card, "A=3", [FORMULA, "B=4"])
            for card in ("A=3!", "A=3 see B", "A=3 - FTF", "A=3 twice checked", "A=3 - (2/3)")
        ),
        (f"{PLACE} ten feet up", PLACE, []),
        (f"Cache C - {FORMULA}, A=3", f"{FORMULA}, A=3", ["B=4"]),
        ("A+B", "", [PLACE]),
    ],
)
def test_what_may_mean_two_things_is_asked_with_the_old_reading_on_offer(card, bare, others):
    def view(*cards):
        entries = (Entry("clue", ship="destroyer", card=text) for text in cards)
        edits = (Edit(str(number), entry) for number, entry in enumerate(entries))
        return actions.view(HuntState(Setup("Old")).changed(edits))

    asked = view(card, *others)
    (problem,) = asked["problems"]
    assert asked["targets"]["destroyer"]["position"] is None
    assert card in problem["message"]
    assert problem["bare"] == {"id": "0", "card": bare}
    assert view(bare, *others)["targets"]["destroyer"]["position"]["text"] == PLACE


@pytest.mark.parametrize("card", ["40.2057 111.6575 west", "minus 40.2057 111.6575", "A=3 or 4"])
def test_no_reading_is_offered_that_would_drop_a_sign_or_a_digit(card):
    (fault,) = assemble([card]).faults
    assert fault.bare is None
