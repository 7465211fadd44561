"""What a reply from someone at the table does: it is done, read back, or refused.

Plain functions. `reply_handler` loads what they need, and stores what they decide.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.mail import actions, lateness
from paperfleet.mail.correspondents import Correspondent, Key
from paperfleet.mail.keywords import Word
from paperfleet.mail.notes import NO_NOTE, Note, Sentence
from paperfleet.mail.outbox_store import Kind
from paperfleet.mail.replies.orders import (
    NOTHING,
    Confirm,
    Context,
    Fire,
    Move,
    Order,
    Place,
    Switch,
    Unclear,
    write_move,
)
from paperfleet.notation.cells import write_shots
from paperfleet.rooms import hosting, lobby, play, talk
from paperfleet.rooms.actions import choose_fleet
from paperfleet.rooms.table import Seat, Table


@dataclass(frozen=True)
class Reply:
    order: Order
    key: Key  # of the letter that it answers
    player: Correspondent
    remarks: Sequence[str] = ()
    absent: Collection[int] = ()
    unanswered: Sequence[str] = ()  # the names of those who are still only invited


@dataclass(frozen=True)
class Decision:
    table: Table
    note: Note = NO_NOTE
    kind: Kind = Kind.STATUS
    read_back: Move | None = None
    rematch: bool = False  # opening one takes more than the table
    remark_note: Note = NO_NOTE

    @property
    def refused(self) -> bool:
        return self.kind in (Kind.REFUSAL, Kind.QUESTION)


def context_for(table: Table, key: Key, player: Correspondent) -> Context:
    seat = actions.seat_of(table, key)
    on_turn = seat and table.on_turn == seat
    return Context(
        table.rules,
        placing=not table.game or player.token_hash is None,
        round=key.round,
        allowance=table.view(seat).allowance if on_turn else None,
        offer=player.offer_at(table),
        own_names=[player.name, seat.name if seat else ""],
        other_names=[each.name for each in table.members],
    )


def offered_in(key: Key, player: Correspondent, table: Table) -> Move | None:
    """The move that a yes to this letter makes."""
    move = player.offer_at(table)
    return move if move and write_move(move) == key.offer and actions.seat_of(table, key) else None


def instead_of_offer(key: Key, table: Table) -> Note:
    """Where things stand, for the page of a letter whose read-back no longer waits."""
    if not (seat := actions.seat_of(table, key)):
        return NO_NOTE
    if table.on_turn == seat and key.round == table.rounds_played + 1:
        return Sentence.STILL_YOUR_TURN()
    return _fired_already(table, seat, key)


def decide(table: Table, reply: Reply) -> Decision:
    if not (seat := actions.seat_of(table, reply.key)):
        return _refused(table, Sentence.REPLACED_LINK())
    returned, table = hosting.is_awaited(table, seat), hosting.come_back(table, seat.id)
    if not seat.by_mail:
        table = actions.set_by_mail(table, seat.token_hash, True)
    seat = table.seat(seat.id)
    try:
        if reply.order == NOTHING and (returned or reply.remarks):
            decision = Decision(table, read_back=_shots_or_ships_waiting(table, reply))
        else:
            decision = _answer(table, seat, reply)
    except PaperfleetError as error:
        decision = _refused(table, Sentence.TEXT(text=error.message))
    if returned and decision.note == NOTHING.reason:  # a YES, say, which did bring them back
        decision = Decision(table)
    return with_remarks(decision, seat, reply.remarks, table.rounds_played)


def fleet_in(order: Order, table: Table) -> Fleet | None:
    if order is Word.RANDOM:
        return choose_fleet(table.rules, "random")
    return order.fleet if isinstance(order, Place) else None


def _answer(table: Table, seat: Seat, reply: Reply) -> Decision:
    order, waiting = reply.order, _shots_or_ships_waiting(table, reply)
    if order == NOTHING or (isinstance(order, Confirm) and order.move in (Word.YES, Word.NO)):
        why = Sentence.NO_PLAIN_YES() + (NO_NOTE if order == NOTHING else Sentence.SIGNATURE())
        return _refused(table, why, waiting) if waiting else _choices(table)
    if isinstance(order, Switch):
        return Decision(table, Sentence.NEW_LANGUAGE(), read_back=waiting)
    if isinstance(order, Unclear):
        return _refused(table, order.reason)
    if isinstance(order, Confirm):
        return _read_back(table, seat, reply, order)
    assert isinstance(order, Move)
    if order in (Word.YES, Word.NO) and (waiting or reply.key.offer):
        return _after_read_back(table, seat, reply, waiting)
    return _make(table, seat, reply, order)


def _shots_or_ships_waiting(table: Table, reply: Reply) -> Move | None:
    """These wait through chat. A command that was read back was more likely never meant."""
    move = reply.player.offer_at(table)
    return None if isinstance(move, Word) else move


def _read_back(table: Table, seat: Seat, reply: Reply, order: Confirm) -> Decision:
    """Only a move that could be made is read back."""
    move, asked = order.move, Decision(table, order.reason, Kind.QUESTION, order.move)
    if not isinstance(move, Word):
        trial = _make(table, seat, reply, move)
        return trial if trial.refused else replace(asked, kind=Kind.REFUSAL)
    if move is Word.STOP:
        return asked
    with suppress(PaperfleetError):
        trial = _make(table, seat, reply, move)
        if trial.read_back:
            return trial
        if not trial.refused and (table.finished or not trial.rematch):
            return asked
    return _answer(table, seat, replace(reply, order=NOTHING))


def _after_read_back(table: Table, seat: Seat, reply: Reply, waiting: Move | None) -> Decision:
    move = offered_in(reply.key, reply.player, table)
    if reply.order is Word.NO and isinstance(waiting, Fire):
        return _refused(table, Sentence.SHOTS_DROPPED())
    if reply.order is Word.NO:
        if fired := _fired_already(table, seat, reply.key):
            return Decision(table, fired)
        return Decision(table, Sentence.OFFER_DROPPED(), Kind.QUESTION)
    if move:
        return _make(table, seat, reply, move)
    if waiting:
        return _refused(table, Sentence.EARLIER_OFFER(), waiting)
    if fired := _fired_already(table, seat, reply.key):
        return Decision(table, fired)
    stale = _stale(table, seat, reply.key) if reply.key.round else NO_NOTE
    return _refused(table, stale or Sentence.OFFER_GONE())


def _make(table: Table, seat: Seat, reply: Reply, move: Move) -> Decision:
    return (_in_play if table.game else _in_lobby)(table, seat, reply, move)


def _in_lobby(table: Table, seat: Seat, reply: Reply, move: Move) -> Decision:
    if fleet := fleet_in(move, table):
        return Decision(lobby.place(lobby.sit_in(table, seat), seat.id, fleet))
    if move is Word.YES:
        return Decision(lobby.sit_in(table, seat))
    if move is Word.START:
        return _start(table, seat, reply)
    if move is Word.RESIGN:
        return Decision(lobby.remove(table, seat.id))
    return _refused(table, Sentence.NO_IN_LOBBY()) if move is Word.NO else _choices(table)


def _start(table: Table, seat: Seat, reply: Reply) -> Decision:
    if seat.id not in (table.host_id, table.stand_in_id) and not hosting.needs_stand_in(
        table, reply.absent
    ):
        return _refused(table, Sentence.ONLY_HOST_STARTS(host=table.host.name))
    started = lobby.start(lateness.ready_to_start(table, seat, reply.absent))
    missing = [*reply.unanswered, *(s.name for s in lateness.left_out(table, seat, reply.absent))]
    if missing and reply.player.offer_at(table) is not Word.START:
        return Decision(table, Sentence.START_AGAIN(names=missing), Kind.QUESTION, Word.START)
    return Decision(started)


def _in_play(table: Table, seat: Seat, reply: Reply, move: Move) -> Decision:
    if move is Word.REMATCH:
        return Decision(table, rematch=True)
    if move is Word.BOT:
        return Decision(lateness.hand_to_bot(table, seat, reply.absent))
    lobby.check_plays(table, seat)
    if move is Word.RESIGN:
        return Decision(play.resign(table, seat.id), Sentence.RESIGNED())
    if isinstance(move, Place) or move is Word.RANDOM:
        return _refused(table, Sentence.GAME_OVER() if table.finished else Sentence.SHIPS_FIXED())
    return _fire(table, seat, reply.key, move.shots) if isinstance(move, Fire) else _choices(table)


def _fire(table: Table, seat: Seat, key: Key, shots: Sequence[Cell]) -> Decision:
    if why := _stale(table, seat, key):
        return _refused(table, why)
    number = table.rounds_played + 1
    note = Sentence.FIRED(round=number, shots=write_shots(shots))
    return Decision(play.fire(table, seat.id, number, shots), note, Kind.FIRED)


def _stale(table: Table, seat: Seat, key: Key) -> Note:
    """Why an answer to this letter can't fire now, if it can't."""
    if key.round is None:
        return Sentence.NOT_ASKING()
    if key.round > table.rounds_played:
        return NO_NOTE
    if (past := table.started.public.rounds[key.round - 1]).player == seat.name:
        return Sentence.ROUND_FIRED(round=key.round, shots=write_shots(past.shots))
    return Sentence.ROUND_OVER(round=key.round)


def _fired_already(table: Table, seat: Seat, key: Key) -> Note:
    """If the very shots that this letter read back have been fired."""
    if not key.round or key.round > table.rounds_played:
        return NO_NOTE
    past = table.started.public.rounds[key.round - 1]
    if (past.player, write_shots(past.shots)) != (seat.name, key.offer):
        return NO_NOTE
    return Sentence.FIRED_ALREADY(round=key.round, shots=write_shots(past.shots))


def _refused(table: Table, reason: Note, read_back: Move | None = None) -> Decision:
    return Decision(table, reason, Kind.REFUSAL, read_back)


def _choices(table: Table) -> Decision:
    return Decision(table, NOTHING.reason, Kind.QUESTION)


def with_remarks(decision: Decision, seat: Seat, remarks: Sequence[str], since: int) -> Decision:
    """A salvo that is sent again brings its remark again, which is passed on only once."""
    for text in remarks:
        table = decision.table
        said = [r.text for r in table.remarks if r.player == seat.name and r.after_round >= since]
        try:
            table = table if text in said else talk.say(table, seat.id, text)
        except PaperfleetError as error:
            return replace(decision, remark_note=remark_refused(error))
        decision = replace(decision, table=table, remark_note=Sentence.REMARK_PASSED())
    return decision


def remark_refused(error: PaperfleetError) -> Note:
    return Sentence.REMARK_REFUSED() + Sentence.TEXT(text=error.message)
