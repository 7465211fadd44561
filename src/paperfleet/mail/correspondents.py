"""Someone who gets a game's mail, and the key that each letter to them carries."""

import secrets
from typing import Literal, NamedTuple

from paperfleet.errors import PaperfleetError
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.mail.keywords import Word
from paperfleet.mail.replies.orders import Move, read_move
from paperfleet.rooms.table import Table

State = Literal["invited", "declined", "active", "stopped", "ended"]


class Correspondent(NamedTuple):
    """Someone who gets one game's mail, or has been asked to."""

    id: str
    code: str
    name: str
    address: str
    state: State
    created_at: float
    by_host: bool
    token_hash: str | None = None
    problem: str | None = None
    busy_until: float = 0
    failures: int = 0
    auto_replies: int = 0
    auto_replies_since: float = 0
    offer_round: int | None = None
    offer: str | None = None
    language: str = ENGLISH  # of their letters
    asked_at: float | None = None

    def offer_at(self, table: Table) -> Move | None:
        """What was read back, if it still waits. Shots and ships wait only for their round."""
        if not self.offer or self.state != "active":
            return None
        try:
            move = read_move(self.offer, table.rules)
        except PaperfleetError:  # a fleet, and the rules have changed since
            return None
        return move if isinstance(move, Word) or self.offer_round == next_round(table) else None


def next_round(table: Table) -> int:
    """0 in the lobby."""
    return table.rounds_played + 1 if table.game else 0


class Key(NamedTuple):
    """The hashes of one letter's two secrets, and the seat and round that they are good for."""

    reference_hash: str
    link_hash: str
    player: str
    token_hash: str | None
    round: int | None
    offer: str | None = None  # the move that a YES to this letter makes


def new_id() -> str:
    return secrets.token_hex(12)
