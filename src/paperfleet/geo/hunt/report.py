"""A hunt and an outing as JSON, for the command and the page alike."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.cache import Cache
from paperfleet.geo.hunt.cards import read_card
from paperfleet.geo.hunt.odds import Odds
from paperfleet.geo.hunt.outing import Outing
from paperfleet.geo.hunt.status import Status, Target
from paperfleet.geo.position import Position, distance
from paperfleet.geo.remarks import quoted
from paperfleet.i18n import N_, _, formats, pgettext, translate
from paperfleet.i18n.formats import listing

NEXT_SHOWN = 10
SUSPICIOUS_METRES = 50_000


def hunt_to_json(status: Status, odds: Odds | None) -> dict[str, Any]:
    chances = odds.chances if odds else {}
    final = status.final.position
    return {
        "ships": {name: _ship_to_json(ship) for name, ship in status.ships.items()},
        "final": final.as_json() if final else None,
        "won": status.won,
        "next": [str(cell) for cell in chances][:NEXT_SHOWN],
        "odds": {str(cell): round(chance, 6) for cell, chance in chances.items()},
        "exact": odds.exact if odds else True,
        "warnings": [
            {"code": code, "message": message} for code, message in warnings(status, odds)
        ],
    }


def _ship_to_json(ship: Target) -> dict[str, object]:
    return {
        "hits": len(ship.sources),
        "position": ship.position.as_json() if ship.position else None,
        "sunk": ship.found,
        "stage": ship.stage,
        "cells": [str(cell) for cell in sorted(hit.cell for hit in ship.sources if hit.cell)],
        "so_far": ship.assembly.progress,
    }


def warnings(status: Status, odds: Odds | None) -> list[tuple[str, str]]:
    """What is not wrong, but holds the hunt up: a code and a sentence for each."""
    if status.won:
        return []
    entries = status.cells.values()
    found = []
    if cells := sorted(entry.cell for entry in entries if entry.cell and entry.kind == "found"):
        found.append(
            ("no_result", _("Say whether it was a miss or a hit at {cells}.", cells=listing(cells)))
        )
    if cells := sorted(e.cell for e in entries if e.cell and e.kind == "hit" and not e.ship):
        found.append(("no_ship", _("Say which ship was hit at {cells}.", cells=listing(cells))))
    targets = [*status.ships.values(), *([status.final] if status.hunt.has_final else [])]
    found += filter(None, map(_why_incomplete, filter(status.needs_a_visit, targets)))
    if odds and odds.out_of_reach:
        cells_lost = listing(odds.out_of_reach)
        found.append(
            (
                "card_missing",
                _("A card must be in {cells}. Ask the owner for it.", cells=cells_lost),
            )
        )
    return found


def _why_incomplete(target: Target) -> tuple[str, str] | None:
    if target.position or target.assembly.faults:
        return None
    if target.found:
        if not target.assembly.wanted:
            return None
        return "old_cards", _(
            "The {ship}'s mystery has moved since you found it, and you need its card for "
            "the final. To find it, look at the {ship}'s cards again. The new ones are "
            "marked {mark}.",
            ship=target.title,
            mark=target.assembly.wanted,
        )
    if wanted := target.assembly.wanted:
        return "old_cards", _(
            "The {target}'s position has moved, and some of your cards for it may be old. "
            "The new ones are marked {mark}. Look at each card again.",
            target=target.title,
            mark=wanted,
        )
    if bare := [entry.label for entry in target.sources if not entry.card]:
        return "no_card", _(
            "Add the {target}'s card from {places}.", target=target.title, places=listing(bare)
        )
    if len(target.sources) >= target.needs:
        lacking = target.assembly.lacking or pgettext("what cards still lack", "some digits")
        return "incomplete", _(
            "Every card of the {target} is in, but it still lacks {parts}.",
            target=target.title,
            parts=lacking,
        )
    return None


def unused_words(target: Target) -> list[str]:
    """The remarks that were passed over on its cards. Show its position beside them."""
    notes = []
    for entry in target.cards:
        with suppress(PaperfleetError):  # that is among the hunt's problems
            if unused := read_card(entry.card).unused:
                notes.append(
                    _("Not used, from {place}: {words}.", place=entry.label, words=quoted(unused))
                )
    return notes


def distance_warnings(status: Status, caches: Sequence[Cache]) -> Iterator[str]:
    """A wrong hemisphere, or a card under the wrong ship, can make a position that reads well."""
    for target in (*status.ships.values(), status.final):
        position = None if target.found else target.position
        if position and (metres := _far_from_all(position, caches)):
            yield _(
                "The {target}'s position is {kilometres} km from the nearest cache of the "
                "series. Check its cards.",
                target=target.title,
                kilometres=formats.number(metres / 1000),
            )


def _far_from_all(position: Position, caches: Sequence[Cache]) -> float | None:
    """Metres to the nearest. Measuring is slow, so it gives None at the first that is not far."""
    gaps = []
    for cache in caches:
        gaps.append(distance(position, cache.position))
        if gaps[-1] <= SUSPICIOUS_METRES:
            return None
    return min(gaps, default=None)


def outing_to_json(outing: Outing, caches: Mapping[Cell, Cache]) -> dict[str, Any]:
    return {
        "start": outing.start.as_json(),
        "stops": [
            {
                "cell": str(stop.cell),
                "code": caches[stop.cell].code,
                "name": caches[stop.cell].name,
                **stop.position.as_json(),
                "chance": round(stop.chance, 6),
                "metres": round(stop.metres),
                "again": stop.again,
            }
            for stop in outing.stops
        ],
        "finish": outing.finish.as_json() if outing.finish else None,
        "metres": round(outing.metres),
        "expected_cards": round(outing.cards, 2),
        "exact": outing.exact,
        "left_out": [{"cell": str(c), "status": caches[c].status} for c in outing.left_out],
        "warnings": [{"code": "left_out", "message": text} for text in left_out(outing, caches)],
    }


def left_out(outing: Outing, caches: Mapping[Cell, Cache]) -> Iterator[str]:
    sentences = {
        "disabled": N_("Left out as disabled: {cells}."),
        "archived": N_("Left out as archived: {cells}."),
    }
    for status, sentence in sentences.items():
        if cells := [cell for cell in outing.left_out if caches[cell].status == status]:
            yield translate(sentence, cells=listing(cells))
