from dataclasses import replace

import pytest

from paperfleet import load_bot
from paperfleet.coach import actions
from paperfleet.coach import review as reviewing
from paperfleet.coach.hints import hint
from paperfleet.coach.review import hint_before_round, retry_round, review
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.notation.cells import read_shots
from paperfleet.notation.reader import read_record
from tests.support.positions import fitting_layouts, house_rules, random_game
from tests.support.records import BLUE_FLEET, RED_FLEET

RECORD = f"""\
Game: paper
Players: Red, Blue, Green
Fleet Red: {RED_FLEET}
Fleet Blue: {BLUE_FLEET}
Green resigns
Round 1, Red: B2, F2, K1, L2
Round 2, Blue: G12, A9
Round 3, Red: C2, L1
"""


def test_a_round_is_judged_on_what_the_shooter_knew():
    rules = house_rules("3x4", [3, 2], shots=2)
    game = random_game(rules, 4, rounds=5)
    before = random_game(rules, 4, rounds=4).view("Red")
    layouts = fitting_layouts(before, "Blue")
    chance = {
        cell: sum(any(cell in line for line in layout) for layout in layouts) / len(layouts)
        for cell in before.uncalled()
    }
    judged = review(game).rounds[4]
    assert judged.expected == pytest.approx(sum(map(chance.get, game.public.rounds[4].shots)))
    assert judged.best == pytest.approx(sum(sorted(chance.values())[-2:]))


def test_overlooked_hits_and_hits_on_ones_own_fleet_are_noted():
    first, second, third = review(read_record(RECORD).game).rounds
    assert (first.hits, first.overlooked, first.wasted) == (2, [], [])
    assert (second.hits, second.own_hits) == (0, 1)
    assert (third.overlooked, third.grade) == (["D2", "E2"], "poor")
    assert third.unhit == {"Red": 14, "Blue": 10, "Green": 14}


def test_a_shot_that_could_not_have_hit_is_wasted():
    rounds = ["A2", "J1", "B1", "J2", "A1"]
    record = "Game: classic\nPlayers: Red, Blue\n" + "".join(
        f"Round {number}: {cell}\n" for number, cell in enumerate(rounds, 1)
    )
    reviewed = review(read_record(record).game)
    assert [played.wasted for played in reviewed.rounds] == [[], [], [], [], ["A1"]]
    assert (reviewed.players["Red"].wasted, reviewed.players["Blue"].wasted) == (1, 0)


def test_a_player_who_never_fired_has_no_skill_figure():
    green = review(read_record(RECORD).game).players["Green"]
    assert (green.shots, green.skill, green.accuracy, green.luck) == (0, None, None, 0)


@pytest.mark.parametrize("rules", [PAPER, CLASSIC, replace(SALVO, reports="count")])
def test_the_hints_have_full_accuracy_and_captain_has_full_skill(rules):
    careless = random_game(rules, 1)
    game = Game.start(rules, careless.public.players, careless.fleets)
    while me := game.public.turn:
        view = game.view(me)
        game = game.fire(me, hint(view).salvo if me == "Red" else load_bot("captain", 1).fire(view))
    red, blue = review(game).players.values()
    assert (red.accuracy, red.key_rounds, red.luck) == (1, [], red.hits - red.expected)
    assert blue.skill == pytest.approx(1)
    assert 0.6 < blue.accuracy < 1
    for did in review(careless).players.values():
        assert did.skill < 0.6
        assert 0 <= did.accuracy < 0.6


