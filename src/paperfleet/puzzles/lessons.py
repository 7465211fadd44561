"""Six small puzzles that lead from one hit to a whole fleet. Each adds one idea."""

from dataclasses import dataclass, replace

from paperfleet.game.grid import Grid
from paperfleet.game.rules import PAPER
from paperfleet.i18n import N_, translate
from paperfleet.notation.cells import fleet_from_json, read_shots
from paperfleet.puzzles.puzzle import Puzzle


@dataclass(frozen=True)
class Lesson:
    english_title: str
    english_task: str
    english_moral: str
    side: int
    fleet: dict[str, str]
    rounds: tuple[str, ...]

    @property
    def title(self) -> str:
        return translate(self.english_title)

    @property
    def task(self) -> str:
        return translate(self.english_task)

    @property
    def moral(self) -> str:
        return translate(self.english_moral)

    @property
    def puzzle(self) -> Puzzle:
        ships = tuple(map(PAPER.ship, self.fleet))
        rules = replace(PAPER, grid=Grid(self.side, self.side), ships=ships)
        return Puzzle.of(rules, fleet_from_json(rules, self.fleet), map(read_shots, self.rounds))


LESSONS = (
    Lesson(
        N_("One hit"),
        N_(
            "Each number is the round that shot at that cell. The sub’s box shows that round 1 "
            "hit it, and round 2 did not. Drag along the two cells where it must lie."
        ),
        N_("A ship lies on the numbers in its box, and keeps off all the others."),
        4,
        {"sub": "A1-B1"},
        ("A1", "A2 B2"),
    ),
    Lesson(
        N_("Which shots hit?"),
        N_(
            "Round 1 had four shots. Two hit the destroyer, but nobody says which. "
            "Which two could one ship of three cells cover?"
        ),
        N_("Two hits on one ship are in a line, and close together."),
        5,
        {"destroyer": "B2-B4"},
        ("B2 B4 E1 E5",),
    ),
    Lesson(
        N_("Misses tell too"),
        N_(
            "One shot of round 1 hit the destroyer, and none of round 2. Ships can lie diagonally. "
            "Where is there room for it?"
        ),
        N_("A round that missed a ship is a wall that it can’t cross."),
        4,
        {"destroyer": "B2-D4"},
        ("A4 D4", "A2 B4 C2 C4 D3"),
    ),
    Lesson(
        N_("Two rounds, one line"),
        N_(
            "The cruiser was hit once in round 1 and once in round 2. "
            "Look for a line of four cells that has one 1 and one 2."
        ),
        N_("A ship hit in two rounds lies on a line through both their numbers."),
        6,
        {"cruiser": "B5-E2"},
        ("A1 B5 F6", "C2 E2 E4"),
    ),
    Lesson(
        N_("One ship in a cell"),
        N_(
            "Find the cruiser first: tap its box to light its rounds. "
            "The sub seems to have two places, until you see where the cruiser is."
        ),
        N_("Ships never share a cell, so finding one can show you where another is."),
        5,
        {"cruiser": "B1-B4", "sub": "A1-A2"},
        ("B1 B4 E3", "A1 D4", "C3 C4 C5 D3 D5 E4 E5"),
    ),
    Lesson(
        N_("A whole fleet"),
        N_(
            "Four ships, as in a real game. Start with the one that was hit most, "
            "and take them one at a time."
        ),
        N_("That is the whole skill. In a game, fire at the cells that these lines leave open."),
        7,
        {"battleship": "A1-A5", "cruiser": "C2-F5", "destroyer": "C7-E7", "sub": "G1-G2"},
        ("A1 A3 A5 B6 F2", "C2 C7 E7", "F5 A6 B7 F1", "A7 G1"),
    ),
)
