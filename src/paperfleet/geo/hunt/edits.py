"""Edits to a hunt's entries, from several phones, some of them offline.

No edit overwrites another. Each names the entries that its author saw and meant to replace, so
edits can arrive in any order, or twice. If two people write about one cache unaware of each
other, both entries stand until someone who has seen both replaces them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.geo.cache import one_line
from paperfleet.geo.hunt.card_words import line_to_copy
from paperfleet.geo.hunt.entries import (
    AT_A_CELL,
    MAX_CARD_LENGTH,
    MAX_NOTE_LENGTH,
    Entry,
    tidy,
)
from paperfleet.geo.hunt.log import split_comment, write_entry
from paperfleet.i18n import _


@dataclass(frozen=True, slots=True)
class Edit:
    id: str
    entry: Entry | None  # None if it only takes entries away
    replaces: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {"entry": self.entry and entry_to_json(self.entry), "replaces": self.replaces}

    @staticmethod
    def from_json(edit_id: str, data: Mapping[str, Any]) -> "Edit":
        return Edit(edit_id, data["entry"] and _entry(data["entry"]), tuple(data["replaces"]))


def entries_after(edits: Iterable[Edit]) -> dict[str, Entry]:
    """The entries that nobody has replaced, by the ids of their edits."""
    edits = list(edits)
    replaced = {edit_id for edit in edits for edit_id in edit.replaces}
    return {edit.id: edit.entry for edit in edits if edit.entry and edit.id not in replaced}


def edits_for(entries: Iterable[Entry]) -> list[Edit]:
    """Edits named after what they say, so that adding the same entries again changes nothing."""
    return [Edit(sha256(write_entry(e).encode()).hexdigest()[:24], e) for e in entries]


def entry_to_json(entry: Entry) -> dict[str, str | None]:
    cell = str(entry.cell) if entry.cell else None
    return {
        "kind": entry.kind,
        "cell": cell,
        "ship": entry.ship,
        "card": entry.card,
        "note": entry.note,
    }


def _entry(data: Mapping[str, Any]) -> Entry:
    cell = Cell.parse(data["cell"]) if data["cell"] else None
    return Entry(data["kind"], cell, data["ship"], data["card"], data["note"])


def checked_entry(rules: Rules, data: Mapping[str, Any]) -> Entry:
    """An entry from a page, as a log would hold it. A card that can't be read is still kept."""
    sent = _entry(data)
    names_a_ship = sent.kind in ("hit", "sank", "clue")
    if (
        (sent.kind in AT_A_CELL) != bool(sent.cell)
        or (sent.ship and not names_a_ship)
        or (not sent.ship and (sent.kind == "sank" or (sent.card and sent.kind != "clue")))
        or (sent.kind == "clue" and not sent.card)
    ):
        raise PaperfleetError(
            "unreadable", _('That is not a whole entry of the kind "{kind}".', kind=sent.kind)
        )
    card, remark = split_comment(f". {sent.card}")
    ship = rules.ship(sent.ship).name if sent.ship else None
    line = line_to_copy(tidy(card[1:]), ship)
    return Entry(
        sent.kind,
        sent.cell and rules.grid.check(sent.cell),
        ship,
        one_line(line, MAX_CARD_LENGTH + 1),  # one more, so that it is seen to be too long
        one_line(f"{remark} {sent.note}", MAX_NOTE_LENGTH),
    )
