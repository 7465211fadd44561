"""An author's trial of their own bot."""

from collections.abc import Iterator
from textwrap import indent

from paperfleet.arena.entrants import distinct_names
from paperfleet.arena.players import BuiltInPlayer, Player, ProcessPlayer, ProgramPlayer
from paperfleet.arena.referee import Played, Seat, play_game
from paperfleet.game.rules import Rules

_LINES_SHOWN = 20


def try_out(name: str, player: Player, rules: Rules, seats: int, games: int) -> Iterator[Played]:
    """Up to its first fault. The seeds are fixed, so that the fault can be met again."""
    names = distinct_names([name, *["cadet"] * (seats - 1)])
    players = [player, *(BuiltInPlayer("cadet") for _ in names[1:])]
    for number in range(games):
        seeds = range(number * seats, (number + 1) * seats)
        table = list(map(Seat, names, players, seeds, seeds))
        played = play_game(rules, table[number % seats :] + table[: number % seats])
        yield played
        if played.faults:
            return


def describe_failure(played: Played, player: Player) -> str:
    """The fault, and what led to it. The player has been closed."""
    parts = [str(played.faults[0])]
    if isinstance(player, ProgramPlayer) and player.last_message:
        parts.append(_quoted("The last message that it had to answer:", player.last_message))
    if isinstance(player, ProcessPlayer) and player.printed.strip():
        parts.append(_quoted("The last that it printed:", player.printed))
    return "\n\n".join(parts)


def _quoted(heading: str, content: bytes) -> str:
    lines = content.decode(errors="replace").expandtabs(4).strip().splitlines()[-_LINES_SHOWN:]
    shown = ("".join(char if char.isprintable() else "?" for char in line) for line in lines)
    return heading + "\n" + indent("\n".join(shown), "    ")
