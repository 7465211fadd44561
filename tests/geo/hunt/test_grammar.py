"""Every character of a card counts: a formula is used whole, or refused."""

import re
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.assembly import assemble
from paperfleet.geo.hunt.cards import read_card
from paperfleet.geo.hunt.log import read_log
from paperfleet.geo.hunt.status import assess

NORTH = "N 51 20.345"
LETTERS = "A=21 B=4 C=3"


def east(formula, letters=LETTERS):
    return assemble([f"{NORTH} {formula}", letters])


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("E 009 08.600 - A", "08.579"),
        ("E 009 08.600-A", "08.579"),
        ("E 009 08.600 – A – B, good luck", "08.575"),
        ("E 009 08.600+A*B", "08.684"),
        ("E 009 08.600 : B", "08.150"),
        ("E 009 08.600÷B - by the oak", "08.150"),
        ("E 009 08.100 x B", "08.400"),
        ("E 009 08.060 - A", "08.039"),
        ("E 009 08.600-50", "08.550"),
        ("E 009 08.B0C + A", "08.424"),
        ("E 009 08.(B+1)(C)0-A", "08.509"),
        ("E 009 08.(A+100)+20", "08.141"),
        ("E 009 08.A*A", "08.441"),
        ("E 009 08.A²", "08.441"),
        ("E 009 08.(B^B)", "08.256"),
        ("E 009 08.(C**5)", "08.243"),
        ("E 009 08.(100+B²)", "08.116"),
        ("E 009 08.(2¹⁰-100)", "08.924"),
        ("E 009 08.(-A+200)", "08.179"),
        ("E 009 08.(A:3)(B:2)[C·2]", "08.726"),
        ("E 009 08.( A:7 )00", "08.300"),
        ("E 009 08.100 + A:7", "08.103"),
        ("E (A:7+6) (A:3).600 (A:21)", "07.600"),
        ("E 009 08.(0.5*B)00", "08.200"),
        ("E 009 B+C.600", "07.600"),
        ("E 009 A - B.600", "17.600"),
        ("E C*C A:C.600", "07.600"),
        ("E 009° [(8000+A)/1000]", "08.021"),
        ("E 009° (8000+A)/1000'", "08.021"),
        ("E 009° (A:B)", "05.250"),
        ("E 009 (8.5+A/1000)", "08.521"),
        ("E 009 08.(A-21)", "08.000"),
    ],
)
def test_sums_in_a_position(formula, result):
    assert str(east(formula).position) == f"N 51° 20.345 E 009° {result}"


@pytest.mark.parametrize(
    ("value", "digits"),
    [
        *((f"3{times}B", 12) for times in (" x ", " X ", "×", "·", " * ", "⋅")),
        *((f"12{over}B", 3) for over in ("÷", " : ", ":", "/")),
        *(("4²", 16), ("B^2+1", 17), ("2x3", 6), ("(B+1)*[B-(1+1)]", 10), ("2*B:4", 2)),
        *(("7 - good luck", 7), ("7, I think", 7), ("7 - C=1", 7)),
    ],
)
def test_sums_for_a_letter(value, digits):
    position = east("E 009 08.(A+100)", f"B=4, A={value}").position
    assert str(position).endswith(f"08.{100 + digits}")


@pytest.mark.parametrize(
    "card",
    [
        *("A=3 B", "A=3 times two", "A=3 % B", "A=3 mod B", "A=3 times B", "A=3 mal B", "A=3(B+1)"),
        *(
            "A=3 plus the year",
            "A=3 doubled",
            "A=4½",
            "A=2^2^2",
            "A=√9",
            "A=4²5",
            "A=9^999",
            "A=1 000",
        ),
        *("A+B=7", "A-B=7", "2 x A=6", "A=B-C=7", "A+B", "A=3 - AB", "A=3.5", "A=B₂"),
        *(
            f"{NORTH} E 009 08.600{end}"
            for end in (
                " A",
                " then ten feet north",
                " + AB",
                " - AB",
                " (A)",
                "+500",
                "-700",
                "/7",
                " - a have fun",
            )
        ),
        *("A=3 hundred", "twice A=6", "A=7!/B", "A=7! x B", "A=7! B", "A=10080/7!"),
        f"{NORTH} E 009 08.600 and then you take away A",
        f"{NORTH} E 009 08.600 and add seven",
        f"Subtract A from {NORTH} E 009 08.600",
        f"{NORTH} E 009 08.(A+100) - a good luck",
        f"A - {NORTH} E 009 08.600",
        f"{NORTH} E 009 (A*3)",
        "51.3390+A 9.1433",
        "12T E 444045 N 4450801 - A",
    ],
)
def test_what_cannot_be_used_whole_is_refused(card):
    assembly = assemble([card, "A=21" if "E" in card else "B=4"])
    assert assembly.position is None
    assert 0 in assembly.faults[0].cards


@pytest.mark.parametrize(
    "wording",
    [
        *("{} - a bit wet", "{} - I think", "{} :)", "{} :-) TFTC", "{}!", "{}!! Well done"),
        *("Hit: a destroyer! {}", "Hit - a destroyer {}", "{} - please add your name to the log"),
    ],
)
def test_punctuation_in_a_remark_is_no_operator(wording):
    formula = f"{NORTH} E 009 08.60A"
    for cards in [wording.format(f"{NORTH} E 009 08.607")], [wording.format("A=7"), formula]:
        assert str(assemble(cards).position) == "N 51° 20.345 E 009° 08.607"


