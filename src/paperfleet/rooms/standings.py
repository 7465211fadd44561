"""A room's results, and the standings that follow from them."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime, timedelta
from itertools import combinations, groupby

from paperfleet.errors import PaperfleetError
from paperfleet.game.names import check_name, find_player
from paperfleet.game.rules import MAX_PLAYERS
from paperfleet.i18n import _
from paperfleet.rooms.encoding import encode_json
from paperfleet.rooms.table import Table
from paperfleet.routing.answers import Json
from paperfleet.text import excerpt, fold

FIRST_YEAR = 1900
MOST_COMPARED = 40  # head to head, as the pairs grow with the square of the names


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    seat: int | None  # follows someone through a change of name
    won: bool
    finished_by: str | None = None  # a bot


@dataclass(frozen=True, slots=True)
class Result:
    id: str  # a game's code, or the id of a result on paper
    date: str  # as 2026-12-25
    entrants: tuple[Entrant, ...]
    on_paper: bool = False
    hosted_by: int | None = None


def result_of(table: Table) -> Result:
    """Of a finished game."""
    winners = table.started.public.winners
    entrants = tuple(
        Entrant(seat.name, seat.id, seat.name in winners, seat.finished_by) for seat in table.seats
    )
    # The server's own day, which at home is the family's.
    ended = datetime.fromtimestamp(table.turn_since, UTC).astimezone()
    return Result(table.code, ended.date().isoformat(), entrants, hosted_by=table.hosted_by)


def paper_result(
    table: Table, result_id: str, players: Sequence[str], winners: Sequence[str], day: str | None
) -> Result:
    """What the host says of a game played on paper. With no `day` it was played today."""
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise PaperfleetError("bad_result", _("A game has 2 to {most} players.", most=MAX_PLAYERS))
    names: list[str] = []
    for name in players:
        names.append(check_name(name, names))
    won = {find_player(name, names) for name in winners}
    if not won:
        raise PaperfleetError("bad_result", _("Say who won, or who tied."))
    seats = {fold(person.name): person.id for person in table.shared.people}
    entrants = tuple(Entrant(name, seats.get(fold(name)), name in won) for name in names)
    return Result(result_id, _read_day(day).isoformat(), entrants, on_paper=True)


def _read_day(text: str | None) -> date:
    today = datetime.now(UTC).astimezone().date()
    try:
        day = today if text is None else date.fromisoformat(text)
    except ValueError:
        raise PaperfleetError(
            "bad_result",
            _(
                "{text} is not a date. Write it like {today}.",
                text=excerpt(text or ""),
                today=today,
            ),
        ) from None
    if day.year < FIRST_YEAR or day > today + timedelta(days=1):  # it is tomorrow somewhere
        raise PaperfleetError(
            "bad_result", _("Give a date from {least} until today.", least=FIRST_YEAR)
        )
    return day


def encode_result(result: Result) -> str:
    return encode_json(asdict(result)).decode()


def decode_result(text: str) -> Result:
    fields = json.loads(text)
    entrants = tuple(Entrant(**entrant) for entrant in fields.pop("entrants"))
    return Result(**fields, entrants=entrants)


def standings_json(encoded: Sequence[str], names: Mapping[int, str]) -> bytes:
    """The results come in the order they were played or entered. `names` are the latest, by id."""
    renamed = _under_latest_names(list(map(decode_result, encoded)), names)
    results = sorted(renamed, key=lambda result: result.date)
    years = [
        {"year": int(year), "players": _table_of(list(of_year))}
        for year, of_year in groupby(results, lambda result: result.date[:4])
    ]
    standings = {
        "players": _table_of(results),
        "years": years[::-1],
        "head_to_head": _head_to_head(results),
        "games": [_game(result) for result in reversed(results)],
    }
    return encode_json(standings)


def _under_latest_names(results: Sequence[Result], names: Mapping[int, str]) -> list[Result]:
    """One person is one seat, or one name in any letter case."""
    by_seat = {e.seat: e.name for r in results if not r.on_paper for e in r.entrants} | {**names}
    spellings = {fold(name): name for name in by_seat.values()}

    def renamed(result: Result) -> Result:
        latest = [by_seat.get(each.seat, each.name) for each in result.entrants]
        if len(set(map(fold, latest))) < len(latest):  # one has since taken the other's name
            latest = [each.name for each in result.entrants]
        entrants = tuple(
            replace(each, name=spellings.setdefault(fold(name), name))
            for each, name in zip(result.entrants, latest, strict=True)
        )
        return replace(result, entrants=entrants)

    return [renamed(result) for result in results]


def _winners(result: Result) -> list[str]:
    return [each.name for each in result.entrants if each.won]


def _table_of(results: Sequence[Result]) -> list[Json]:
    """Best first. A tie is not a win."""
    games = Counter(each.name for result in results for each in result.entrants)
    wins, ties = Counter[str](), Counter[str]()
    for winners in map(_winners, results):
        (wins if len(winners) == 1 else ties).update(winners)
    ranked = sorted(games, key=lambda name: (-wins[name], -ties[name], games[name], fold(name)))
    return [{"name": n, "games": games[n], "wins": wins[n], "ties": ties[n]} for n in ranked]


def _head_to_head(results: Sequence[Result]) -> list[Json]:
    """For each pair: their games together, those that each won, and their ties with each other."""
    games = Counter(each.name for result in results for each in result.entrants)
    compared = {name for name, _games in games.most_common(MOST_COMPARED)}
    pairs: dict[tuple[str, str], Json] = {}
    for result in results:
        winners = _winners(result)
        names = sorted(each.name for each in result.entrants if each.name in compared)
        for pair in combinations(names, 2):
            blank = {"players": list(pair), "games": 0, "wins": [0, 0], "ties": 0}
            score = pairs.setdefault(pair, blank)
            score["games"] += 1
            score["ties"] += all(name in winners for name in pair)
            for side, name in enumerate(pair):
                score["wins"][side] += winners == [name]
    return [pairs[pair] for pair in sorted(pairs)]


def _game(result: Result) -> Json:
    return {
        "id": result.id,
        "on_paper": result.on_paper,
        "date": result.date,
        "players": [each.name for each in result.entrants],
        "winners": _winners(result),
        "finished_by": {e.name: e.finished_by for e in result.entrants if e.finished_by},
    }
