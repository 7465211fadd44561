"""Reading a game record, and refereeing it on the way."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.game.engine import Game
from paperfleet.game.grid import Cell
from paperfleet.game.names import find_player
from paperfleet.game.view import Report, View
from paperfleet.i18n import _, formats, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.notation.cells import read_shots
from paperfleet.notation.header import NumberedLine, read_header
from paperfleet.notation.patterns import LinePatterns
from paperfleet.notation.players import Roster
from paperfleet.notation.reveals import Reveals, take_reveals
from paperfleet.notation.spoken import read_number, read_report
from paperfleet.text import decode, excerpt, fold, split_lines

MAX_RECORD_BYTES = 2_000_000
MAX_LINE = 4_000


@dataclass(frozen=True)
class Record:
    game: Game
    lines: Mapping[tuple[int, str], int]  # by round and player: the report's line, or the round's
    reveals: Reveals
    unspoken: Mapping[str, list[int]]  # the rounds that hit a player whose report is not written
    ignored_from: int | None  # the first line after a tie that sealed fleets had hidden
    left_out_from: int | None  # the line of a comment that holds the next round


def read_record(data: bytes | str, *, before_round: int | None = None) -> Record:
    """Read a whole game or one player's notes, or only what comes before a round."""
    return Referee(data).read(before_round)


def read_notes(text: bytes | str, me: str | None = None) -> View:
    """All that `me` knows from a record, and no more. With no `me`, what a spectator knows."""
    game = read_record(text).game
    return game.view(None if me is None else find_player(me, game.public.players))


def is_hidden_tie(game: Game, reveals: Reveals) -> bool:
    """Players with sealed fleets can't see that their last cells overlap, so they play on."""
    return bool(reveals.seals) and game.public.finished and len(game.public.standing) > 1


def _lines_of(data: bytes | str) -> Iterator[NumberedLine]:
    if len(data) > MAX_RECORD_BYTES:
        raise PaperfleetError(
            "too_large",
            _("A record has at most {most} bytes.", most=formats.number(MAX_RECORD_BYTES)),
        )
    text = decode(data).rstrip("\x1a")
    for number, line in enumerate(split_lines(text), 1):
        if "\0" in line:  # UTF-16 that was cut inside a character reads as another encoding
            message = _("The file is cut off or damaged. Save it again as plain text.")
            raise PaperfleetError("unreadable", message, number)
        if len(line) > MAX_LINE:
            raise PaperfleetError(
                "too_large",
                _("A line has at most {most} characters.", most=formats.number(MAX_LINE)),
                number,
            )
        if fold(line).strip("-=_*"):
            yield number, line


def _is_comment(line: str) -> bool:
    return fold(line).strip("-=_*").startswith("#")


@dataclass
class _Salvo:
    """A round whose reports are still being read."""

    line: int
    player: str
    shots: list[Cell]
    said: dict[str, Report] = field(default_factory=dict)


