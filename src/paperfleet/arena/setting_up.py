"""What the three environments share: their agents' names, their spaces, and reading options."""

import reprlib
from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Integral, Real
from pathlib import Path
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
from paperfleet.routing.command_line import load_rules

RulesChoice = str | Path | Mapping[str, Any]

RENDER_MODES = ["ansi", "human"]


def agent_names(players: int) -> list[str]:
    return [f"player_{seat}" for seat in range(players)]


def observation_space(rules: Rules, players: int) -> spaces.Dict:
    shape = (rules.grid.rows, rules.grid.cols, plane_count(rules, players))
    return spaces.Dict(
        observation=spaces.Box(0, highest_value(rules), shape, np.int16),
        action_mask=spaces.Box(0, 1, (len(rules.grid) + 1,), np.int8),
    )


def read_rules(choice: RulesChoice, players: int) -> Rules:
    """A game's name, a house rules file or its settings, checked for this many players."""
    if not isinstance(players, Integral):
        raise PaperfleetError("usage", f"players is a whole number, not {players!r}.")
    if not isinstance(choice, str | Path | Mapping):
        kinds = "a game's name, a house rules file, or a dictionary of its settings"
        raise PaperfleetError("usage", f"rules is {kinds}, not {reprlib.repr(choice)}.")
    rules = rules_from_json(choice) if isinstance(choice, Mapping) else load_rules(str(choice))
    Game.start(rules, agent_names(players), {})
    return rules


def read_seed(seed: Any) -> int | None:
    if seed is not None and not (isinstance(seed, int | np.integer) and seed >= 0):
        problem = f"The seed is one whole number from 0, not {reprlib.repr(seed)}."
        raise PaperfleetError("usage", problem)
    return None if seed is None else int(seed)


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
