"""The use cases of a game by link. The page sends its side of the game, and stores the new one."""

from paperfleet.companion.bodies import SealBody, view_to_json
from paperfleet.companion.by_link import receiving
from paperfleet.companion.by_link.bodies import (
    FireBody,
    JoinBody,
    PastedBody,
    ReceiveBody,
    SideBody,
    side_to_json,
)
from paperfleet.companion.by_link.checking import check_fleets
from paperfleet.companion.by_link.game import LinkGame
from paperfleet.companion.by_link.messages import Heading, read_heading, read_message
from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.i18n import _
from paperfleet.notation.cells import fleet_from_json, fleet_to_json
from paperfleet.notation.house_rules import rules_from_json, rules_to_json
from paperfleet.notation.reveals import write_reveals
from paperfleet.notation.writer import write_moves_as_record
from paperfleet.routing.answers import Download, Json


def identify(body: PastedBody) -> Json:
    """Which game and which side a link is for, so that the page can look for it."""
    heading = read_heading(body.link)
    game = {"id": _id_of(heading), "is_for_guest": heading.number % 2 == 0}
    if heading.number:
        return game | {"invitation": None}
    message = read_message(body.link, None)
    invitation = {"name": message.name, "rules": rules_to_json(message.rules)}
    return game | {"invitation": invitation}


def invite(body: SealBody) -> Json:
    rules = rules_from_json(body.rules)
    return _describe(LinkGame.invite(rules, body.name, fleet_from_json(rules, body.fleet)))


def join(body: JoinBody) -> Json:
    invitation = read_message(body.link, None)
    fleet = fleet_from_json(invitation.rules, body.fleet)
    return _describe(LinkGame.join(invitation, body.name, fleet))


def view(body: SideBody) -> Json:
    return _describe(body.side.read())


def receive(body: ReceiveBody) -> Json:
    return _describe(receiving.receive(body.side.read(), body.link))


def fire(body: FireBody) -> Json:
    return _describe(body.side.read().fire([*map(Cell.parse, body.shots)]))


def resign(body: SideBody) -> Json:
    return _describe(body.side.read().resign())


def export_record(body: SideBody) -> Download:
    side = body.side.read()
    if not side.opponent:
        raise PaperfleetError("not_started", _("Nobody has answered your invitation yet."))
    played, endings = side.game.public, side.endings
    fleets = {name: ending.fleet for name, ending in endings.items()} | {side.me: side.fleet}
    keys = {name: ending.key for name, ending in endings.items()} | {side.me: side.key}
    reveals = write_reveals(played.players, fleets, side.seals, keys)
    record = write_moves_as_record(played.rules, played.players, reveals, played.moves)
    return Download(record, "paperfleet-notes.txt", "text/plain")


def _id_of(heading: Heading) -> str:
    return f"{heading.game:012x}"


def _describe(side: LinkGame) -> Json:
    return {
        "id": _id_of(side.messages[0].heading),
        "side": side_to_json(side),
        "base": side.rules.base,
        "opponent": side.opponent,
        "stage": _stage(side),
        "link": side.link_to_send,
        "sheet": _sheet(side) if side.opponent else None,
    }


def _stage(side: LinkGame) -> str:
    if not side.opponent:
        return "invited"
    if side.me in side.endings:
        return "checked" if side.opponent in side.endings else "unchecked"
    return "firing" if side.is_my_turn else "waiting"


def _sheet(side: LinkGame) -> Json:
    result, flying = check_fleets(side), side.in_flight
    endings = side.endings
    sheet = view_to_json(result.view if result else side.game.view(side.me)) | {
        "in_flight": [str(cell) for cell in flying.shots] if flying else [],
        "verdicts": result.verdicts if result else [],
        "cheats": result.cheats if result else [],
    }
    if flying:
        sheet |= {"turn": None if flying.ending else side.opponent, "allowance": None}
    if side.opponent in endings:
        sheet["fleets"] = {name: fleet_to_json(ending.fleet) for name, ending in endings.items()}
    return sheet
