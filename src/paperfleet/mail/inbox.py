"""Fetching replies, and finding the seat and round that each belongs to."""

import logging
import time
from functools import partial

from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import in_language
from paperfleet.mail import decisions, inbox_store, last_letters, store
from paperfleet.mail.addresses import hash_address, read_address
from paperfleet.mail.correspondents import Correspondent, Key
from paperfleet.mail.inbox_store import Folder
from paperfleet.mail.keywords import Word
from paperfleet.mail.notes import Sentence
from paperfleet.mail.replies.message import BOUNCE, Incoming, parse_message, salvage
from paperfleet.mail.replies.orders import Context, Ignored, Order, Place
from paperfleet.mail.replies.quotes import REFERENCE
from paperfleet.mail.replies.reader import read_remarks, read_reply
from paperfleet.mail.replies.vocabulary import vocabulary
from paperfleet.mail.reply_handler import TEMPORARY_ERRORS, ReplyHandler
from paperfleet.mail.settings import MailSettings
from paperfleet.mail.transport import Imap, in_background
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.table import DAY
from paperfleet.routing.tokens import hash_token

_MOST_REFERENCES = 5
_DEADLINES_WAIT_SECONDS = DAY  # for a message that can't be fetched, which may be a timely salvo
_RETRY_SECONDS = 7 * DAY
_log = logging.getLogger(__name__)


async def poll(services: RoomServices, settings: MailSettings) -> float:
    """Read what has come. Gives the time up to which every reply has been dealt with."""
    began = time.time()
    imap = await in_background(partial(Imap, settings))
    folder = Folder(f"{settings.imap.user} {settings.imap.host} {settings.folder}", imap.validity)
    try:
        await _read_folder(services, imap, folder)
    except Exception:
        await in_background(imap.close)
        raise
    await in_background(imap.close)
    unread = await services.database.read(partial(inbox_store.unread_since, folder=folder))
    return 0 if any(began - at < _DEADLINES_WAIT_SECONDS for at in unread.values()) else began


async def _read_folder(services: RoomServices, imap: Imap, folder: Folder) -> None:
    """New messages come first, as one that can't be fetched may break the connection."""
    database = services.database
    unread = await database.read(partial(inbox_store.unread_since, folder=folder))
    if (last := await database.read(partial(inbox_store.last_uid, folder=folder))) is not None:
        uids = await in_background(partial(imap.after, last))
    else:
        began = await database.read(store.first_invited_at) or time.time()
        uids = await in_background(partial(imap.since, began))

    def pass_over(connection: Connection, uid: int) -> None:
        inbox_store.note_unread(connection, folder, uid)
        if uid in uids:
            inbox_store.move_cursor(connection, folder, uid)

    for uid in (*uids, *unread):
        await database.write(partial(pass_over, uid=uid))
        # A last try is forgotten first, in case it breaks the connection.
        if time.time() - unread.get(uid, time.time()) > _RETRY_SECONDS:
            _log.warning("Message %d could not be fetched for a week, and gets a last try", uid)
            await database.write(partial(inbox_store.forget_unread, folder=folder, uid=uid))
        if data := await in_background(partial(imap.fetch, uid)):
            await handle_message(services, data)
        elif await in_background(partial(imap.has, uid)):
            continue
        await database.write(partial(inbox_store.forget_unread, folder=folder, uid=uid))


async def handle_message(services: RoomServices, data: bytes) -> None:
    """Deal with one message. Only a temporary fault is raised, so that it is read again."""
    try:
        message = await in_background(partial(_parsed, data))
        if await services.database.read(partial(store.has_reply, identity=message.identity)):
            return
        await _handle(services, data, message)
        # One that did nothing today might act when a renumbered mailbox is read again.
        if not message.automatic:
            await services.database.write(partial(store.note_reply, identity=message.identity))
    except PaperfleetError as error:
        if error.code in TEMPORARY_ERRORS:
            raise
        _log.info("A message was skipped: %s", error.code)
    except Exception:
        _log.exception("A message could not be dealt with, and was skipped")


def _parsed(data: bytes) -> Incoming:
    try:
        return parse_message(data)
    except PaperfleetError:
        return salvage(data)


