"""The one error type: a code for programs, a sentence for people, and a line if there is one."""

from collections.abc import Iterator
from contextlib import contextmanager

from paperfleet.i18n import _


class PaperfleetError(Exception):
    """Something that the user can put right."""

    def __init__(self, code: str, message: str, line: int | None = None) -> None:
        super().__init__(code, message, line)
        self.code = code
        self.message = message
        self.line = line
        self.file: str | None = None

    def __str__(self) -> str:
        if self.line is None:
            return self._with_file()
        if self.file:
            return _(
                "{file}, line {line}: {problem}",
                file=self.file,
                line=self.line,
                problem=self.message,
            )
        return _("Line {line}: {message}", line=self.line, message=self.message)

    def _with_file(self) -> str:
        return f"{self.file}: {self.message}" if self.file else self.message

    def as_json(self) -> dict[str, dict[str, str | int]]:
        error: dict[str, str | int] = {"code": self.code, "message": self._with_file()}
        if self.line is not None:
            error["line"] = self.line
        return {"error": error}


class ImpossibleReportsError(PaperfleetError):
    """No fleet fits what `player` has reported, from round `round_number` on."""

    def __init__(self, player: str, round_number: int, reason: str = "") -> None:
        """`reason` is a whole sentence."""
        verdict = _(
            "No fleet fits {player}'s reports as of round {round}.",
            player=player,
            round=round_number,
        )
        super().__init__("impossible_reports", f"{verdict} {reason}".rstrip())
        self.reason = reason
        self.args = (player, round_number, reason)  # so that it survives pickling
        self.player = player
        self.round_number = round_number


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Give `line` to any of our errors that has none yet."""
    try:
        yield
    except PaperfleetError as error:
        if error.line is None:
            error.line = line
        raise