def test_the_key_rounds_lost_most_and_can_be_tried_again():
    game = random_game(PAPER, 3)
    reviewed = review(game)
    mine = {played.round: played for played in reviewed.rounds if played.player == "Red"}
    losses = [mine[number].lost for number in reviewed.players["Red"].key_rounds]
    assert losses == sorted((played.lost for played in mine.values()), reverse=True)[:3]
    worst = mine[reviewed.players["Red"].key_rounds[0]]

    def retry(cells):
        return retry_round(game, worst.round, read_shots(" ".join(cells)))

    assert retry(reversed(worst.shots))["accuracy"] == worst.accuracy < 0.5
    assert (retry(worst.strongest_salvo)["accuracy"], retry(worst.strongest_salvo)["flaw"]) == (
        1,
        None,
    )
    with pytest.raises(PaperfleetError, match="already called in round 1"):
        retry(reviewed.rounds[0].shots[:1])


@pytest.mark.parametrize(
    ("number", "salvo", "flaw"),
    [
        (1, "G7 G8 H7 H8 F8 G9 A1", "own fleet for too little"),
        (1, "G7", "More shots"),
        (1, "A12 L1 L12 A7 L6 F12 G1", "likelier to hit"),
        (1, "A12 L1 L12 A7 L6 G1", "likelier to hit"),
        (3, "G7 G8 H7 H8 F8 G9 H9", "sure hit"),
    ],
)
def test_the_chief_flaw_is_named(number, salvo, flaw):
    assert flaw in retry_round(read_record(RECORD).game, number, read_shots(salvo))["flaw"]


def test_sure_hits_left_on_a_weaker_opponent_are_explained_and_are_no_fault():
    game = read_record("""\
Game: paper
Players: Red, Blue, Green
Fleet Red: battleship L1-L5, cruiser K1-K4, destroyer J1-J3, sub I1-I2
Fleet Blue: battleship A1-A5, cruiser B1-B4, destroyer C1-C3, sub A11-A12
Fleet Green: battleship H8-H12, cruiser J8-J11, destroyer L8-L10, sub F5-F6
Round 1, Red: A1, A2, A3, A4, A5, B1, B2
Round 2, Blue: A12
Round 3, Green: B3, B4, C1, C2, C3, B12, B11
""").game
    advice = hint(game.view("Red"))
    assert "A11" not in map(str, advice.salvo)
    assert "Firing at A11 would put Blue out, but that can wait: Green has more" in advice.reason
    played = review(game.fire("Red", advice.salvo)).rounds[-1]
    assert (played.rating, played.overlooked) == ("best", [])


def test_a_review_in_steps_is_the_same_review(monkeypatch):
    monkeypatch.setattr(actions, "REVIEW_STEP_SECONDS", 0)
    game = read_record(RECORD + "Blue resigns\n").game
    progress, result, steps = None, None, 0
    while result is None:
        (progress, result), steps = actions.review_step(game, progress), steps + 1
    assert (result, steps) == (review(game).as_json(), 3)


@pytest.mark.slow
def test_luck_evens_out():
    rules = house_rules("6x6", [3, 2], shots=3)
    reviews = [review(random_game(rules, seed)).players["Red"] for seed in range(60)]
    three_deviations = 3 * sum(did.expected for did in reviews) ** 0.5
    assert abs(sum(did.luck for did in reviews)) < three_deviations


def test_hindsight_shows_the_salvo_that_the_review_calls_strongest():
    game = random_game(PAPER, 2, players=("Red", "Blue", "Green"))
    for played in review(game).rounds[::3]:
        assert hint_before_round(game, played.round).as_json()["salvo"] == played.strongest_salvo
    with pytest.raises(PaperfleetError, match="no round 999"):
        hint_before_round(game, 999)


def test_estimates_are_marked_claim_nothing_certain_and_are_limited(monkeypatch):
    monkeypatch.setattr(reviewing, "REVIEW_EFFORT", 0.02)
    game = random_game(house_rules("12x12", [3] * 10, shots=20), 1, rounds=3)
    reviewed = review(game)
    assert not reviewed.exact
    assert not any(played.wasted or played.overlooked for played in reviewed.rounds)
    monkeypatch.setattr(reviewing, "MAX_ESTIMATES", 2)
    with pytest.raises(PaperfleetError) as raised:
        review(game)
    assert raised.value.code == "too_large"
