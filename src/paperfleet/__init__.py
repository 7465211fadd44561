"""Play, host and study Battleship.

The public interface is the names in `__all__`, and `study.environment.env`. The rest may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paperfleet.bots import Bot, load_bot
    from paperfleet.errors import PaperfleetError
    from paperfleet.game.grid import Cell
    from paperfleet.game.view import View
    from paperfleet.notation.reader import read_notes
    from paperfleet.solver import Odds, solve

__all__ = ["Bot", "Cell", "Odds", "PaperfleetError", "View", "load_bot", "read_notes", "solve"]

# Loaded on first use, so that importing paperfleet doesn't import NumPy.
_HOMES = {
    "Bot": "bots",
    "Cell": "game.grid",
    "Odds": "solver",
    "PaperfleetError": "errors",
    "View": "game.view",
    "load_bot": "bots",
    "read_notes": "notation.reader",
    "solve": "solver",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'paperfleet' has no attribute {name!r}")
    return getattr(import_module(f"paperfleet.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