def test_a_label_may_end_in_an_equals_sign():
    assert assemble([f"Final = {NORTH} E 009 08.607"]).position


def test_a_factorial_is_asked_about_only_where_it_would_make_a_position_too():
    (fault,) = east("E 009 08.(A+100)", "A=4!").faults
    assert ("factorial" in fault.message, fault.bare) == (True, "A=4")
    assert str(east("E 009 08.10A", "A=4!").position).endswith("08.104")
    assert east("E 009 08.1A", "A=4!").position is None


def test_two_places_are_offered_both_ways_until_a_card_or_the_find_settles_it():
    assembly = east("E 009 08.(A+26)")
    assert [str(choice)[-6:] for choice in assembly.choices] == ["08.047", "08.470"]
    assert assembly.position is None
    assert all(str(choice) in assembly.faults[0].message for choice in assembly.choices)
    assert len(assemble(["N 51 20.3 E 009 08.47"]).choices) == 4
    assert str(assemble([f"{NORTH} E 009 08.47", "E 009 __.047"]).position).endswith(".047")
    assert assemble([f"{NORTH} E 009 08.47", "E 009 __.__7"]).position is None
    assert assess(read_log(f"Sub: {NORTH} E 009 08.47\nSank sub")).problems == ()


def test_the_end_of_a_sum_on_a_line_of_its_own_is_no_heading():
    with pytest.raises(PaperfleetError):
        read_log(f"A1: sub, {NORTH} E 009 08.600\n+ 20")


SPELLINGS = {"+": ["+"], "-": ["-", "−"], "*": ["*", "×", "·", " x "], "/": ["/", ":", "÷"]}


def any_sum(rng, depth=0):
    """As a card has it, and as Python does."""
    written, python = [], []
    for index in range(rng.randint(2, 3)):
        if index:
            operator, gap = rng.choice("++-*/"), rng.choice(["", " "])
            written.append(gap + rng.choice(SPELLINGS[operator]) + gap)
            python.append(operator)
        if depth < 1 and rng.random() < 0.2:
            inner, inner_python = any_sum(rng, depth + 1)
            term, same = rng.choice(["({})", "[{}]"]).format(inner), f"({inner_python})"
        else:
            term = rng.choice(["A", "B", "C", str(rng.randint(1, 9)), str(rng.randint(10, 400))])
            same = f"F({term})"
        if rng.random() < 0.1:
            term, same = term + rng.choice(["²", "^2"]), f"{same}**2"
        written.append(term)
        python.append(same)
    return "".join(written), "".join(python)


@pytest.mark.slow
def test_any_sum_comes_to_what_python_makes_of_it():
    rng, located = Random(1), 0
    for _ in range(700):
        written, python = any_sum(rng)
        try:
            value = eval(python, {"F": Fraction, "A": 21, "B": 4, "C": 3})
        except ZeroDivisionError:
            value = Fraction(-1)
        fits = value.denominator == 1 and 100 <= value <= 999
        for assembly in (
            east(f"E 009 08.({written})"),
            east("E 009 08.D", f"{LETTERS}, D={written}"),
            east(f"E 009 08.{written}"),
        ):
            if fits:
                assert str(assembly.position).endswith(f"08.{value}"), written
                located += 1
            elif assembly.position:
                assert str(assembly.position).endswith(f"08.{int(value):03}"), written
                assert value.denominator == 1, written
    assert located > 300


CARDS = [
    f"{NORTH} E 009 08.600",
    "You hit it! N 51 2A.B(C+1)5 E 009 08.(A*B)-7 good luck",
    "N 51° [(20000+A)/1000] E 009° (8000+B)/1000",
    "A=3, B=12:C; D = (A+1) x 2",
    "A:3 B is 4 (wet)",
    "51 20.3_5 N, 9 08._00 E",
    "N 51 2A.345 E 009 08.600 (A=3)",
]
COUNTED = "0123456789+*^×÷²%"


def reading(card):
    with suppress(PaperfleetError):
        return read_card(card)


def test_no_digit_or_operator_can_be_dropped_unnoticed():
    """Whatever is typed into a card: if it is still read, each such character of it matters.

    The exception is an operator with nothing to act on.
    """
    rng, read = Random(2), 0
    pieces = [*COUNTED, *"-/:() AB", " - A", " x B", "+1", " 7", "/2", ":B", " - 5", "(2)"]
    for _ in range(1500):
        card = original = rng.choice(CARDS)
        spot, piece = rng.randint(0, len(card)), rng.choice(pieces)
        card = card[:spot] + piece + card[spot:]
        if not (whole := reading(card)):
            continue
        read += 1
        if len(piece) > 1 and any(map(str.isdigit, card[spot - 1 : spot])):
            assert whole != reading(original), card
        for index, char in enumerate(card):
            acts = char.isdigit() or (
                re.search(r"(?:[0-9)]|\b[A-Z]) ?$", card[:index])
                and re.match(r" ?(?:[0-9]|\(?[A-Z]\b(?! ?[=:0-9]| is))", card[index + 1 :])
            )
            if char in COUNTED and acts and abs(index - spot) < 4:
                other = {"8": "9"}.get(char, "8") if char in "0123456789" else "/"
                other = "+" if char == "÷" else other
                assert reading(card[:index] + other + card[index + 1 :]) != whole, (card, index)
    assert read > 300
