"""What the games of a room share, and none of them stores: its people, tokens and roles."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Person:
    id: int  # that of their seat, in every game
    name: str  # the latest. A game that has begun keeps the name under which they played.
    token_hash: str | None
    pencil: bool
    away: bool
    sits_out: bool


@dataclass(frozen=True, slots=True)
class Room:
    code: str = ""  # that of its first game, which may have been deleted
    version: int = 0
    games: tuple[str, ...] = ()  # oldest first. The last is the present one.
    people: tuple[Person, ...] = ()
    seats_made: int = 0
    host_id: int = 1
    stand_in_id: int | None = None
    missed_game: str | None = None  # the first that began without the host, until they are back
    votes: tuple[tuple[int, int], ...] = ()  # a voter, and whom they want as the host
    former_host_id: int | None = None  # an elected host keeps the role until this person is back
    elected_results: tuple[str, ...] = ()  # the results on paper that an elected host may change
    results_version: int = 0  # goes up when a result is entered, corrected or deleted

    def game_after(self, code: str) -> str | None:
        return None if code == self.games[-1] else self.games[self.games.index(code) + 1]
