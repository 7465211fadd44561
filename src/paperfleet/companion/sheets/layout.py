"""Fitting a sheet's grids, damage boxes and rules on one page, or more if cells get too small."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperfleet.companion.sheets.damage import DamageTable
from paperfleet.companion.sheets.grids import MarkedGrid
from paperfleet.companion.sheets.rules_summary import draw_summary, summary_height
from paperfleet.game.rules import Rules
from paperfleet.printing.board import GUTTER
from paperfleet.printing.document import Box
from paperfleet.printing.flow import GAP, Flow

MIN_CELL = 19.5  # 6.9 mm, at which 26 columns just fit across A4
MAX_CELL = 42
_SIDEBAR = 165


@dataclass(frozen=True)
class _Plan:
    side: float
    stacked: bool
    sidebar: bool  # whether the rules stand beside the grids, or at the foot


def lay_out(flow: Flow, rules: Rules, grids: Sequence[MarkedGrid], table: DamageTable) -> None:
    plan = _one_page_plan(flow, rules, grids, flow.room - table.height - GAP)
    if not plan:
        _draw_apart(flow, rules, grids, table)
        return
    _draw_together(flow, rules, grids, plan)
    table.draw(flow)
    if not plan.sidebar:
        _draw_rules(flow, rules)


def _draw_rules(flow: Flow, rules: Rules) -> None:
    draw_summary(flow.doc, flow.take(summary_height(rules, flow.width)), rules)


def _one_page_plan(
    flow: Flow, rules: Rules, grids: Sequence[MarkedGrid], room: float
) -> _Plan | None:
    areas = {False: (flow.width, room - summary_height(rules, flow.width))}
    if summary_height(rules, _SIDEBAR) + GUTTER <= room:
        areas[True] = flow.width - _SIDEBAR - GAP, room
    plans = [
        _Plan(_side(grids[0], len(grids), *area, stacked), stacked, sidebar)
        for sidebar, area in areas.items()
        for stacked in (True, False)
    ]
    best = max(plans, key=lambda plan: plan.side)
    return best if best.side >= MIN_CELL else None


def _side(marked: MarkedGrid, count: int, width: float, height: float, stacked: bool) -> float:
    if stacked:
        height = (height - GAP * (count - 1)) / count
    else:
        width = (width - GAP * (count - 1)) / count
    across, down = (
        (width - GUTTER) / marked.grid.cols,
        (height - marked.overhead) / marked.grid.rows,
    )
    return min(across, down, MAX_CELL)


def _draw_together(flow: Flow, rules: Rules, grids: Sequence[MarkedGrid], plan: _Plan) -> None:
    width, height = grids[0].size(plan.side)
    across, down = (1, len(grids)) if plan.stacked else (len(grids), 1)
    whole = Box(flow.left, flow.y, across * (width + GAP) - GAP, down * (height + GAP) - GAP)
    bottom = whole.bottom
    if plan.sidebar:
        top = whole.top + (0 if grids[0].caption else GUTTER)
        left = min(whole.right + 2 * GAP, flow.left + flow.width - _SIDEBAR)
        side = Box(left, top, flow.left + flow.width - left, bottom - top)
        draw_summary(flow.doc, side, rules)
        bottom = max(bottom, top + summary_height(rules, side.width))
    shift = 0 if plan.sidebar else (flow.width - whole.width) / 2
    for marked, tile in zip(grids, whole.tiles(across, down, GAP), strict=True):
        marked.draw(flow.doc, tile.left + shift, tile.top, plan.side)
    flow.skip(bottom - flow.y + GAP)


def _draw_apart(flow: Flow, rules: Rules, grids: Sequence[MarkedGrid], table: DamageTable) -> None:
    """The rules fill the space below the first grid, unless the damage boxes can."""
    # In large print, a wide grid has no room for cells of the least size.
    least = min(MIN_CELL, _side(grids[0], 1, flow.width, flow.page_room, stacked=True))
    side = max(least, _side(grids[0], 1, flow.width, flow.room, stacked=True))
    rules_drawn = False
    for marked in grids:
        width, height = marked.size(side)
        box = flow.take(height)
        marked.draw(flow.doc, box.left + max(0, box.width - width) / 2, box.top, side)
        flow.skip()
        boxes_follow = marked is grids[-1] and table.height <= flow.room
        if not (rules_drawn or boxes_follow) and summary_height(rules, flow.width) <= flow.room:
            _draw_rules(flow, rules)
            flow.skip()
            rules_drawn = True
    table.draw(flow)
    if not rules_drawn:
        _draw_rules(flow, rules)
