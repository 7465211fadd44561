"""Puzzles to print, two to a page, with the answers at the back."""

from collections.abc import Mapping

from paperfleet.game.titles import ship_title
from paperfleet.i18n import N_, _, ngettext, translate
from paperfleet.printing.board import draw_grid, draw_ship
from paperfleet.printing.document import DARK, LEADING, Box, Document
from paperfleet.printing.flow import GAP, Flow
from paperfleet.printing.fonts import BOLD, wrap
from paperfleet.printing.paper import Paper
from paperfleet.puzzles.puzzle import HOW_TO_SOLVE, Level, Puzzle

_CAPTIONS: dict[Level | None, str] = {
    "easy": N_("easy, seed {seed}"),
    "medium": N_("medium, seed {seed}"),
    "hard": N_("hard, seed {seed}"),
}
_HOW_SIZES = (10, 9.5, 9, 8.5)  # the largest that leaves the first page room for two puzzles
_PUZZLE_SIDE = 300
_ANSWER_SIDE = 150
_SQUARE = 24
_STEP_SIZE = 8
_STEP_INDENT = 16
_STEP_GAP = 2


def booklet_pdf(puzzles: Mapping[int, Puzzle], paper: Paper) -> bytes:
    """The puzzles come by their seeds, which are printed so that each can be found again."""
    title = _("Find the fleet")
    doc = Document(title, paper)
    flow = Flow(doc, title)
    _heading(flow, title)
    how, room = translate(HOW_TO_SOLVE), flow.room - 2 * (_PUZZLE_SIDE + 2 * GAP)
    fitting = (s for s in _HOW_SIZES if len(wrap(how, flow.width, s)) * s * LEADING <= room)
    flow.paragraph(how, next(fitting, _HOW_SIZES[-1]))
    for number, (seed, puzzle) in enumerate(puzzles.items(), 1):
        box = flow.take(_PUZZLE_SIDE + 2 * GAP)
        _draw_puzzle(doc, box.below(box.top + 2 * GAP), number, seed, puzzle)
    flow.need(flow.page_room)  # no answer shares a page with a puzzle
    _heading(flow, _("Answers"))
    for number, puzzle in enumerate(puzzles.values(), 1):
        _draw_answer(flow, number, puzzle)
    return doc.finish()


def _heading(flow: Flow, text: str) -> None:
    box = flow.take(28)
    flow.doc.text(box.left, box.top + 18, text, 20, BOLD)


def _draw_puzzle(doc: Document, box: Box, number: int, seed: int, puzzle: Puzzle) -> None:
    _draw_sheet(doc, Box(box.left, box.top, _PUZZLE_SIDE, _PUZZLE_SIDE), puzzle, solved=False)
    left, top = box.left + _PUZZLE_SIDE + 3 * GAP, box.top + 28
    doc.text(left, top, _("Puzzle {number}", number=number), 15, BOLD)
    caption, width = translate(_CAPTIONS[puzzle.level], seed=seed), box.right - left
    doc.text(left, top + 15, caption, 9, width=width, shade=DARK)
    for index, ship in enumerate(puzzle.rules.ships):
        y, damage = top + 46 + index * (_SQUARE + 30), puzzle.damage(ship.name)
        name = ngettext(
            "{ship}, {count} cell", "{ship}, {count} cells", ship.length, ship=ship_title(ship.name)
        )
        doc.text(left, y, name, 10.5, width=width)
        for place in range(ship.length):
            square = Box(left + place * _SQUARE, y + 6, _SQUARE, _SQUARE)
            doc.rect(square, 0.6, DARK)
            if place < len(damage):
                doc.label(square, str(damage[place]), 13, BOLD)


def _draw_answer(flow: Flow, number: int, puzzle: Puzzle) -> None:
    doc, left = flow.doc, flow.left + _ANSWER_SIDE + 2 * GAP
    width = doc.body.right - left - _STEP_INDENT
    steps = [step.text for step in puzzle.explanation.steps]
    heights = [len(wrap(s, width, _STEP_SIZE)) * _STEP_SIZE * LEADING + _STEP_GAP for s in steps]
    box = flow.take(max(_ANSWER_SIDE, 32 + sum(heights)) + 2 * GAP)
    _draw_sheet(doc, Box(box.left, box.top, _ANSWER_SIDE, _ANSWER_SIDE), puzzle, solved=True)
    doc.text(left, box.top + 24, _("Puzzle {number}", number=number), 12, BOLD)
    y = box.top + 32
    for index, (text, height) in enumerate(zip(steps, heights, strict=True), 1):
        doc.text(left, y + _STEP_SIZE, str(index), _STEP_SIZE, shade=DARK)
        doc.paragraph(Box(left + _STEP_INDENT, y, width, height), text, _STEP_SIZE)
        y += height


def _draw_sheet(doc: Document, box: Box, puzzle: Puzzle, *, solved: bool) -> None:
    board = draw_grid(doc, box, puzzle.rules.grid)
    for line in puzzle.solution.values() if solved else ():
        draw_ship(doc, board, line)
    for cell, number in puzzle.called.items():
        doc.label(board.cell(cell), str(number), min(16, board.side * 0.5))
