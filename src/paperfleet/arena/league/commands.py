"""`paperfleet league` and `paperfleet check-bot`."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.arena.commands import DaskOption, JobsOption
from paperfleet.errors import PaperfleetError
from paperfleet.game.rules import MAX_PLAYERS
from paperfleet.routing.command_line import (
    GridOption,
    JsonOption,
    LanguageOption,
    RulesOption,
    load_rules,
    print_json,
)
from paperfleet.routing.languages import read_language
from paperfleet.text import listing

if TYPE_CHECKING:
    from paperfleet.arena.entrants import Entrant
    from paperfleet.arena.players import Limits

_ENTRANTS = "Bots' files (.py, .js, .java or executable), folders of them, and built-in bots."
_OUT = "The folder for the results. A league that is there already carries on."
_BUDGET = "Play at most this many games in all, so that not every pair need meet."
_SEED = "Repeat a league. By default it draws a secret one."
_RETRY = "Play again the games that had a fault, as after installing what a bot needs."
_SANDBOX = "Insist on bubblewrap's sandbox, or do without. By default it is used if it works."

_Players = Annotated[int, typer.Option(min=2, max=MAX_PLAYERS, help="How many sit at a table.")]
_MoveSeconds = Annotated[float, typer.Option(help="A bot that takes longer forfeits the game.")]
_Memory = Annotated[int, typer.Option(min=64, max=2**20, metavar="MB", help="For each bot.")]
_Sandbox = Annotated[bool | None, typer.Option(help=_SANDBOX, show_default=False)]


def league(
    entrants: Annotated[list[str], typer.Argument(help=_ENTRANTS, show_default=False)],
    out: Annotated[Path, typer.Option(metavar="DIR", help=_OUT, show_default=False)],
    games: Annotated[int, typer.Option(min=1, max=10**6, help="How often each pair meets.")] = 10,
    budget: Annotated[int | None, typer.Option(min=1, metavar="GAMES", help=_BUDGET)] = None,
    rules: RulesOption = "paper",
    grid: GridOption = None,
    players: _Players = 2,
    seed: Annotated[int | None, typer.Option(help=_SEED)] = None,
    move_seconds: _MoveSeconds = 5,
    memory: _Memory = 1024,
    sandbox: _Sandbox = None,
    retry_faults: Annotated[bool, typer.Option("--retry-faults", help=_RETRY)] = False,
    jobs: JobsOption = None,
    dask: DaskOption = None,
    as_json: JsonOption = False,
    language: LanguageOption = None,
) -> None:
    """Rate many bots, in any language, and write results to put on a projector."""
    from paperfleet.arena.league import report
    from paperfleet.arena.league.entries import gather
    from paperfleet.arena.league.folder import open_folder
    from paperfleet.arena.league.games import plan_games, run_games, schedule_seed
    from paperfleet.arena.league.results import publish
    from paperfleet.arena.league.schedule import check_schedule, schedule
    from paperfleet.arena.league.standings import standings
    from paperfleet.game.engine import Game

    game, language = load_rules(rules, grid), read_language(language)
    Game.start(game, [str(seat) for seat in range(players)], {})  # refuses too many players
    field, left_out, renamed = gather(entrants)
    check_schedule(len(field), players, games, budget)
    if left_out := [path for path in left_out if path.resolve() != out.resolve()]:
        _note(f"These are not bots' files, and are left out: {listing(left_out)}.")
    for file, name in renamed:
        _note(f'{file} plays as "{name}", since another bot has its name.')
    limits = _limits(move_seconds, memory, sandbox, field, out)
    with open_folder(out) as folder:
        seed, is_typed = folder.seed(seed)
        if is_typed:
            _note("A typed --seed can be guessed, and a bot that guesses it knows every fleet.")
        tables = schedule(len(field), players, games, budget, schedule_seed(seed))
        planned = plan_games(seed, game, limits, field, tables)
        known = folder.outcomes()
        if retry_faults:
            known = {key: outcome for key, outcome in known.items() if not outcome.faults}
        to_play = [each for each in planned if each.key not in known]
        if kept := len(planned) - len(to_play):
            _note(f"Carrying on: {kept:,} of {len(planned):,} games have been played already.")
        keys = {each.key for each in planned}
        if outdated := len(folder.shown() - keys):
            _note(
                f"The bots or the options have changed, so {out} will no longer show {outdated:,} "
                "of its games. The earlier command and files would bring them back."
            )
        running = run_games(game, limits, to_play, jobs, dask)
        try:
            for finished in report.with_progress(running, len(to_play)):
                folder.add(finished)
                known[finished.outcome.key] = finished.outcome
        except KeyboardInterrupt:
            _note("Stopped. The games so far are kept, and the same command carries on.")
            raise
        folder.show_only(keys)
        outcomes = [known[each.key] for each in planned]
        table = standings([entrant.name for entrant in field], outcomes)
        publish(out, game, table, outcomes, language)
    if as_json:
        counts = {"games": len(planned), "played": len(to_play), "sandbox": _is_walled(limits)}
        print_json({"seed": seed, "standings": [asdict(row) for row in table], **counts})
    else:
        games_played = f"{len(planned):,} game{'s' * (len(planned) > 1)}"
        report.print_standings(f"{game.title}, {game.grid}: {games_played}", table)
        print(f"The results are in {out / 'index.html'}.")
        print(f"To repeat this league: --seed {seed}")
        print("Keep that from the authors for as long as they may change their bots.")


def check_bot(
    bot: Annotated[str, typer.Argument(help="A .py, .js or .java file, or an executable.")],
    games: Annotated[int, typer.Option(min=1, max=10**6, help="How many games to try.")] = 4,
    rules: RulesOption = "paper",
    grid: GridOption = None,
    players: _Players = 2,
    move_seconds: _MoveSeconds = 5,
    memory: _Memory = 1024,
    sandbox: _Sandbox = None,
    as_json: JsonOption = False,
) -> None:
    """Try a bot against cadet as a league would run it, and see what it does wrong."""
    from paperfleet.arena.entrants import read_entrant
    from paperfleet.arena.league.checking import describe_failure, try_out
    from paperfleet.arena.players import make_player

    entrant = read_entrant(bot)
    limits = _limits(move_seconds, memory, sandbox, [entrant])
    with closing(make_player(entrant, limits)) as player:
        played = list(try_out(entrant.name, player, load_rules(rules, grid), players, games))
    if played[-1].faults:
        raise PaperfleetError("bad_bot", describe_failure(played[-1], player))
    wins = sum(each.winners == (entrant.name,) for each in played)
    if as_json:
        print_json({"name": entrant.name, "games": games, "wins": wins, "faults": 0})
    else:
        print(f"{entrant.name} made no fault, and won {wins} of {games} against cadet.")


def _limits(
    move_seconds: float,
    memory: int,
    sandbox: bool | None,
    entrants: Sequence["Entrant"],
    out: Path | None = None,
) -> "Limits":
    from paperfleet.arena.players import Limits
    from paperfleet.arena.processes.launching import Confinement
    from paperfleet.arena.processes.sandbox import why_no_sandbox

    reason = "--no-sandbox was given" if sandbox is False else why_no_sandbox()
    if reason and sandbox:
        raise PaperfleetError("unavailable", f"There is no sandbox, as {reason}.")
    if reason and out:
        _note(
            f"There is no sandbox, as {reason}. The league is trusting the bots: they can do all "
            "that you can, and read each other's files and the seed."
        )
    files = [Path(each.bot.path) for each in entrants if not isinstance(each.bot, str)]
    hidden = tuple(str(path.resolve()) for path in [*files, *([out] if out else [])])
    return Limits(move_seconds, Confinement(memory, not reason, hidden))


def _is_walled(limits: "Limits") -> bool:
    return bool(limits.confinement and limits.confinement.sandbox)


def _note(sentence: str) -> None:
    print(sentence, file=sys.stderr)
