"""Writing a game record."""

from collections.abc import Mapping

from paperfleet.game.fleet import Fleet
from paperfleet.game.view import Move, Resignation, Round, View
from paperfleet.notation.cells import write_shots
from paperfleet.notation.header import write_header
from paperfleet.notation.players import write_name
from paperfleet.notation.reveals import Reveals
from paperfleet.notation.spoken import write_report
from paperfleet.text import count_of


def write_record(view: View, fleets: Mapping[str, Fleet] | None = None) -> str:
    """A view as its player's notes, or, given the `fleets` to reveal, as the whole game."""
    if fleets is None:
        fleets = {view.me: view.fleet} if view.me and view.fleet else {}
    return write_sealed_record(view, Reveals(fleets))


def write_sealed_record(view: View, reveals: Reveals) -> str:
    """A record with whatever seals, fleets and keys its writer holds."""
    lines = [*write_header(view.rules, view.players), *reveals.write(view.players), ""]
    for move in view.moves:
        lines += write_move(move)
    # Without every fleet, a reader can't tell that the last ships overlap.
    if view.finished and len(view.standing) > 1 and lines[-1] != "Tie":
        lines += [] if reveals.fleets.keys() >= set(view.standing) else ["Tie"]
    return "\n".join(lines) + "\n"


def write_move(move: Move) -> list[str]:
    if isinstance(move, Round):
        count = count_of(len(move.shots), "shot")
        return [
            f"Round {move.number}, {write_name(move.player)}, {count}: {write_shots(move.shots)}",
            *(f"{write_name(name)}: {write_report(said)}" for name, said in move.reports.items()),
        ]
    return [f"{write_name(move.player)} resigns" if isinstance(move, Resignation) else "Tie"]
