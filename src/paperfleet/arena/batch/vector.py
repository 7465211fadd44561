"""A Gymnasium `VectorEnv` of many games. The learner is the first player of each."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from paperfleet.arena.batch.fleets import Array, Dealer, fleet_to_row
from paperfleet.arena.batch.games import Games
from paperfleet.arena.batch.observations import Observations
from paperfleet.arena.batch.opponents import (
    Policy,
    PolicyOpponent,
    make_opponent,
    read_actions,
    start_engine,
)
from paperfleet.arena.batch.placing import Placing
from paperfleet.arena.planes import Observation
from paperfleet.arena.setting_up import (
    RulesChoice,
    agent_names,
    observation_space,
    read_fleets,
    read_hit_reward,
    read_rules,
    read_seed,
)
from paperfleet.errors import PaperfleetError
from paperfleet.notation.writer import write_record

_Infos = dict[str, Any]


def vector_env(
    rules: RulesChoice = "paper",
    players: int = 2,
    num_envs: int = 1024,
    opponent: str | Policy = "random",
    copy: bool = True,
    *,
    place_ships: bool = False,
    hit_reward: float = 0.0,
) -> "ManyGames":
    """`num_envs` games, stepped together. docs/environments.md describes the arguments."""
    if not isinstance(num_envs, int | np.integer) or num_envs < 1:
        raise PaperfleetError("usage", f"num_envs is a whole number from 1, not {num_envs!r}.")
    games = Games(read_rules(rules, players), players, int(num_envs))
    return ManyGames(games, opponent, copy, place_ships, read_hit_reward(hit_reward))


class ManyGames(VectorEnv[Observation, Any, Array]):
    def __init__(
        self, games: Games, opponent: str | Policy, copy: bool, place_ships: bool, hit_reward: float
    ) -> None:
        rules, self.num_envs = games.rules, games.count
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space = observation_space(rules, games.players)
        self.single_action_space = Discrete(len(rules.grid) + 1)
        self.action_space = batch_space(self.single_action_space, games.count)
        self._copy, self._place_ships, self._hit_reward = copy, place_ships, hit_reward
        self._games, self._observations = games, Observations(games)
        self._opponent = make_opponent(opponent, games, self._observations)
        self._placing = Placing(rules, games.players, games.fleets)
        self._chosen: Array | None = None
        self._ended = np.zeros(games.count, bool)
        self._needs_reset = True

    @cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """Made only if it is asked for, as its bounds take twice the memory of the games."""
        return batch_space(self.single_observation_space, self.num_envs)

    @property
    def _fleets(self) -> Array:
        """A row for each: seat by seat, so that the learner's rows are the games' numbers."""
        return self._games.fleets.reshape(-1, len(self._games.rules.grid))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, _Infos]:
        seed, self._chosen = read_seed(seed), self._read_options(options or {})
        super().reset(seed=seed)
        self._needs_reset = True
        self._dealer = Dealer(self._games.rules, self.np_random)
        self._ended[:] = self._placing.is_placing[:] = False
        self._start(np.arange(self.num_envs))
        return self._finish_step(), {}

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, _Infos]:
        if self._needs_reset:
            raise PaperfleetError("usage", "Call reset() first, and after a step that broke off.")
        last = len(self._games.rules.grid)
        actions = read_actions("The learner", actions, self.num_envs, last, self._ended)
        self._needs_reset = True  # until the step is whole, as the user's policy may raise
        rewards, illegal = np.zeros(self.num_envs), np.zeros(self.num_envs, bool)
        is_placing = self._placing.is_placing[: self.num_envs]
        (placing,), (ended,) = is_placing.nonzero(), self._ended.nonzero()
        (firing,) = (~(is_placing | self._ended)).nonzero()
        if len(ended):
            self._ended[ended] = False
            self._start(ended)
        if len(placing):
            illegal[placing] = self._place(placing, actions[placing])
            self._show_fleets(placing)
        ready, cells, illegal[firing] = self._games.act(0, firing, actions[firing])
        if not ready.all():
            self._observations.mark(firing[~ready], cells[~ready])
        self._play_round(firing[ready], rewards)
        infos = {"illegal_action": illegal, "_illegal_action": illegal} if illegal.any() else {}
        cut = np.zeros(self.num_envs, bool)
        return self._finish_step(), rewards, self._ended.copy(), cut, infos

    def record(self, game: int) -> str:
        """A game so far, with every fleet."""
        if self._needs_reset:
            raise PaperfleetError("usage", "Call reset() first.")
        if not (isinstance(game, int | np.integer) and 0 <= game < self.num_envs):
            raise PaperfleetError("usage", f"The games are 0 to {self.num_envs - 1}, not {game!r}.")
        unplaced = [0] if self._placing.is_placing[game] else []
        played = self._games.catch_up(game, start_engine(self._games, game, unplaced))
        return write_record(played.public, played.fleets)

    def _read_options(self, options: Mapping[str, Any]) -> Array | None:
        """The chosen fleets, in the rows of `_fleets`. A row of zeros is left to be dealt."""
        for unknown in options.keys() - {"fleets"}:
            raise PaperfleetError("usage", f'The only option is "fleets", not {unknown!r}.')
        if (given := options.get("fleets")) is None:
            return None
        games, agents = self._games, agent_names(self._games.players)
        is_list = isinstance(given, Sequence) and not isinstance(given, str)
        if is_list and len(given) != games.count:
            problem = f"A list of fleets has an entry for each of the {games.count} games"
            raise PaperfleetError("usage", f"{problem}, not {len(given)}.")
        chosen = np.zeros_like(games.fleets)
        for number, entry in enumerate(given) if is_list else [(slice(None), given)]:
            try:
                fleets = read_fleets(games.rules, agents, entry)
            except PaperfleetError as error:
                place = f"Game {number}: " if is_list else ""
                raise PaperfleetError(error.code, place + error.message) from None
            for agent, fleet in fleets.items():
                chosen[agents.index(agent), number] = fleet_to_row(games.rules, fleet)
        return chosen.reshape(self._fleets.shape)

    def _start(self, games: Array) -> None:
        self._games.start(games, self.np_random)
        rows = (np.arange(self._games.players)[:, None] * self.num_envs + games).ravel()
        self._fleets[rows] = self._dealer.deal(len(rows))
        self._opponent.start(games, self.np_random)
        if self._chosen is not None:
            is_chosen = self._chosen[rows].any(axis=1)
            self._fleets[rows[is_chosen]] = self._chosen[rows[is_chosen]]
            rows = rows[~is_chosen]
        if self._place_ships:
            self._placing.begin(rows[rows < self.num_envs])
            if isinstance(self._opponent, PolicyOpponent):
                self._placing.begin(rows := rows[rows >= self.num_envs])
                while len(rows := rows[self._placing.is_placing[rows]]):
                    self._place(rows, self._opponent.ask(self._placing.observe(rows)))
        self._show_fleets(games)

    def _place(self, rows: Array, actions: Array) -> Array:
        """Returns whether each action was illegal, and so replaced by a random one."""
        illegal: Array = self._placing.masks[rows, actions] == 0
        masks, actions = self._placing.masks[rows[illegal]], actions.copy()
        actions[illegal] = (masks + self.np_random.random(masks.shape)).argmax(axis=1)
        stuck = self._placing.choose(rows, actions)
        self._fleets[stuck] = self._dealer.deal(len(stuck))
        return illegal

    def _show_fleets(self, games: Array) -> None:
        """Show the learner's ships so far. Once they are all placed, its first turn begins."""
        self._observations.start(games)
        if self._place_ships:
            is_placing = self._placing.is_placing[games]
            for key, array in self._placing.observe(games[is_placing]).items():
                self._observations.seen[key][games[is_placing]] = array
            games = games[~is_placing]
        self._games.begin_turn(0, games)

    def _play_round(self, games: Array, rewards: Array) -> None:
        """Land the learner's salvos, and let every other player move."""
        state = self._games
        for seat in range(state.players):
            # With two players, neither is out of a game that goes on.
            movers = games if state.players == 2 else games[state.unhit[seat][games] > 0]
            if not len(movers):
                continue
            if seat:
                state.begin_turn(seat, movers)
                self._opponent.mark(seat, movers)
            reports = state.land(seat, movers)
            self._observations.draw(seat, reports)
            if seat == 0 and self._hit_reward:
                scored = reports.columns[reports.targets[reports.columns] != 0]
                rewards += np.bincount(reports.games[scored], None, len(rewards)) * self._hit_reward
            self._ended[movers] = state.are_over(movers)
            games = games[~self._ended[games]]
        state.begin_turn(0, games)
        (ended,) = self._ended.nonzero()
        rewards[ended] += state.results(ended)

    def _finish_step(self) -> Observation:
        self._observations.finish_step(self._ended.nonzero()[0])
        self._needs_reset, seen = False, self._observations.seen
        return {key: array.copy() if self._copy else array for key, array in seen.items()}
