"""One game as a Gymnasium `Env`: a `vector_env` of one, with the method that MaskablePPO needs."""

import reprlib
from typing import Any

import numpy as np
from gymnasium import Env

from paperfleet.arena.batch.fleets import Array
from paperfleet.arena.batch.opponents import Policy
from paperfleet.arena.batch.vector import ManyGames, vector_env
from paperfleet.arena.planes import Observation
from paperfleet.arena.setting_up import (
    RENDER_MODES,
    RulesChoice,
    read_render_mode,
    read_seed,
    show_record,
)
from paperfleet.errors import PaperfleetError

_Infos = dict[str, Any]


def gym_env(
    rules: RulesChoice = "paper",
    players: int = 2,
    opponent: str | Policy = "random",
    *,
    place_ships: bool = False,
    hit_reward: float = 0.0,
    render_mode: str | None = None,
) -> "OneGame":
    """One learner against `opponent`. docs/environments.md describes the arguments."""
    games = vector_env(rules, players, 1, opponent, place_ships=place_ships, hit_reward=hit_reward)
    try:
        return OneGame(games, read_render_mode(render_mode))
    except PaperfleetError as error:
        # Stable-Baselines3 asks for pictures first, and asks again only after a TypeError.
        raise TypeError(error.message) from None


class OneGame(Env[Observation, Any]):
    def __init__(self, games: ManyGames, render_mode: str | None) -> None:
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1}
        self.observation_space = games.single_observation_space
        self.action_space = games.single_action_space
        self._games, self.render_mode, self._ended = games, render_mode, False
        self._mask: Array | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, _Infos]:
        super().reset(seed=read_seed(seed))
        self._games.np_random = self.np_random
        seen, infos = self._games.reset(options=options)
        self._ended = False
        return self._only_row(seen), infos

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, _Infos]:
        if self._ended:
            raise PaperfleetError("game_over", "The game is over. Call reset() for another.")
        actions, last = np.ravel(action), len(self.action_masks()) - 1
        if actions.shape != (1,) or actions.dtype.kind not in "iu" or not 0 <= actions[0] <= last:
            problem = f"An action is an integer from 0 to {last}, not {reprlib.repr(action)}."
            raise PaperfleetError("off_grid", problem)
        seen, rewards, ended, _cut, infos = self._games.step(actions)
        self._ended = bool(ended[0])
        info = {"illegal_action": True} if infos else {}
        return self._only_row(seen), float(rewards[0]), self._ended, False, info

    def action_masks(self) -> Array:
        if self._mask is None:
            raise PaperfleetError("usage", "Call reset() first.")
        return self._mask

    def record(self) -> str:
        """The game so far, with every fleet."""
        return self._games.record(0)

    def render(self) -> Any:
        return show_record(self.record(), self.render_mode)

    def _only_row(self, seen: Observation) -> Observation:
        self._mask = seen["action_mask"][0].astype(bool)
        if self.render_mode == "human":  # Gymnasium's loops don't call `render` in this mode
            self.render()
        return {key: rows[0] for key, rows in seen.items()}
