"""What the puzzles' page asks for. It gets the solution too: there is nobody to cheat."""

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, in_language
from paperfleet.printing.paper import read_paper
from paperfleet.puzzles.generator import check_seed, make_puzzle
from paperfleet.puzzles.lessons import LESSONS
from paperfleet.puzzles.puzzle import Puzzle, read_level
from paperfleet.routing.answers import Download, Json
from paperfleet.routing.languages import read_language

BOOKLET_PUZZLES = 6


def puzzle(level: str, seed: int) -> Json:
    return _with_pictures(make_puzzle(read_level(level), seed))


def lesson(number: int) -> Json:
    if not 1 <= number <= len(LESSONS):
        raise PaperfleetError("not_found", _("The lessons go from 1 to {last}.", last=len(LESSONS)))
    chosen = LESSONS[number - 1]
    return _with_pictures(chosen.puzzle) | {"task": chosen.task, "moral": chosen.moral}


def booklet(
    level: str, first_seed: int, paper: str, count: int = BOOKLET_PUZZLES, language: str = ""
) -> Download:
    from paperfleet.puzzles.booklet import booklet_pdf

    chosen, size, language = read_level(level), read_paper(paper), read_language(language)
    seeds = range(first_seed, first_seed + count)
    for seed in seeds:
        check_seed(seed)  # a refusal is in the asker's own language
    with in_language(language):
        puzzles = {seed: make_puzzle(chosen, seed) for seed in seeds}
        return Download(booklet_pdf(puzzles, size), f"puzzles-{chosen}.pdf", "application/pdf")


def _with_pictures(made: Puzzle) -> Json:
    return made.as_json() | {"steps": [step.as_json() for step in made.explanation.steps]}
