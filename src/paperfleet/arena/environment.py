"""The game as a PettingZoo environment. docs/environments.md describes its spaces."""

import warnings
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from paperfleet.arena.batch.fleets import fleet_from_row, fleet_to_row
from paperfleet.arena.batch.placing import Placing
from paperfleet.arena.planes import Observation, observe
from paperfleet.arena.setting_up import (
    RENDER_MODES,
    RulesChoice,
    agent_names,
    observation_space,
    read_fleets,
    read_hit_reward,
    read_render_mode,
    read_rules,
    show_record,
)
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.fleet import Fleet, random_fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import View
from paperfleet.notation.writer import write_record

__all__ = ["env"]


def env(
    rules: RulesChoice = "paper",
    players: int = 2,
    render_mode: str | None = None,
    *,
    place_ships: bool = False,
    hit_reward: float = 0.0,
) -> Any:
    """`rules` is a game's name, a house rules file, or a dictionary of its settings."""
    options = read_render_mode(render_mode), place_ships, read_hit_reward(hit_reward)
    return OrderEnforcingWrapper(_Environment(read_rules(rules, players), players, *options))


class _Environment(AECEnv):  # type: ignore[misc]
    """An action marks one cell. The salvo lands when it is full, or on the last action, "fire"."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "paperfleet_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules,
        players: int,
        render_mode: str | None,
        place_ships: bool,
        hit_reward: float,
    ) -> None:
        super().__init__()
        self.render_mode, self._place_ships, self._hit_reward = render_mode, place_ships, hit_reward
        self.possible_agents = agents = agent_names(players)
        self._rules, self._rng = rules, Random()
        self._game = Game.start(rules, agents, {})
        self._fire = len(rules.grid)
        self._action_spaces = {agent: spaces.Discrete(self._fire + 1) for agent in agents}
        self._observation_spaces = {agent: observation_space(rules, players) for agent in agents}
        self._laid = np.zeros((players, len(rules.grid)), np.int8)
        self._placing = Placing(rules, players, self._laid)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        fleets = self._read_options(options or {})
        if seed is not None:
            self._rng = Random(int(seed))
        self.agents = list(self.possible_agents)
        if self._place_ships:
            self._placing.begin(np.arange(len(self.agents)))
            for agent, fleet in fleets.items():
                self._laid[self.agents.index(agent)] = fleet_to_row(self._rules, fleet)
        else:
            fleets = {agent: random_fleet(self._rules, self._rng) for agent in self.agents} | fleets
        self._marked: list[Cell] = []
        self.rewards: dict[str, float] = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._set_out(fleets)

    def view(self, agent: str) -> View:
        """What the agent knows, as a bot is given it."""
        return self._game.view(agent)

    def observe(self, agent: str) -> Observation:
        if not self._is_placing():
            view = self.view(agent)
            return observe(view, self._marked if agent == view.turn else [])
        seen = self._placing.observe(np.array([self.possible_agents.index(agent)]))
        seen["action_mask"] *= agent == self.agent_selection
        return {key: rows[0] for key, rows in seen.items()}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not self.action_space(agent).contains(action):
            raise PaperfleetError("off_grid", f"An action is a number from 0 to {self._fire}.")
        if self._is_placing():
            self._place(agent, int(action))
            return
        salvo = list(self._marked)
        if action != self._fire:
            salvo.append(Cell(*divmod(int(action), self._rules.grid.cols)))
        self._game.check_salvo(agent, salvo)
        self._cumulative_rewards[agent] = 0
        self._clear_rewards()
        self._marked = salvo
        if action == self._fire or len(salvo) == self._game.public.allowance:
            self._land(agent)

    def render(self) -> str | None:
        return show_record(write_record(self._game.public, self._game.fleets), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _read_options(self, options: Mapping[str, Any]) -> dict[str, Fleet]:
        for unknown in options.keys() - {"fleets"}:  # PettingZoo's own test passes one
            warnings.warn(f'The only option is "fleets", so {unknown!r} is ignored.', stacklevel=2)
        given = options.get("fleets")
        return {} if given is None else read_fleets(self._rules, self.possible_agents, given)

    def _is_placing(self) -> bool:
        return len(self._game.fleets) < len(self.possible_agents)

    def _set_out(self, fleets: Mapping[str, Fleet]) -> None:
        """The first agent without a fleet places one. Once all have theirs, the game begins."""
        in_order = {agent: fleets[agent] for agent in self.agents if agent in fleets}
        self._game = Game.start(self._rules, self.agents, in_order)
        self.agent_selection: str = next(
            (a for a in self.agents if a not in fleets), self.agents[0]
        )

    def _place(self, agent: str, action: int) -> None:
        seat = self.agents.index(agent)
        if not self._placing.masks[seat, action]:
            problem = f"Action {action} is no end for the next ship. Choose one in the mask."
            raise PaperfleetError("bad_placement", problem)
        if len(self._placing.choose(np.array([seat]), np.array([action]))):
            self._laid[seat] = fleet_to_row(self._rules, random_fleet(self._rules, self._rng))
        if not self._placing.is_placing[seat]:
            self._set_out(
                {**self._game.fleets, agent: fleet_from_row(self._rules, self._laid[seat])}
            )

    def _land(self, shooter: str) -> None:
        self._game, self._marked = self._game.fire(shooter, self._marked), []
        view = self._game.public
        for agent in self.agents:
            self.terminations[agent] = view.finished or agent not in view.standing
            if agent in view.winners:
                self.rewards[agent] = int(len(view.winners) == 1)
            else:
                self.rewards[agent] = -int(self.terminations[agent])
        if self._hit_reward:
            reports = view.rounds[-1].reports
            hits = sum(report.count for target, report in reports.items() if target != shooter)
            self.rewards[shooter] += hits * self._hit_reward
        self.agent_selection = view.turn or shooter
        self._accumulate_rewards()
        self._deads_step_first()
