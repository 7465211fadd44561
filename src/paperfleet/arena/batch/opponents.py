"""Those whom the learner plays. Each marks a whole salvo in many games at a call."""

import reprlib
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from paperfleet.arena.batch.fleets import Array, fleet_from_row, fleet_to_row
from paperfleet.arena.batch.games import Games
from paperfleet.arena.batch.observations import Observations
from paperfleet.arena.planes import Observation
from paperfleet.arena.setting_up import agent_names
from paperfleet.bots import BUILT_IN_BOTS, Bot, load_bot
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.text import excerpt, fold

Policy = Callable[[Observation], ArrayLike]

_OUTSIDE_THE_MASK = 'The opponent chose outside its "action_mask", so a random cell was marked.'


def read_actions(who: str, actions: Any, count: int, last: int, ignored: Any = False) -> Array:
    """One action for each of `count` games. Those that are `ignored` may be any integer."""
    try:
        array = np.asarray(actions)
    except ValueError:  # ragged, as a pair of actions and a hidden state is
        array = np.asarray(None)
    if array.shape != (count,) or array.dtype.kind not in "iu":
        is_numeric = array.dtype.kind in "biuf"
        given = f"{array.dtype} of shape {array.shape}" if is_numeric else reprlib.repr(actions)
        problem = f"{who}'s actions are integers of shape ({count},), not {given}."
        raise PaperfleetError("usage", problem)
    if array.min() < 0 or array.max() > last:
        for row in np.flatnonzero(((array < 0) | (array > last)) & np.logical_not(ignored)):
            problem = f"{who}'s actions are from 0 to {last}, but row {row} has {array[row]}."
            raise PaperfleetError("off_grid", problem)
    return array.astype(np.intp, copy=False)


class RandomOpponent:
    """Keeps the fleet that it is dealt, and fires full salvos at any uncalled cells."""

    def __init__(self, games: Games) -> None:
        self._games = games

    def start(self, games: Array, rng: np.random.Generator) -> None:
        """These games have just been dealt."""

    def mark(self, seat: int, games: Array) -> None:
        self._games.mark_at_random(seat, games)


class PolicyOpponent(RandomOpponent):
    """Asks the user's function for an action at a time, as `env` would."""

    def __init__(self, games: Games, observations: Observations, policy: Policy) -> None:
        super().__init__(games)
        self._observations, self._policy = observations, policy

    def ask(self, seen: Observation) -> Array:
        masks = seen["action_mask"]
        count, choices = masks.shape
        actions = read_actions("The opponent", self._policy(seen), count, choices - 1)
        if not masks[np.arange(count), actions].all():
            warnings.warn(_OUTSIDE_THE_MASK, stacklevel=1)
        return actions

    def mark(self, seat: int, games: Array) -> None:
        while len(games):
            actions = self.ask(self._observations.of_opponent(seat, games))
            games = games[~self._games.act(seat, games, actions)[0]]


class BotOpponent(RandomOpponent):
    """A built-in bot, with a new seed for each seat of each game. The engine gives it its view."""

    def __init__(self, games: Games, name: str) -> None:
        super().__init__(games)
        self._name, self._agents = name, agent_names(games.players)
        self._bots: dict[tuple[int, int], Bot] = {}
        self._engines: dict[int, Game] = {}

    def start(self, games: Array, rng: np.random.Generator) -> None:
        rules = self._games.rules
        for number in games.tolist():
            self._engines.pop(number, None)
            for seat in range(1, self._games.players):
                bot = self._bots[seat, number] = load_bot(self._name, int(rng.integers(2**63)))
                self._games.fleets[seat, number] = fleet_to_row(rules, bot.place(rules))

    def mark(self, seat: int, games: Array) -> None:
        grid = self._games.rules.grid
        actions = np.full((len(games), self._games.shots_left[games].max()), len(grid))
        for row, number in zip(actions, games.tolist(), strict=True):
            known = self._engines.get(number) or start_engine(self._games, number)
            game = self._engines[number] = self._games.catch_up(number, known)
            salvo = self._bots[seat, number].fire(game.view(self._agents[seat]))
            row[: len(salvo)] = [grid.index(cell) for cell in salvo]
        while len(games):
            marking = ~self._games.act(seat, games, actions[:, 0])[0]
            games, actions = games[marking], actions[marking, 1:]


def start_engine(games: Games, number: int, unplaced: Iterable[int] = ()) -> Game:
    """Game `number` in the engine, before its first round."""
    agents = agent_names(games.players)
    seats = [seat for seat in range(games.players) if seat not in unplaced]
    fleets = {agents[s]: fleet_from_row(games.rules, games.fleets[s, number]) for s in seats}
    return Game.start(games.rules, agents, fleets)


def make_opponent(kind: str | Policy, games: Games, observations: Observations) -> RandomOpponent:
    if isinstance(kind, str) and fold(kind) == "random":
        return RandomOpponent(games)
    if isinstance(kind, str) and fold(kind) in BUILT_IN_BOTS:
        return BotOpponent(games, kind)
    if callable(kind) and not isinstance(kind, type):
        return PolicyOpponent(games, observations, kind)
    raise PaperfleetError(
        "unknown_bot",
        f"The opponent is random, {', '.join(BUILT_IN_BOTS)}, or a function from observations "
        f"to actions, not {excerpt(str(kind))}.",
    )
