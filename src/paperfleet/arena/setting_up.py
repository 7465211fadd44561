"""What the three environments share: their agents' names, their spaces, and reading options."""

from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from gymnasium import spaces

from paperfleet.arena.bot_output import as_fleet
from paperfleet.arena.planes import highest_value, plane_count
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.fleet import Fleet
from paperfleet.game.rules import Rules
from paperfleet.notation.cells import read_fleet
from paperfleet.notation.house_rules import rules_from_json

RENDER_MODES = ["ansi", "human"]


def agent_names(players: int) -> list[str]:
    return [f"player_{seat}" for seat in range(players)]


def observation_space(rules: Rules, players: int) -> spaces.Dict:
    shape = (rules.grid.rows, rules.grid.cols, plane_count(rules, players))
    return spaces.Dict(
        observation=spaces.Box(0, highest_value(rules), shape, np.int16),
        action_mask=spaces.Box(0, 1, (len(rules.grid) + 1,), np.int8),
    )


def read_rules(settings: str | Mapping[str, Any], players: int) -> Rules:
    """A game's name or the settings of a house rules file, checked for this many players."""
    if not isinstance(players, Integral):
        raise PaperfleetError("usage", f"players is a whole number, not {players!r}.")
    rules = rules_from_json(settings)
    Game.start(rules, agent_names(players), {})
    return rules


def read_hit_reward(reward: Any) -> float:
    if not (isinstance(reward, Real) and isfinite(reward)):
        raise PaperfleetError("usage", f"hit_reward is a number, not {reward!r}.")
    return float(reward)


def read_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise PaperfleetError("usage", 'The render_mode is "ansi", "human" or None.')
    return mode


def show_record(record: str, mode: str | None) -> str | None:
    if mode == "human":
        print(record)
    return record if mode == "ansi" else None


def read_fleets(rules: Rules, agents: Sequence[str], given: Any) -> dict[str, Fleet]:
    """The option `fleets`: for some of the agents, a fleet as a record, JSON or a `Bot` has it."""
    if not isinstance(given, Mapping):
        raise PaperfleetError("usage", 'Give fleets by agent: {"player_1": "sub A1-A2, …"}.')
    fleets = {}
    for agent, ships in given.items():
        if agent not in agents:
            problem = f"Give fleets by agent, {agents[0]} to {agents[-1]}, not {agent!r}."
            raise PaperfleetError("usage", problem)
        try:
            fleets[agent] = (read_fleet if isinstance(ships, str) else as_fleet)(rules, ships)
        except PaperfleetError as error:
            raise PaperfleetError(error.code, f"{agent}'s fleet: {error.message}") from None
    return fleets
