"""One game at the keyboard, from placing the fleet to showing everyone's."""

import io
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from rich.columns import Columns
from rich.console import Console

from paperfleet.arena.entrants import distinct_names
from paperfleet.bots import bot_title, load_bot
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game, outcome
from paperfleet.game.fleet import Fleet, random_fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.notation.cells import (
    read_fleet,
    read_shots,
    ship_named,
    ship_pattern,
    write_fleet,
    write_line,
    write_shots,
)
from paperfleet.notation.writer import write_record
from paperfleet.terminal.sheet import describe_round, draw_fleet, draw_revealed, draw_sheet
from paperfleet.text import count_of, fold, listing

_QUIT = ("quit", "q", "exit")


class Session:
    def __init__(self, rules: Rules, me: str, bots: Sequence[str], rng: Random) -> None:
        self._rules, self._me, self._rng = rules, me, rng
        loaded = [load_bot(bot, rng.getrandbits(63)) for bot in bots]
        self._players = distinct_names([me, *map(bot_title, bots)])
        self._bots = dict(zip(self._players[1:], loaded, strict=True))
        self._game = Game.start(rules, self._players, {})
        self._console = Console(markup=False, emoji=False, highlight=False)

    def run(self) -> None:
        """Play to the end, or until the player leaves."""
        _prepare_keyboard()
        say = self._console.print
        say(f"{self._rules.title}: you against {listing(self._bots)}", style="bold")
        say(_explain(self._rules))
        try:
            fleets = {name: bot.place(self._rules) for name, bot in self._bots.items()}
            fleets[self._me] = self._place()
            self._game = Game.start(self._rules, self._players, fleets)
            while turn := self._game.public.turn:
                self._take_turn(turn)
        except (EOFError, KeyboardInterrupt):
            say("\nYou left the game.")
        else:
            self._reveal()

    def record(self) -> str | None:
        """The whole game if it is over, or else the player's notes. None before the first move."""
        game = self._game
        if not game.public.moves:
            return None
        return write_record(game.view(self._me), game.fleets if game.public.finished else None)

    def _place(self) -> Fleet:
        fleet = random_fleet(self._rules, self._rng)
        while True:
            self._console.print("", draw_fleet(self._rules.grid, "Your fleet", fleet), sep="\n")
            self._console.print(write_fleet(fleet))
            changed = self._ask_for_change(fleet)
            if changed is None:
                return fleet
            fleet = changed

    def _ask_for_change(self, fleet: Fleet) -> Fleet | None:
        example = f"{self._rules.ships[0].name} {write_line(self._rules.one_layout()[0])}"
        self._console.print(f'\nPress Enter to start, type "shuffle", or move a ship: "{example}".')
        while (answer := _ask("> ")) not in ("", "start", "ok", "y", "yes"):
            if answer in ("shuffle", "s"):
                return random_fleet(self._rules, self._rng)
            try:
                return _moved(self._rules, fleet, answer)
            except PaperfleetError as error:
                self._console.print(error.message, style="yellow")
        return None

    def _take_turn(self, player: str) -> None:
        view = self._game.view(player)
        if player == self._me:
            self._console.print("", draw_sheet(view), sep="\n")
            salvo = self._ask_for_salvo()
        else:
            with self._console.status("Aiming"):
                salvo = self._bots[player].fire(view)
        if salvo is None:
            self._game = self._game.resign(player)
            return
        self._game = self._game.fire(player, salvo)
        after = self._game.view(self._me)
        self._console.print(describe_round(after, after.rounds[-1]))
        for name in view.standing:
            if name not in after.standing and not after.finished:
                self._console.print(f"  {'You are' if name == self._me else f'{name} is'} out.")

    def _ask_for_salvo(self) -> list[Cell] | None:
        """None is resignation."""
        view, say = self._game.view(self._me), self._console.print
        allowance = view.allowance or 0
        example = " ".join(map(str, load_bot("cadet", 0).fire(view)[:3]))
        advice = f'Type cells, like "{example}", or "hint", "rules", "resign" or "quit".'
        if not view.rounds:
            say(advice)
        while True:
            answer = _ask(f"Round {len(view.rounds) + 1}, {count_of(allowance, 'shot')}> ")
            if answer in ("", "help", "?"):
                say(advice)
            elif answer == "rules":
                say(_explain(self._rules))
            elif answer == "hint":
                say(f"Admiral would fire {write_shots(load_bot('admiral', 0).fire(view))}.")
            elif answer == "resign":
                if _confirm("Give up this game?"):
                    return None
            elif salvo := self._checked_salvo(answer, allowance):
                return salvo

    def _checked_salvo(self, answer: str, allowance: int) -> list[Cell] | None:
        try:
            salvo = read_shots(answer)
            self._game.check_salvo(self._me, salvo)
        except PaperfleetError as error:
            self._console.print(error.message, style="yellow")
            return None
        mine = self._game.unhit[self._me] if self._rules.shared_grid else {}
        doubts = [f"{cell} hits your own {mine[cell]}." for cell in salvo if cell in mine]
        if spare := allowance - len(salvo):
            doubts.append(f"You have {count_of(spare, 'shot')} to spare.")
        return salvo if not doubts or _confirm(f"{' '.join(doubts)} Fire anyway?") else None

    def _reveal(self) -> None:
        view, say = self._game.public, self._console.print
        fleets = [draw_revealed(view, name, self._game.fleets[name]) for name in view.players]
        say("", Columns(fleets, padding=(1, 3)), sep="\n")
        say("Small letters were hit.", style="dim")
        say("\nYou won!" if view.winners == (self._me,) else f"\n{outcome(view)}.", style="bold")


def _moved(rules: Rules, fleet: Fleet, answer: str) -> Fleet:
    """The fleet with the ships that `answer` names moved, and the others where they were."""
    named = {ship_named(rules, s) for s in re.findall(rf"{ship_pattern(rules)}(?!\w)", answer)}
    kept = write_fleet({name: line for name, line in fleet.items() if name not in named})
    if not named:
        raise PaperfleetError(
            "unreadable", f"Name a ship and its two ends. The ships are {listing(fleet)}."
        )
    return read_fleet(rules, f"{kept}, {answer}")


def _explain(rules: Rules) -> str:
    ways = "across, down or diagonally" if rules.diagonals else "across or down"
    lines = [f"Sink every enemy ship to win. Ships lie {ways}."]
    if rules.shots is None:
        shots = listing(f"{ship.name} {ship.shots}" for ship in rules.ships)
        alike = all(ship.shots == 1 for ship in rules.ships)
        lines.append(f"Ships afloat give you shots: {'one each' if alike else shots}.")
    if rules.shared_grid:
        lines.append("Everyone shares one grid, so each shot strikes every player, even you.")
    if rules.reports != "cell" and rules.shots != 1:
        told = "which ships were hit" if rules.reports == "ship" else "how many shots hit"
        lines.append(f"After a salvo you hear {told}, but not where.")
    return "\n".join(lines)


def _prepare_keyboard() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() arrow keys, to mend a refused salvo)


def _ask(prompt: str) -> str:
    answer = fold(input(prompt))
    if answer in _QUIT:
        raise EOFError
    return answer


def _confirm(question: str) -> bool:
    return _ask(f"{question} (y/N) ") in ("y", "yes")