class Referee:
    """Reads one record. After a refusal, `game` stands as it did before the move that failed."""

    def __init__(self, data: bytes | str) -> None:
        lines = list(_lines_of(data))
        self.comments = [(number, line) for number, line in lines if _is_comment(line)]
        said = [(number, line) for number, line in lines if not _is_comment(line)]
        if not said:
            raise PaperfleetError(
                "unreadable",
                _('The record is empty. Start with "{example}".', example="Game: paper"),
                1,
            )
        self.header = header = read_header(said)
        self.roster = Roster(header.players)
        self.patterns = LinePatterns(self.roster)
        self.reveals, self.moves = take_reveals(header, self.roster, Reveals())
        self.game = Game.start(header.rules, header.players, self.reveals.fleets)
        self.unspoken: dict[str, list[int]] = {name: [] for name in header.players}
        self.salvo: _Salvo | None = None
        self.lines: dict[tuple[int, str], int] = {}

    def read(self, before_round: int | None = None) -> Record:
        ignored_from = None
        for number, line in self.moves:
            folded = fold(line)
            opening = self.patterns.round.fullmatch(folded)
            resigning = self.patterns.resignation.fullmatch(folded)
            with at_line(number):
                if opening or resigning:
                    self._land()
                    if is_hidden_tie(self.game, self.reveals):
                        ignored_from = number
                        break
                if opening and len(self.game.public.rounds) + 1 == before_round:
                    break
                if opening:
                    self._open(number, opening)
                elif resigning:
                    self.game = self.game.resign(self.roster[resigning["player"]])
                else:
                    self._other_line(number, line, folded)
        self._land()
        left_out = self._commented_round()
        return Record(self.game, self.lines, self.reveals, self.unspoken, ignored_from, left_out)

    def _commented_round(self) -> int | None:
        """The first release's companion wrote the rounds from a false report on as comments."""
        for number, line in self.comments:
            match = self.patterns.round.fullmatch(fold(line).lstrip("# "))
            if match and read_number(match["number"]) == len(self.game.public.rounds) + 1:
                return number
        return None

    def _open(self, line: int, match: re.Match[str]) -> None:
        view = self.game.public
        player = self.roster[match["player"]] if match["player"] else view.turn or ""
        shots = read_shots(match["rest"])
        number = len(view.rounds) + 1
        if not view.finished and read_number(match["number"]) != number:
            raise PaperfleetError(
                "unreadable",
                _(
                    "Round {round} should come next, not round {written}.",
                    round=number,
                    written=match["number"],
                ),
            )
        if not shots or (match["rest"].strip().endswith(",") and not match["count"]):
            raise PaperfleetError(
                "unreadable", _("Round {round} stops short. Add its cells.", round=number)
            )
        self.game.check_salvo(player, shots)
        if match["count"] and (count := read_number(match["count"])) != len(shots):
            raise PaperfleetError(
                "unreadable",
                _(
                    "Round {round} says {shots} but lists {cells}.",
                    round=number,
                    shots=ngettext("{spelled} shot", "{spelled} shots", count),
                    cells=ngettext("{spelled} cell", "{spelled} cells", len(shots)),
                ),
            )
        self.salvo = _Salvo(line, player, shots)
        self.lines |= {(number, name): line for name in view.players}

    def _other_line(self, number: int, line: str, folded: str) -> None:
        if self.patterns.tie.fullmatch(folded):
            self._land()
            if len(self.game.public.winners) < 2:
                self.game = self.game.agree_tie()
        elif match := self.patterns.report.fullmatch(folded):
            self._hear(number, self.roster[match["player"]], match["rest"])
        elif target := self._sole_target(folded):
            self._hear(number, target, folded.partition("#")[0])
        else:
            raise PaperfleetError(
                "unreadable",
                _(
                    'Can\'t read {text}. Write a round like "{round}", or a report like '
                    '"{report}". The players are {players}.',
                    text=excerpt(line, 60),
                    round="Round 1: C3, C8",
                    report=f"{self.header.players[1]}: No damage",
                    players=listing(self.header.players),
                ),
            )

    def _sole_target(self, folded: str) -> str | None:
        """Where only one player is fired at, a report needs no name: "miss"."""
        targets = self.game.targets(self.salvo.player) if self.salvo else ()
        if len(targets) != 1:
            return None
        try:
            read_report(self.header.rules, folded.partition("#")[0])
        except PaperfleetError:
            return None
        return targets[0]

    def _hear(self, line: int, player: str, words: str) -> None:
        if not (salvo := self.salvo):
            raise PaperfleetError(
                "unreadable", _("{player}'s report needs a round above it.", player=player)
            )
        number = len(self.game.public.rounds) + 1
        if player in salvo.said:
            raise PaperfleetError(
                "unreadable",
                _("{player} reports twice in round {round}.", player=player, round=number),
            )
        said = salvo.said[player] = read_report(self.header.rules, words)
        self.lines[number, player] = line
        if player in self.game.targets(salvo.player):
            self.game.report(player, salvo.shots, said)
        elif said.count or said.sunk:
            raise PaperfleetError(
                "wrong_report",
                _(
                    "Round {round} can't have hit {player}, who was not fired at.",
                    round=number,
                    player=player,
                ),
            )

    def _land(self) -> None:
        if salvo := self.salvo:
            with at_line(salvo.line):
                self.game = self.game.fire(salvo.player, salvo.shots, salvo.said)
            played = self.game.public.rounds[-1]
            for player, report in played.reports.items():
                if report.count and player not in salvo.said:
                    self.unspoken[player].append(played.number)
            self.salvo = None
