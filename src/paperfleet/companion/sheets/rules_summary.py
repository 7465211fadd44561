"""The rules in brief, as they stand in this game."""

from paperfleet.game.rules import Rules
from paperfleet.i18n import _
from paperfleet.printing.document import LEADING, Box, Document
from paperfleet.printing.flow import HEADING, draw_heading
from paperfleet.printing.fonts import BOLD, wrap
from paperfleet.wording.rules import summarise_rules

_SIZES = (10, 9.5, 9, 8.5)
_INDENT = 12
_SPACING = 3
_COLUMN = 240  # a wider box is set in two columns


def summary_height(rules: Rules, width: float, size: float = _SIZES[-1]) -> float:
    columns, width = _columns(rules, width)
    tallest = max(sum(_height(rule, width, size) for _number, rule in c) for c in columns)
    return HEADING + tallest - _SPACING


def draw_summary(doc: Document, box: Box, rules: Rules) -> None:
    """Draw the rules in the largest type that the box has room for."""
    fitting = (size for size in _SIZES if summary_height(rules, box.width, size) <= box.height)
    size = next(fitting, _SIZES[-1])
    draw_heading(doc, box, _("The rules in brief"))
    columns, width = _columns(rules, box.width)
    for left, column in zip((box.left, box.right - width), columns, strict=False):
        y = box.top + HEADING
        for number, rule in column:
            doc.text(left, y + size, str(number), size, BOLD)
            y = doc.paragraph(Box(left + _INDENT, y, width - _INDENT, 0), rule, size) + _SPACING


def _columns(rules: Rules, width: float) -> tuple[list[list[tuple[int, str]]], float]:
    numbered = list(enumerate(summarise_rules(rules, on_paper=True), 1))
    if width < 2 * _COLUMN:
        return [numbered], width
    return [numbered[:3], numbered[3:]], width / 2 - 8


def _height(rule: str, width: float, size: float) -> float:
    return len(wrap(rule, width - _INDENT, size)) * size * LEADING + _SPACING
