"""Cards as owners write them and hunters type them."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperfleet.geo.hunt.assembly import assemble
from paperfleet.geo.position import Position
from paperfleet.geo.sums import deal_shares, totals

HOME = "N 40° 12.345 W 111° 39.450"
OTHER_HALF = "N 40 _2.34_ W 111 _9.4_0"


def place(*cards):
    assembly = assemble(cards)
    assert assembly.faults == ()
    return assembly.position and str(assembly.position)


@pytest.mark.parametrize(
    "card",
    [
        "N 40 1_.__5 W 111 3_._5_",
        "N 40 1?.??5 W 111 3?.?5?",
        "n40 1x.xx5 w111 3x.x5x",
        "N 40° 1X.XX5' W 111° 3X.X5X'",
        "N40°1*.**5W111°3*.*5*",
        "N 40º 1#.##5′, W 111º 3#.#5#′",
        "N 40 1-.--5 - W 111 3-.-5-",
        "N 40 1–.––5 / W 111 3–.–5–",
        "N 40 1_,__5, W 111 3_,_5_",
        "N 40 1 _ . _ _ 5 W 111 3 _ . _ 5 _",
        "N 4 0 1 _ . _ _ 5  W 1 1 1 3 _ . _ 5 _",
        "N 40 1_ __5 W 111 3_ _5_",
        "N401_.__5 W1113_._5_",
        "40 1_.__5 N 111 3_._5_ W",
        "40°1_.__5'N, 111°3_._5_'W",
        "40N 1_.__5 111W 3_._5_",
        "W 111 3_._5_ N 40 1_.__5",
        "North 40 1_.__5 West 111 3_._5_",
        "Lat: N 40 1_.__5 Lon: W 111 3_._5_",
        "N: 40 1_.__5 W: 111 3_._5_",
        "40 1_.__5, -111 3_._5_",
        "40 1_.__5 111 3_._5_",
        "_ __ 1_.__5 _ ___ 3_._5_",
        "N __ 1_.__5 W __ 3_._5_",
        "N 040 1_.__5 W 111 3_._5_.",
        "Ｎ ４０ １＿.＿＿５\u00a0Ｗ １１１ ３＿.＿５＿",
        "Card 2 of 3: N 40 1_.__5 W 111 3_._5_",
        "N 40 1_.__5 W 111 3_._5_ (2/3)",
        "N 40 1_.__5 W 111 3_._5_ (2026-05-01)",
        "You hit my submarine! N 40 1_.__5 W 111 3_._5_ good luck",
        "Submarine - N 40 1_.__5 W 111 3_._5_ (a bit wet)",
        '"N 40 1_.__5 W 111 3_._5_"',
        "(N 40 1_.__5 W 111 3_._5_)",
    ],
)
def test_blanks_however_they_are_typed(card):
    assert place(card) is None
    assert place(card, OTHER_HALF) == place(OTHER_HALF, card) == HOME


@pytest.mark.parametrize(
    "cards",
    [
        ["N 40 12.345", "W 111 39.450"],
        ["N 40", "N __ 12.345", "W 111 39", "W ___ __.450"],
        ["N 40 1A.BCD W 111 3E.FGH", "A=2", "B=3, C=4", "d = 5; E=9", "F:4 G is 5 H=0"],
        ["A=2 N 40 1A.BCD W 111 39.450", "B=3", "CD=45"],
        ["N 40 1A.BCD W 111 39.450, A=2", "n 40 1a.bcd w 111 39.450 (b=3)", "C=4/D=5"],
        ["N AB CD.EFG W HIJ KL.MNO", "ABCD=4012 E=3 F=4 G=5", "HIJKL=11139 M=4, N=5, O=0"],
        ["N 40 1N.3S5 W 111 3W.4E0", "N=2 S=4", "W=9", "E=5"],
        ["N 40 1X.YZ5 W 111 39.450", "X=2", "Y=3", "Z=4"],
        ["N 40 1X.345 W 111 39.450", "x=2"],
        ["N 40 1A.xxx W 111 3X.xxx", "A=2 X=9", "N 40 xx.345 W 111 xx.450"],
        ["N 40 A.B W 111 C.D", "A=12 B=345", "C=39 D=450"],
        ["N 40 1(A-1).(A)(A+1)[B/2] W 111 (A*13).(B x 45)", "A=3", "B=10"],
        ["N 40 12.(A*(B+3)) W 111 39.450", "A=15", "B=A+5"],
        ["N 40 1a.A45 W 111 39.450", "a=2", "A=3"],
        ["N 40 1A.345 W 111 __.___", "A=2", "W 111 39.450", "A=?", "the card was wet"],
        ["N 40 12.345 W 111 39.450"] * 2,
        ["40.2__75, -111.6___0", "40._05__ -111._575_"],
        ["40°12'2_.7\"N 111°39'_7.0\"W", "N 40° 12' _0.7\" W 111° 39' 2_.0\""],
        ["12T E 444045 N 4450801"],
    ],
)
def test_halves_letters_and_other_notations(cards):
    assert place(*cards) == place(*reversed(cards)) == HOME


def test_a_letter_e_is_not_east():
    cards = ["N 50 4A.BCE E 007 0E.D1E", "A=1 B=2 C=0", "D=5", "E=3"]
    assert place(*cards) == "N 50° 41.203 E 007° 03.513"
    assert place("N50 4A.BC3E7 3.D1E", *cards[1:]) == "N 50° 41.203 E 007° 03.513"


def test_south_and_west_of_zero_keep_their_sign():
    position = assemble(["S 00 0_.047 W 000 27.___", "S 0 5.___ W 0 __.816"]).position
    assert position == pytest.approx((-5.047 / 60, -27.816 / 60))


@pytest.mark.parametrize(
    ("cards", "code", "blamed", "words"),
    [
        ([HOME, "wet", "N 40 13.___"], "contradiction", (0, 2), "minutes of the latitude: 12 ag"),
        ([HOME, "E 111 __.___"], "contradiction", (0, 1), "W against E"),
        (["A=3", "B=1", "a=4"], "contradiction", (0, 2), "A: 3 against 4"),
        ([OTHER_HALF, "N 40 1_._5 W 111 3_._5_"], "ambiguous", (1,), "short of three"),
        ([OTHER_HALF, "N 40 1_.___5 W 111 3_._5_"], "contradiction", (0, 1), "four places"),
        (["N 40 12.3455", "N 40 __.___ W 111 39.450"], "contradiction", (0, 1), "four places"),
        (["N 40 12.A W 111 39.450", "A=47"], "ambiguous", (0, 1), "leading 0"),
        (["N 40 12.ABC W 111 39.450", "A=12 B=3 C=4"], "contradiction", (0, 1), "too long"),
        (["N 40 1A.345 W 111 39.450", "A=12"], "contradiction", (0, 1), "112"),
        (["N 40 12.(A-5)45 W 111 39.450", "A=3"], "contradiction", (0, 1), "comes to -2"),
        (["N 40 12.(A/2)45 W 111 39.450", "A=3"], "contradiction", (0, 1), "3/2"),
        (["N 40 12.(A/0)45 W 111 39.450"], "contradiction", (0,), "divides by 0"),
        (["N 40 12.(AB)5 W 111 39.450"], "ambiguous", (0,), "A*B"),
        (["N 40 12.A+BC W 111 39.450"], "unreadable", (0,), "Can't read"),
        (["N 40 6_.000 W 111 39.450", "N 40 _0.___"], "contradiction", (0, 1), "no such place"),
        (["N 95 12.345 W 111 39.450"], "contradiction", (0,), "no such place"),
        (["N 50 41.2__ O 007 03.5__"], "ambiguous", (0,), "Write E or W"),
        ([HOME, "40.20___, -111.65___"], "contradiction", (0, 1), "decimal degrees"),
        (["the third digit is 7"], "unreadable", (0,), "Can't read"),
        (["N 40 12.345 W 111 39.450 plus 7"], "unreadable", (0,), "Can't read"),
        (["N -40 12.345 W 111 39.450"], "unreadable", (0,), "Can't read"),
        (["N50 4A.BCEE7 3.D1E"], "ambiguous", (0,), "two ways"),
        (["N 40 1.3_5 W 111 39.450", "N 40 _1._4_"], "ambiguous", (0, 1), "fewer places"),
        (["at E5"], "unreadable", (0,), "Can't read"),
        (["S 33.8568 151.2152"], "unreadable", (0,), "Can't read"),
        (["40.2057 111.6575 west"], "unreadable", (0,), "Can't read"),
        (["40.2057 - 111.6575"], "unreadable", (0,), "Can't read"),
        (["N 40 12.345 W 111 39.450 plus A"], "unreadable", (0,), "Can't read"),
        (["- 19.1341, 46.2897"], "ambiguous", (0,), "minus sign"),
        (["AB=345"], "ambiguous", (0,), "one digit for each"),
        (["A=B*B*B*B B=C*C*C*C C=99"], "too_large", (0,), "at most 12"),
        (["A=1 " * 60], "too_large", (0,), "at most 200"),
    ],
)
def test_doubt_is_named_and_gives_no_position(cards, code, blamed, words):
    assembly = assemble(cards)
    (fault,) = assembly.faults
    assert (assembly.position, fault.code, fault.cards) == (None, code, blamed)
    assert words in fault.message


@pytest.mark.parametrize(
    ("cards", "progress", "lacking"),
    [
        (["N 40 1_.__3 W 111 3_._4_"], "N 40° 1_.__3 W 111° 3_._4_", ""),
        (["N 40 12"], "N 40° 12.___ _ ___° __.___", ""),
        (["40 12.345 111 39.450"], "_ 40° 12.345 _ 111° 39.450", ""),
        (["N 40 1A.BCD W 111 E.450", "A=2 C=4"], "N 40° 12._4_ W 111° __.450", "B, D and E"),
        (["N 40 1x.xx5 W 111 39.450", "X=2"], "N 40° 1_.__5 W 111° 39.450", ""),
        (["B=3", "A=2"], "A=2 B=3", "the formula"),
        (["N 40 1A.345 W 111 39.450", "A=B B=A"], "N 40° 1_.345 W 111° 39.450", "A"),
    ],
)
def test_what_is_known_so_far(cards, progress, lacking):
    assembly = assemble(cards)
    assert (assembly.position, assembly.progress, assembly.lacking) == (None, progress, lacking)


def sums(count, seed=1):
    wanted = totals(Position(40.20575, -111.6575), (False, False))
    return [str(share) for share in deal_shares(wanted, count, Random(seed))]


def test_sums_need_one_of_each_card():
    one, two, three = sums(3)
    assert place(three, f"Destroyer: {one}", two.lower(), one) == HOME
    assert place(one, two, two) is None
    assert assemble([two]).lacking == "sums 1 and 3"


def test_sums_that_do_not_belong_together():
    one, two, _ = sums(3)
    miscopied = one.replace("N ", "N 1")
    for stray in sums(3, seed=2)[0], sums(2)[1], HOME, miscopied:
        assembly = assemble([one, two, stray])
        assert assembly.position is None
        assert 2 in assembly.faults[0].cards


ticks = st.tuples(st.integers(-5_400_000, 5_400_000), st.integers(-10_800_000, 10_800_000))


@given(ticks, st.randoms(use_true_random=False), st.sampled_from("_?xX*#"))
def test_any_position_comes_back_from_blanks(ticks, rng, blank):
    secret = Position.from_ticks(*ticks)
    holders = [rng.randrange(4) for _ in str(secret)]
    cards = [
        "".join(
            blank if char.isdigit() and holder != card else char
            for char, holder in zip(str(secret), holders, strict=True)
        )
        for card in range(4)
    ]
    assert assemble(cards).position == pytest.approx(secret, abs=1e-9)
    if any(map(str.isdigit, cards[0])):
        assert place(*cards[1:]) is None


@given(ticks, st.permutations("ABCDEFGHIJKLMNOPQRSTUVWYZ"), st.randoms(use_true_random=False))
def test_any_position_comes_back_from_letters(ticks, alphabet, rng):
    secret = Position.from_ticks(*ticks)
    written = str(secret).replace("°", rng.choice(["°", ""]))
    hidden = {
        i: alphabet.pop() for i, c in enumerate(written) if c.isdigit() and rng.random() < 0.6
    }
    formula = "".join(hidden.get(index, char) for index, char in enumerate(written))
    cards = [f"{letter}={written[index]}" for index, letter in hidden.items()]
    assert assemble([formula, *cards]).position == pytest.approx(secret, abs=1e-9)


@pytest.mark.slow
def test_mangled_cards_never_raise():
    rng = Random(4)
    seeds = [HOME, OTHER_HALF, "N 40 1(A+1).BCD W 111 3E.F[G/H]0, A=2 B=A*3", "A=1", sums(2)[0]]
    marks = "NSEWOABx019_?-+*/()[]=.,:°'\" \0²٣ßİ\ue000"
    outcomes = set()
    for _ in range(2500):
        cards = [list(rng.choice(seeds)) for _ in range(2)]
        for _ in range(rng.randint(1, 4)):
            card = rng.choice(cards)
            spot = rng.randint(0, len(card))
            card[spot : spot + rng.randint(0, 2)] = rng.choices(marks, k=rng.randint(0, 2))
        assembly = assemble(["".join(card) for card in cards])
        assert not (assembly.faults and assembly.position)
        outcomes.add((bool(assembly.faults), bool(assembly.position)))
    assert len(outcomes) == 3
