"""A game as JSON: what `replay --json` prints, and the heart of a view over HTTP."""

from typing import Any

from paperfleet.game.rules import Reports
from paperfleet.game.view import Round, View


def state_to_json(view: View) -> dict[str, Any]:
    state = {
        "status": "finished" if view.finished else "playing",
        "turn": view.turn,
        "allowance": view.allowance,
        "winners": list(view.winners),
    }
    return state | {"places": view.places} if view.finished else state


def player_to_json(view: View, player: str) -> dict[str, Any]:
    afloat = [ship.name for ship in view.afloat[player]]
    state = "in" if player in view.standing else "resigned" if afloat else "sunk"
    return {"name": player, "state": state, "shots": view.shots_of(player), "afloat": afloat}


def round_to_json(played: Round, reports: Reports) -> dict[str, Any]:
    damaged = {
        player: report for player, report in played.reports.items() if report.count or report.sunk
    }
    summary: dict[str, Any] = {
        "round": played.number,
        "player": played.player,
        "shots": [str(cell) for cell in played.shots],
        "hits": {player: dict(report.hits) for player, report in damaged.items() if report.hits},
        "sunk": {player: list(report.sunk) for player, report in damaged.items() if report.sunk},
    }
    if reports == "count":
        summary["counts"] = {player: report.count for player, report in damaged.items()}
    if reports == "cell":
        summary["cells"] = {
            player: {str(cell): ship for cell, ship in report.cells.items()}
            for player, report in damaged.items()
        }
    return summary


def game_to_json(view: View) -> dict[str, Any]:
    rounds = [round_to_json(played, view.rules.reports) for played in view.rounds]
    return state_to_json(view) | {"rounds": rounds}