async def _handle(services: RoomServices, data: bytes, message: Incoming) -> None:
    database = services.database
    if message.automatic == BOUNCE:
        return await database.write(partial(_note_bounce, report=data.decode("ascii", "replace")))
    if not (found := await database.read(partial(_letter_replied_to, message=message))):
        return await _without_secret(services, message)
    key, player = found
    table = await services.games.get(player.code)
    context = decisions.context_for(table, key, player)
    with in_language(player.language):
        order = await _read(message, context)
        if not isinstance(order, Ignored):
            remarks = await in_background(partial(read_remarks, message))
            await ReplyHandler(services, message.identity, player).act(key, order, remarks, table)
    return None


async def _read(message: Incoming, context: Context) -> Order:
    return await in_background(partial(read_reply, message, context))


def _letter_replied_to(
    connection: Connection, message: Incoming
) -> tuple[Key, Correspondent] | None:
    """The letter that a message answers.

    Anyone who was shown a letter can quote its secret, as when they answer a forward and copy us
    in. So a secret that is only quoted counts only from the seat's own address, writing to us
    alone. That lets in a player who answers their own reply.
    """
    # Where the provider replaced our Message-ID, the entry before it in References has the secret.
    *_, ours, answered = ["", "", *message.references.split()]
    ours = ours if answered == message.in_reply_to and ".letter@" in ours else ""
    named = REFERENCE.findall(f"{message.in_reply_to} {ours} {message.subject}")
    if direct := _first_known(connection, named):
        return direct
    quoted = REFERENCE.findall(message.references)[::-1]
    quoted += REFERENCE.findall(f"{message.text} {message.html_text}")
    found = _first_known(connection, quoted)
    if found and len(message.recipients) <= 1:
        no_threading = not (message.in_reply_to or message.references or message.forwarded)
        if no_threading or hash_address(message.sender) == hash_address(found[1].address):
            return found
    return None


def _first_known(connection: Connection, references: list[str]) -> tuple[Key, Correspondent] | None:
    for reference in references[:_MOST_REFERENCES]:
        if found := store.find_key(connection, reference_hash=hash_token(reference)):
            return found
    return None


def _note_bounce(connection: Connection, report: str) -> None:
    if found := _first_known(connection, REFERENCE.findall(report)):
        store.change(connection, found[1].id, problem="bounced")


async def _without_secret(services: RoomServices, message: Incoming) -> None:
    """A From line proves nothing, so it makes no move, and no letter goes to a new address."""
    if message.automatic or not message.sender:
        return
    sender, (code, language) = hash_address(message.sender), _game_in(message.subject)
    active = await services.database.read(partial(store.find, state="active"))
    seats = [player for player in active if hash_address(player.address) == sender]
    names = [player.name for player in seats]
    order = await _read(message, Context(own_names=names, bare_only=True))
    only_to_us = len(message.recipients) <= 1
    if isinstance(order, Ignored):
        return
    seats = [player for player in seats if player.code == code] or await _current(services, seats)
    if order is Word.STOP and only_to_us:
        # One inbox may have been given under several spellings.
        for player in {player.address: player for player in seats}.values():
            await ReplyHandler(services, f"{message.identity} {player.id}", player).stop()
        return
    agrees = order in (Word.START, Word.YES, Word.RANDOM) or isinstance(order, Place)
    if agrees and only_to_us and all(player.code != code for player in seats):
        allow = partial(_allow_invitation, address=message.sender, code=code, language=language)
        await services.database.write(allow)
    why = Sentence.DAMAGED() if message.damaged else Sentence.UNKNOWN_LETTER()
    for player in seats:
        await ReplyHandler(services, f"{message.identity} {player.id}", player).send_latest(why)


async def _current(services: RoomServices, seats: list[Correspondent]) -> list[Correspondent]:
    """Those in games that are not over, or else the newest."""
    going_on = [seat for seat in seats if not (await services.games.get(seat.code)).finished]
    return going_on or seats[-1:]


def _game_in(subject: str) -> tuple[str, str]:
    """The code in the subject of one of our letters, and that letter's language."""
    for language, heading in reversed(list(vocabulary().headings.items())):
        if found := heading.search(subject):
            return found[1].upper(), language
    return "", ""


def _allow_invitation(connection: Connection, address: str, code: str, language: str) -> None:
    """Only an address that we wrote to is blocked, and so it is answered only once."""
    sender = hash_address(address)
    no_letter = [*store.find(connection, code=code), *store.find(connection, state="stopped")]
    known = any(hash_address(each.address) == sender for each in no_letter)
    if store.allow_invitations(connection, sender) and code and not known:
        note = Sentence.ANSWER() + Sentence.TOO_LATE_WITHDRAWN()
        last_letters.queue(connection, code, read_address(address), language, note)
