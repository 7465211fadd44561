"""The chance that each cache holds a card which the hunter still needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.lines import line_between
from paperfleet.game.rules import Rules
from paperfleet.game.titles import ship_title
from paperfleet.geo.hunt.entries import Entry
from paperfleet.geo.hunt.status import Problem, Status
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.solver.analysis import Analysis, analyse_facts

_MOST_NAMED = 12


@dataclass(frozen=True, slots=True)
class Odds:
    analysis: Analysis
    wanted: tuple[int, ...]  # the ships whose cards are still of use, by their place in the rules
    chances: dict[Cell, float]  # of the caches that are worth a visit, best first
    out_of_reach: tuple[Cell, ...]  # missing caches that must hold a card

    @property
    def exact(self) -> bool:
        return self.analysis.exact


def odds_for(status: Status) -> Odds | Problem:
    """The odds, or the entries that no fleet fits."""
    rules = status.hunt.rules
    facts = [entry for entry in status.cells.values() if entry.kind in ("miss", "hit")]
    analysis = _analyse(rules, facts)
    if analysis is None:
        return _contradiction(rules, facts)
    wanted = tuple(
        index
        for index, ship in enumerate(status.ships.values())
        if ship.stage in ("hidden", "hit") and not status.won
    )
    shares = analysis.ship_cells[list(wanted)].sum(axis=0)
    # Rounded, so that cells which tie stay in reading order on every machine.
    chance = {cell: round(float(share), 9) for cell, share in zip(rules.grid, shares, strict=True)}
    seen = status.cells.keys() | status.disputed
    ranked = sorted((c for c in chance if chance[c] and c not in seen), key=lambda c: -chance[c])
    lost = [cell for cell, entry in status.cells.items() if entry.kind == "missing"]
    certain = tuple(cell for cell in lost if chance[cell] == 1 and analysis.exact)
    return Odds(analysis, wanted, {cell: chance[cell] for cell in ranked}, certain)


def _analyse(rules: Rules, facts: Sequence[Entry]) -> Analysis | None:
    missed = [entry.cell for entry in facts if entry.cell and entry.kind == "miss"]
    hits = {entry.cell: entry.ship for entry in facts if entry.cell and entry.kind == "hit"}
    try:
        return analyse_facts(rules, missed=missed, hits=hits)
    except PaperfleetError as error:
        if error.code != "impossible_reports":
            raise
        return None


def _contradiction(rules: Rules, facts: list[Entry]) -> Problem:
    """Name entries that no fleet fits, and from which none can be left out."""
    culprits = _irreducible(rules, [], facts)
    hits = [entry for entry in culprits if entry.kind == "hit"]
    misses = [str(entry.cell) for entry in culprits if entry.kind == "miss"]
    reason = "" if misses else _plain_reason(rules, hits)
    if not reason:
        said = [
            _("the {ship} at {cell}", ship=ship_title(hit.ship), cell=hit.cell)
            if hit.ship
            # Translators: An item of {entries}, in "no room for every ship with {entries}".
            else _("a hit at {cell}", cell=hit.cell)
            for hit in hits
        ]
        if len(misses) > _MOST_NAMED:
            # Translators: An item of {entries}, in "no room for every ship with {entries}".
            said.append(_("{count} of the misses", count=len(misses)))
        elif misses:
            said.append(
                # Translators: An item of {entries}, in "no room for every ship with {entries}".
                ngettext(
                    "the miss at {cells}",
                    "the misses at {cells}",
                    len(misses),
                    cells=listing(misses),
                )
            )
        reason = (
            _(
                "No fleet fits: there is no room for every ship with {entries}.",
                entries=listing(said),
            )
            if rules.touching
            else _(
                "No fleet fits: there is no room for every ship, with none touching, with "
                "{entries}.",
                entries=listing(said),
            )
        )
    return Problem("impossible_reports", reason, tuple(culprits))


def _irreducible(rules: Rules, kept: list[Entry], suspects: list[Entry]) -> list[Entry]:
    """QuickXplain: halve the suspects, so that a long log takes few calls of the solver."""
    if kept and _analyse(rules, kept) is None:
        return []
    if len(suspects) <= 1:
        return suspects
    early, late = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    of_late = _irreducible(rules, kept + early, late)
    return _irreducible(rules, kept + of_late, early) + of_late


def _plain_reason(rules: Rules, hits: Sequence[Entry]) -> str:
    names = {entry.ship for entry in hits}
    cells = sorted(entry.cell for entry in hits if entry.cell)
    if len(names) != 1 or not (name := names.pop()):
        return ""
    line = line_between(cells[0], cells[-1])
    straight = len({cell.row for cell in cells}) == 1 or len({cell.col for cell in cells}) == 1
    where = {"ship": ship_title(name), "cells": listing(cells)}
    if not line and rules.diagonals:
        return _(
            "No fleet fits: the {ship} is down at {cells}, which are not in one line.", **where
        )
    if not line or not (straight or rules.diagonals):
        return _(
            "No fleet fits: the {ship} is down at {cells}, which are not in one row or column.",
            **where,
        )
    if len(line) <= (length := rules.ship(name).length):
        return ""
    return ngettext(
        "No fleet fits: the {ship} is down at {cells}, but it is only {spelled} cell long.",
        "No fleet fits: the {ship} is down at {cells}, but it is only {spelled} cells long.",
        length,
        **where,
    )
