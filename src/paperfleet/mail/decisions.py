"""What a reply from someone at the table does: it is done, read back, or asked for again.

Plain functions. `reply_handler` loads what they need, and stores what they decide.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.mail import actions, lateness
from paperfleet.mail.correspondents import Correspondent, Key
from paperfleet.mail.notes import NO_NOTE, Note, Sentence
from paperfleet.mail.outbox_store import Kind
from paperfleet.mail.replies.orders import (
    NOTHING,
    Confirm,
    Context,
    Fire,
    Offer,
    Order,
    Place,
    Unclear,
    Word,
)
from paperfleet.notation.cells import write_shots
from paperfleet.rooms import hosting, lobby, play, talk
from paperfleet.rooms.actions import choose_fleet
from paperfleet.rooms.table import Seat, Table

LOBBY = 0  # in place of a round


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
    read_back: Offer | None = None  # with no shots, it is a START that waits to be repeated
    rematch: bool = False  # opening one takes more than the table
    remark_note: Note = NO_NOTE


def context_for(table: Table, key: Key, player: Correspondent) -> Context:
    seat, names = actions.seat_of(table, key), [player.name, *(s.name for s in table.members)]
    if not table.game or player.token_hash is None:
        return Context(table.rules, placing=True, names=names)
    if not seat or not table.plays(seat):
        return Context(table.rules, placing=False, names=names)
    view = table.view(seat)
    allowance = view.allowance if view.turn == seat.name else None
    called = {cell for played in view.rounds for cell in played.shots}
    offer = player.offer_in(table.rounds_played + 1) if player.state == "active" else None
    return Context(table.rules, False, key.round, allowance, called, offer, names)


def decide(table: Table, reply: Reply) -> Decision:
    if not (seat := actions.seat_of(table, reply.key)):
        return _refused(table, Sentence.REPLACED_LINK())
    returned, table = hosting.is_awaited(table, seat), hosting.come_back(table, seat.id)
    if not seat.by_mail:
        table = actions.set_by_mail(table, seat.token_hash, True)
    seat = table.seat(seat.id)
    try:
        if reply.order == NOTHING and (returned or reply.remarks):
            decision = Decision(table, read_back=reply.player.offer_in(table.rounds_played + 1))
        elif table.game:
            decision = _in_play(table, seat, reply)
        else:
            decision = _in_lobby(table, seat, reply)
    except PaperfleetError as error:
        decision = _refused(table, Sentence.TEXT(text=error.message))
    return with_remarks(decision, seat, reply.remarks, table.rounds_played)


def fleet_in(order: Order, table: Table) -> Fleet | None:
    if order is Word.RANDOM:
        return choose_fleet(table.rules, "random")
    return order.fleet if isinstance(order, Place) else None


def _in_lobby(table: Table, seat: Seat, reply: Reply) -> Decision:
    order = reply.order
    if fleet := fleet_in(order, table):
        return Decision(lobby.place(lobby.sit_in(table, seat), seat.id, fleet))
    if order is Word.YES:
        return Decision(lobby.sit_in(table, seat))
    if order is Word.START:
        return _start(table, seat, reply)
    if order is Word.RESIGN:
        return Decision(lobby.remove(table, seat.id))
    if order is Word.NO:
        return _refused(table, Sentence.NO_IN_LOBBY())
    if isinstance(order, Unclear) and order != NOTHING:
        return _refused(table, Sentence.TEXT(text=order.reason))
    if seat.fleet:
        return _refused(table, Sentence.NOTHING_BEFORE_START())
    return _refused(table, Sentence.NO_SHIPS())


def _start(table: Table, seat: Seat, reply: Reply) -> Decision:
    if seat.id not in (table.host_id, table.stand_in_id) and not hosting.needs_stand_in(
        table, reply.absent
    ):
        return _refused(table, Sentence.ONLY_HOST_STARTS(host=table.host.name))
    started = lobby.start(lateness.ready_to_start(table, seat, reply.absent))
    missing = [*reply.unanswered, *(s.name for s in lateness.left_out(table, seat, reply.absent))]
    if missing and reply.player.doubted_round != LOBBY:
        return _refused(table, Sentence.START_AGAIN(names=missing), Offer(()))
    return Decision(started)


def _in_play(table: Table, seat: Seat, reply: Reply) -> Decision:
    order, number = reply.order, table.rounds_played + 1
    if order is Word.REMATCH:
        return Decision(table, rematch=True)
    if order is Word.BOT:
        return Decision(lateness.hand_to_bot(table, seat, reply.absent))
    lobby.check_plays(table, seat)
    if order is Word.RESIGN:
        return Decision(play.resign(table, seat.id), Sentence.RESIGNED())
    if isinstance(order, Place) or order is Word.RANDOM:
        return _refused(table, Sentence.GAME_OVER() if table.finished else Sentence.SHIPS_FIXED())
    if isinstance(order, Fire):
        return _fire(table, seat, reply.key, order.shots)
    if isinstance(order, Confirm):
        return _read_back(table, seat, reply.key, order)
    if order is Word.YES and reply.key.offer and (why := _stale(table, seat, reply.key)):
        return _refused(table, why)
    if (offer := reply.player.offer_in(number)) and order in (Word.YES, Word.NO, NOTHING):
        return _after_read_back(table, seat, reply, offer)
    if order is Word.YES and reply.key.offer:
        return _refused(table, Sentence.OFFER_GONE())
    if isinstance(order, Unclear) and order != NOTHING:
        return _refused(table, Sentence.TEXT(text=order.reason))
    if table.on_turn == seat:
        return _refused(table, Sentence.NO_CELLS())
    return Decision(table, Sentence.NOTHING_TO_DO())


def _read_back(table: Table, seat: Seat, key: Key, order: Confirm) -> Decision:
    if why := _stale(table, seat, key):
        return _refused(table, why)
    table.started.check_salvo(seat.name, order.offer.shots)
    return _refused(table, Sentence.TEXT(text=order.reason), order.offer)


def _after_read_back(table: Table, seat: Seat, reply: Reply, offer: Offer) -> Decision:
    if reply.order is Word.NO:
        return _refused(table, Sentence.OFFER_REFUSED())
    if reply.order is not Word.YES:
        return _refused(table, Sentence.NO_PLAIN_YES(), offer)
    if reply.key.offer != write_shots(offer.shots):
        return _refused(table, Sentence.EARLIER_OFFER(), offer)
    return _fire(table, seat, reply.key, offer.shots)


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


def _refused(table: Table, reason: Note, read_back: Offer | None = None) -> Decision:
    return Decision(table, reason, Kind.REFUSAL, read_back)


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
