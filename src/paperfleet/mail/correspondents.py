"""Someone who gets a game's mail, and the key that each letter to them carries."""

import secrets
from typing import Literal, NamedTuple

from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.mail.replies.orders import Offer
from paperfleet.notation.cells import read_shots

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
    doubted_round: int | None = None
    doubted_shots: str | None = None
    language: str = ENGLISH  # of the request that gave the address
    asked_at: float | None = None

    def offer_in(self, round_number: int) -> Offer | None:
        """The salvo that was read back, if it is for this round."""
        if self.doubted_round != round_number or not self.doubted_shots:
            return None
        shots, _, lines = self.doubted_shots.partition("|")
        return Offer(tuple(read_shots(shots)), frozenset(lines.split()))


class Key(NamedTuple):
    """The hashes of one letter's two secrets, and the seat and round that they are good for."""

    reference_hash: str
    link_hash: str
    player: str
    token_hash: str | None
    round: int | None
    offer: str | None = None  # the salvo that a YES to this letter fires


def new_id() -> str:
    return secrets.token_hex(12)
