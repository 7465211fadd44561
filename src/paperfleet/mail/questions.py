"""The letters that ask what a reply meant: a move that is read back, or the choices."""

from dataclasses import replace

from paperfleet.i18n import _
from paperfleet.mail import letters, sheet
from paperfleet.mail.keywords import Word, keywords
from paperfleet.mail.letters import Letter
from paperfleet.mail.replies.orders import Fire, Move, Place, write_move
from paperfleet.notation.cells import write_shots
from paperfleet.rooms.table import Seat, Table


def question(move: Move, table: Table) -> str:
    if isinstance(move, Fire):
        return _("Fire these shots?")
    if isinstance(move, Place):
        return _("Place your ships like this?")
    return {
        Word.STOP: _("Stop all mail?"),
        Word.RESIGN: _("Give up this game?") if table.game else _("Give up your seat?"),
        Word.REMATCH: _("Open a rematch?"),
        Word.RANDOM: _("Place your ships at random?"),
        Word.BOT: _("Hand the late player's seat to a bot?"),
        Word.START: _("Start the game?"),
    }[move]


def cells_of(move: Move) -> str:
    if isinstance(move, Word):
        return ""
    return write_shots(move.shots) if isinstance(move, Fire) else letters.places(move.fleet)


def read_back(letter: Letter, table: Table, seat: Seat, move: Move) -> Letter:
    """`letter` tells how things stand."""
    asking = replace(letter, headline=question(move, table), link="confirm", offer=write_move(move))
    only_that = _("Write nothing else in that reply.")
    if isinstance(move, Word):
        keyword = keywords()[move.name]
        todo = _("If so, reply {keyword}.", keyword=keyword) + " " + only_that
        instead = "" if keyword in letter.todo else " " + letter.todo
        details = [_("If not, all stays as it was.") + instead, *_how_to_chat(letter)]
        return replace(asking, todo=todo, details=details, sample=())
    if isinstance(move, Place):
        return replace(
            asking,
            todo=_("If so, reply {keyword}.", keyword=keywords()["YES"]) + " " + only_that,
            details=[_("If that is not right, send all of your ships again.")],
            sample=(),
            boards=[sheet.lobby_board(table.rules.grid, move.fleet)],
            fleets=[_("Your ships: {fleet}", fleet=cells_of(move))],
        )
    if not letter.round:
        return letter
    shots = cells_of(move)
    teaching = _(
        "To fire at once and still chat, give your shots a line of their own, like "
        "“{FIRE} {shots}”.",
        shots=shots,
        **keywords(),
    )
    if len(move.shots) != table.view(seat).allowance:  # that line would be read back again
        teaching = letters.how_to_chat()
    return replace(
        asking,
        headline=_(
            "Check your shots, {player}: round {round}", player=seat.name, round=letter.round
        ),
        todo=_("Reply {YES} to fire {shots}.", shots=shots, **keywords()) + " " + only_that,
        details=[
            _("If that is not right, send your whole salvo again."),
            teaching,
            *letters.deadline(table),
        ],
        closing="",
    )


def _how_to_chat(letter: Letter) -> list[str]:
    return [letters.how_to_chat()] if letter.round else []


def with_choices(letter: Letter) -> Letter:
    talk = _("To tell the other players something, begin a line with “{SAY}:”.", **keywords())
    choices = [
        *_how_to_chat(letter),
        talk if letter.may_talk else "",
        letter.footer,
        letters.other_languages(),
        _("To stop all mail, reply {STOP}.", **keywords()),
    ]
    return replace(letter, choices=list(filter(None, choices)), footer="", may_talk=False)


def without_sheet(letter: Letter) -> Letter:
    """A short answer. What a fleet looks like stays, as it is one of the choices."""
    details = letter.details if letter.sample else ()
    return replace(
        letter, details=details, events=(), remarks=(), boards=(), fleets=(), damage=(), closing=""
    )
