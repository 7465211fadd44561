"""What the page for games by link sends."""

from typing import Annotated, Any

from pydantic import Field

from paperfleet.companion.bodies import MAX_MOVES, FleetJson, Shots, Word
from paperfleet.companion.by_link.game import LinkGame
from paperfleet.companion.by_link.messages import read_message
from paperfleet.notation.cells import fleet_from_json, fleet_to_json
from paperfleet.notation.seals import read_key
from paperfleet.routing.bodies import Body

MAX_LINK = 2_000
MAX_PASTED = 20_000


class PastedBody(Body):
    link: Annotated[str, Field(max_length=MAX_PASTED)]


class JoinBody(PastedBody):
    name: str
    fleet: FleetJson


class SideJson(Body):
    """One player's side of a game, as the browser stores it."""

    me: Word
    is_guest: bool
    fleet: FleetJson
    key: Word
    links: Annotated[
        list[Annotated[str, Field(max_length=MAX_LINK)]], Field(min_length=1, max_length=MAX_MOVES)
    ]

    def read(self) -> LinkGame:
        fleet = fleet_from_json(read_message(self.links[0], None).rules, self.fleet)
        return LinkGame(self.me, self.is_guest, fleet, read_key(self.key), tuple(self.links))


class SideBody(Body):
    side: SideJson


class ReceiveBody(SideBody, PastedBody):
    pass


class FireBody(SideBody):
    shots: Shots


def side_to_json(side: LinkGame) -> dict[str, Any]:
    return {
        "me": side.me,
        "is_guest": side.is_guest,
        "fleet": fleet_to_json(side.fleet),
        "key": side.key,
        "links": list(side.links),
    }
